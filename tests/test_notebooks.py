"""The notebooks as essays. nbval holds their outputs to the code, and this their prose to those."""

import os
import re
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tests.browser.driver import ROOT, SWIMLAB, TOKEN, running

PATHS = sorted((ROOT / "notebooks").glob("*.ipynb"))
NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?(?!\.?\d|\w)%?")  # not d20 or 3d6
NOT_FROM_THE_RULE = {"1810"}


@pytest.fixture(params=PATHS, ids=lambda path: path.name)
def path(request):
    return request.param


@pytest.fixture
def notebook(path):
    return nbformat.read(path, as_version=4)


def nbval(path, **environment):
    """Give what the README's command prints for one notebook."""
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", path.name]
    settings = {"cwd": path.parent, "env": os.environ | environment}
    return subprocess.run(command, **settings, capture_output=True, text=True).stdout


def prose(cell):
    """Leave out code, the addresses of links, and tags."""
    return re.sub(r"`.*?`|(?<=\])\(.*?\)|<.*?>", " ", cell.source)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def shown(output):
    data = output.get("data", {})
    markup = re.sub(r"(?s)<style.*?</style>|<.*?>", " ", data.get("text/html", ""))
    words = [data.get(kind, "") for kind in ("text/plain", "text/markdown")]
    return " ".join([output.get("text", ""), *words, markup])


def numbers(text):
    return {number.replace(",", "") for number in NUMBER.findall(text)}


def unbacked(cells):
    """List the numbers in the prose that no cell under the same heading is given, or gives."""
    sections = [(set(), set())]
    for cell in cells:
        if cell.cell_type == "markdown":
            same, *new = re.split(r"^## ", prose(cell), flags=re.MULTILINE)
            sections[-1][0].update(numbers(same))
            sections += [(numbers(text), set()) for text in new]
        elif not cell.metadata.get("swimlab_page"):
            sections[-1][1].update(numbers(" ".join([cell.source, *map(shown, cell.outputs)])))
    return [n for said, backed in sections for n in sorted(said - backed - NOT_FROM_THE_RULE)]


def test_every_number_in_the_prose_is_backed_by_a_cell(notebook):
    assert unbacked(notebook.cells) == []


def test_a_stale_number_is_noticed():
    cells = [
        new_markdown_cell("## Near\n\nOf 1,056 hexes on a d20, she has 32%, or 1.5 in 436."),
        new_code_cell("swim(1056)", outputs=[new_output("stream", text="32 hexes, 1.55, 436")]),
        new_markdown_cell("So 436.\n\n## Far\n\nStill 436."),
    ]
    assert unbacked(cells) == ["1.5", "32%", "436"]


def test_it_is_an_essay(notebook):
    text = " ".join(prose(cell) for cell in notebook.cells if cell.cell_type == "markdown")
    assert len(text.split()) >= 400
    assert "Try this" in text and "reconstruction" in text


def test_three_pictures_and_the_dashboard_show_with_no_kernel(notebook):
    kinds = [
        set(output.get("data", {})) for cell in code_cells(notebook) for output in cell.outputs
    ]
    assert kinds[0] == {"image/png", "text/plain"}
    assert kinds[1:].count({"image/png", "text/plain"}) >= 3
    assert not any("widget" in kind for each in kinds for kind in each)
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    unpictured = [shown(each) for each in outputs if "image/png" not in each.get("data", {})]
    assert not re.search(r"\w\(value=", " ".join(unpictured))  # a widget's repr


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (PATHS[0], "gear = []", 'gear = ["gills"]', "Exhausted: x 523.94"),  # 391 × 2 × 0.67
        (PATHS[1], "= 100", "= 200", "100.00%"),  # 368 × 3 is over a mile
        (PATHS[2], "= 16", "= 12", "2: '36%'"),
        (PATHS[3], "10, no", "10, yes", "100%"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_invited_change_is_in_the_last_cell_which_needs_no_other(notebook, old, new, expected):
    last = code_cells(notebook)[-1]
    assert last.source.count(old) == 1 and expected not in " ".join(map(shown, last.outputs))
    last.source = last.source.replace(old, new)
    notebook.cells = [last]
    NotebookClient(notebook).execute()
    assert expected in " ".join(map(shown, last.outputs))


def test_an_essay_that_is_run_for_export_has_a_picture_of_each_plot():
    notebook = nbformat.read(PATHS[0], as_version=4)
    NotebookClient(notebook).execute()
    for cell in code_cells(notebook):
        html = "".join(each.get("data", {}).get("text/html", "") for each in cell.outputs)
        assert ("<img" in html) == bool(re.search(r"PlotView|explorer", cell.source))


def test_the_dashboard_comes_first_and_needs_no_other_cell(notebook):
    assert [n for n, cell in enumerate(notebook.cells) if cell.metadata.get("swimlab_page")] == [1]
    assert notebook.cells[0].cell_type == "markdown"
    assert notebook.metadata.voila == {"template": "swimlab"}


def test_it_is_light_and_its_cells_are_short(path, notebook):
    *lengths, _ = [len(cell.source.splitlines()) for cell in code_cells(notebook)]
    assert len(list(filter(None, code_cells(notebook)[-1].source.splitlines()))) <= 10
    assert path.stat().st_size < 500_000 and "widgets" not in notebook.metadata
    assert max(lengths) <= 5 and lengths.count(5) <= len(lengths) / 5


def test_no_cell_is_excused_from_nbval(notebook):
    assert [c.source for c in code_cells(notebook) if "NBVAL" in c.source.upper()] == []
    assert [c.source for c in code_cells(notebook) if c.metadata.get("tags")] == []


def test_its_links_lead_somewhere(path, notebook):
    text = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    targets = set(re.findall(r"\]\((?!https:|attachment:)(.*?)\)", text))
    assert targets == {other.name for other in PATHS if other != path}


def test_nbval_goes_red_at_a_figure_when_the_rule_changes(tmp_path):
    shutil.copytree(ROOT / "swimlab", tmp_path / "swimlab")
    notebook = nbformat.read(shutil.copy(PATHS[0], tmp_path), as_version=4)
    defaults = tmp_path / "swimlab/core/defaults.toml"
    # Fins only move a bar that isn't the longest or the shortest.
    before, fins, after = defaults.read_text("utf-8").partition("modifiers.fins_percent")
    defaults.write_text(before + fins + after.replace("default = 30", "default = 31", 1), "utf-8")
    report = nbval(tmp_path / PATHS[0].name, PYTHONPATH=str(tmp_path))
    (bars,) = [n for n, cell in enumerate(code_cells(notebook)) if "px.bar" in cell.source]
    assert re.findall(r"FAILED \S+::Cell (\d+)", report) == [str(bars)]
    assert "outputs differ" in report


def test_as_on_binder_voila_runs_and_shows_only_the_dashboard(tmp_path):
    notebook = nbformat.read(PATHS[0], as_version=4)
    notebook.cells[1].source = f"open('page-ran', 'w').close()\n{notebook.cells[1].source}"
    notebook.cells.insert(2, new_code_cell("open('essay-ran', 'w').close()"))
    nbformat.write(notebook, tmp_path / "essay.ipynb")
    jupyter = [SWIMLAB.with_name("jupyter-server"), "--ip=127.0.0.1", "--allow-root"]
    with running(jupyter, cwd=tmp_path) as server:
        address = f"{server.url}voila/render/essay.ipynb?token={TOKEN}"
        page = build_opener(ProxyHandler({})).open(address).read().decode()
    assert [path.name for path in tmp_path.glob("*-ran")] == ["page-ran"]
    assert page.count("application/vnd.jupyter.widget-view+json") == 1
    assert "The boat is going down" not in page and "data:image/png" not in page
