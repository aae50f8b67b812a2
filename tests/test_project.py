import re
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml

import swimlab as sl
from swimlab.core.parameters import QUANTITIES, READINGS, value_text

ROOT = Path(__file__).parents[1]


def test_binder_and_pip_ask_for_the_same():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    environment = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))
    assert environment["channels"] == ["conda-forge"]
    assert environment["dependencies"] == [
        "python=3.12",
        *project["dependencies"],
        "pip",
        {"pip": ["."]},
    ]


def test_importing_loads_no_plotly_or_widgets():
    code = "import sys, swimlab; print([m for m in ('plotly', 'ipywidgets') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_public_name_has_an_example_in_the_manual():
    manual = (ROOT / "docs/library.md").read_text("utf-8")
    examples = " ".join(re.findall(r"(?m)^>>> .*", manual))
    names = [*sl.__all__, *(f"plots.{name}" for name in sl.plots.__all__)]
    assert [name for name in names if not re.search(rf"\bsl\.{name}\b", examples)] == []


def test_the_manual_lists_every_tunable_as_declared():
    manual = (ROOT / "docs/rule.md").read_text("utf-8")
    rows = [
        f"| `{k}` | {value_text(n.default)} | {n.label} | {n.meaning} |"
        for k, n in QUANTITIES.items()
    ]
    rows += [
        f"| `{k}` | `{option}` | {meaning} |"
        for k, r in READINGS.items()
        for option, meaning in r.options.items()
    ]
    assert [row for row in rows if row not in manual] == []


def test_the_pages_need_no_widgets_and_no_pandas():
    code = (
        "import sys; from swimlab.app.app import App, Host\n"
        "from swimlab.app.pages import PAGES\n"
        "[App(page.name, Host()) for page in PAGES]\n"
        "print([m for m in ('plotly', 'ipywidgets', 'pandas') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
