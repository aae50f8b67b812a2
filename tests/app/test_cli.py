"""The `swimlab` command. test_serving.py has what needs a server."""

import subprocess
import sys

import pytest

import swimlab as sl
from swimlab.app.cli import copy_notebooks, main
from swimlab.tune.goals_file import Tuning, tuning_toml
from tests.browser.driver import NOTEBOOKS

# Constitution 17 swims 17 × (3 + 20) = 391 hexes before tiring, and 17 × (3 + 39) = 714 in KIND.
FAR = sl.Goal(name="Far", distance=700, swimmer=sl.Swimmer(16, 17), at_least=0.9)
KIND = sl.Rules().changed({"endurance.sustained": 39})


def saved(folder, goals, editing=0):
    file = folder / "mine.toml"
    file.write_text(tuning_toml(Tuning(goals, sl.Rules(), (sl.Rules(), KIND), editing)), "utf-8")
    return file


def status(file):
    with pytest.raises(SystemExit) as ending:
        main(["check", str(file)])
    return ending.value.code


@pytest.mark.parametrize(("editing", "rules", "code"), [(0, sl.Rules(), 1), (1, KIND, 0)])
def test_check_prints_the_scorecard_of_the_draft_in_hand(tmp_path, capsys, editing, rules, code):
    assert status(saved(tmp_path, (FAR,), editing)) == code
    printed, complaint = capsys.readouterr()
    assert printed.startswith(f"{sl.check([FAR], rules=rules)}\n") and not complaint
    assert printed.endswith(f": {1 - code} of 1\n")


@pytest.mark.parametrize(
    "content",
    [None, b"", b"\0\xff", b"format = [", b"format = 2", KIND.to_toml().encode()],
    ids=["missing", "empty", "binary", "damaged", "no goals", "a rule file"],
)
def test_check_says_in_one_line_why_a_file_is_bad(tmp_path, capsys, content):
    if content is not None:
        (tmp_path / "bad.toml").write_bytes(content)
    assert status(tmp_path / "bad.toml") == 2
    printed, complaint = capsys.readouterr()
    assert not printed and complaint.startswith("swimlab: ") and complaint.count("\n") == 1


def test_check_does_not_pass_over_a_goal_that_the_draft_cannot_be_judged_by(tmp_path, capsys):
    assert status(saved(tmp_path, (sl.Goal(distance=9, modifiers=["cold"], at_least=0.5),))) == 2
    assert "cold" in capsys.readouterr().err


def test_check_loads_no_jupyter(tmp_path):
    program = "from swimlab.app.cli import main; main()"
    command = [sys.executable, "-Ximporttime", "-c", program, "check", saved(tmp_path, (FAR,), 1)]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert "numpy" in loaded and not loaded & {"traitlets", "tornado", "IPython", "pandas"}


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"swimlab {sl.__version__}\n"


def test_a_bad_rule_file_is_one_clear_line():
    with pytest.raises(SystemExit, match="nowhere"):
        main(["--rules", "nowhere.toml"])


def test_lab_never_copies_over_a_users_file(tmp_path):
    (tmp_path / NOTEBOOKS[0]).write_text("mine")
    copy_notebooks(tmp_path)
    assert (tmp_path / NOTEBOOKS[0]).read_text() == "mine"
    assert sorted(path.name for path in tmp_path.glob("*.ipynb")) == NOTEBOOKS


@pytest.mark.parametrize("address", ["example.org/swim", "javascript:alert(1)", "https://"])
def test_a_bad_site_address_is_one_clear_line(address):
    with pytest.raises(SystemExit, match="https://"):
        main(["--site", address])
