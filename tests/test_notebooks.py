"""The notebooks as essays. nbval holds their outputs to the code, and this their prose to those."""

import io
import re
import subprocess
import sys
from contextlib import redirect_stdout
from functools import partial
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

import swimlab as sl
from swimlab.core.parameters import READINGS
from tests.browser.driver import ROOT, SWIMLAB, TOKEN, running

PATHS = sorted((ROOT / "notebooks").glob("*.ipynb"))
NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?(?!\.?\d|\w)%?")  # not d20 or 3d6
NOT_FROM_THE_RULE = {"1810", "2015"}


@pytest.fixture(params=PATHS, ids=lambda path: path.name)
def path(request):
    return request.param


@pytest.fixture
def notebook(path):
    return nbformat.read(path, as_version=4)


def nbval(path):
    """Give what the README's command prints for one notebook."""
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", path.name]
    return subprocess.run(command, cwd=path.parent, capture_output=True, text=True).stdout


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


def test_the_dashboard_comes_first_and_needs_no_other_cell(notebook):
    assert [n for n, cell in enumerate(notebook.cells) if cell.metadata.get("swimlab_page")] == [1]
    assert notebook.cells[0].cell_type == "markdown"
    assert notebook.metadata.voila == {"template": "swimlab"}


def test_it_is_light_and_shows_its_plots_with_no_kernel(path, notebook):
    assert path.stat().st_size < 500_000 and "widgets" not in notebook.metadata
    assert "image/png" in code_cells(notebook)[0].outputs[0].data
    for cell in code_cells(notebook):
        if "PlotView" in cell.source:
            assert "<img" in cell.outputs[-1].data["text/html"]


def run(cell):
    """Run a cell on its own, with no kernel, and give what it prints and the names that it sets."""
    names = {"sl": sl}
    with redirect_stdout(io.StringIO()) as printed:
        exec(cell.source, names)
    return printed.getvalue(), names


def invited(path):
    cells = code_cells(nbformat.read(path, as_version=4))
    (cell,) = [cell for cell in cells if cell.metadata.get("swimlab_try")]
    assert "import swimlab as sl" in cell.source
    return cell


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (PATHS[1], "= 100", "= 200", "100.00%"),  # 368 × 3 is over a mile
        (PATHS[2], "= 16", "= 12", "2: '36%'"),
        (PATHS[3], "10, no", "10, yes", "100%"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_invited_change_needs_no_other_cell(path, old, new, expected):
    cell = invited(path)
    assert cell.source.count(old) == 1 and expected not in run(cell)[0]
    cell.source = cell.source.replace(old, new)
    assert expected in run(cell)[0]


@pytest.mark.parametrize(
    "control", ["strength", "constitution", "wind", "greased", "fins", "gills"]
)
def test_each_control_of_the_plain_dashboard_moves_both_curves(control):
    _, names = run(invited(PATHS[0]))
    before = [names[view].figure.data for view in ("speed", "endurance")]
    (widget,) = [each for each in names["controls"].kwargs_widgets if each.description == control]
    widget.value = True if isinstance(widget.value, bool) else 4
    assert names["speed"].figure.data != before[0] and names["endurance"].figure.data != before[1]


def test_the_readme_has_the_same_dashboard():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [line for line in invited(PATHS[0]).source.splitlines() if line not in readme] == []


def test_any_changed_default_changes_its_own_line_of_one_cell(monkeypatch):
    cell, standard = code_cells(nbformat.read(PATHS[0], as_version=4))[-1], sl.Rules()
    saved = cell.outputs[0].text.splitlines()
    for key, old in standard.items():
        new = next(o for o in READINGS[key].options if o != old) if key in READINGS else old + 1
        monkeypatch.setattr(sl, "Rules", partial(standard.changed, {key: new}))
        lines = zip(saved, run(cell)[0].splitlines(), strict=True)
        ((was, now),) = [(was, now) for was, now in lines if was != now]
        assert was.startswith(f"{key} = {old} ") and now.startswith(f"{key} = {new} ")


def test_no_cell_is_excused_from_nbval(notebook):
    assert [c.source for c in code_cells(notebook) if "NBVAL" in c.source.upper()] == []
    assert [c.source for c in code_cells(notebook) if c.metadata.get("tags")] == []


def test_its_links_lead_somewhere(path, notebook):
    text = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    targets = set(re.findall(r"\]\((?!https:|attachment:)(.*?)\)", text))
    assert targets == {other.name for other in PATHS if other != path}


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
