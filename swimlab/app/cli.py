"""The `swimlab` command: serve the pages, open the notebooks, or check a file of goals."""

import argparse
import os
import shutil
import sys
from pathlib import Path

import swimlab
from swimlab.app.links import RULES_VARIABLE, SITE_VARIABLE, site_address
from swimlab.core.rules import Rules

DEFAULT_PORT = 8866
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the notebooks inside the package, and a checkout beside it.
NOTEBOOKS = (
    _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
)


def _port(text: str) -> int:
    if not text.isdigit() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    # With no defaults of their own, these work both before and after `lab`.
    options = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    options.add_argument(
        "--port", type=_port, help=f"default: {DEFAULT_PORT}, or the next free one"
    )
    options.add_argument("--no-browser", action="store_true", help="only print the address")
    options.add_argument(
        "--rules", type=Path, metavar="FILE", help="use the house rules in this rule file"
    )
    options.add_argument("--site", metavar="ADDRESS", help="make shared links lead to your site")
    parser = argparse.ArgumentParser(
        prog="swimlab", description="Explore, tune and teach the swimming rule.", parents=[options]
    )
    parser.add_argument("--version", action="version", version=f"swimlab {swimlab.__version__}")
    commands = parser.add_subparsers(dest="command")
    about = "Exits with 0 if the draft meets every goal, 1 if it misses one, and 2 for a bad file."
    check = commands.add_parser("check", help="test a draft against its goals", description=about)
    check.add_argument("file", type=Path, help="as saved by “Save goals and drafts” on Tune")
    lab = commands.add_parser(
        "lab", parents=[options], help="copy the notebooks to a folder and open JupyterLab"
    )
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("swimlab-notebooks"),
        help="default: %(default)s",
    )
    return parser


def copy_notebooks(folder: Path) -> None:
    """Copy what isn't there yet, and never touch what is."""
    for source in [
        *NOTEBOOKS.glob("*.ipynb"),
        *NOTEBOOKS.glob("*.toml"),
        *NOTEBOOKS.glob("pictures/*"),
    ]:
        target = folder / source.relative_to(NOTEBOOKS)
        target.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(target):
            print(f"Keeping your {target}")
        else:
            shutil.copyfile(source, target)


def _check(file: Path) -> int:
    """Print the scorecard of a file's draft in hand, and give the status to exit with."""
    try:
        work = swimlab.read_goals(file)
        if not work.goals:
            raise ValueError(
                "That file has no goals to check. Add some on Tune, and save it again."
            )
        scorecard = swimlab.check(work.goals, rules=work.rules)
    except ValueError as error:
        print(f"swimlab: {error}", file=sys.stderr)
        return 2
    met = sum(each.met for each in scorecard)
    print(scorecard)
    print(f"Goals met by {work.rules.name or 'the draft'}: {met} of {len(scorecard)}")
    return 0 if scorecard.met else 1


def main(arguments: list[str] | None = None) -> None:
    options = vars(_parser().parse_args(arguments))
    if options["command"] == "check":
        sys.exit(_check(options["file"]))
    port, browser = options.get("port"), "no_browser" not in options
    try:
        if "rules" in options:
            os.environ[RULES_VARIABLE] = Rules.load(options["rules"]).to_toml()
        if site := options.get("site", os.environ.get(SITE_VARIABLE)):
            os.environ[SITE_VARIABLE] = site_address(site)
        from swimlab.app import serving  # --help shouldn't wait for Jupyter to load

        if options["command"] == "lab":
            copy_notebooks(options["folder"])
            serving.lab(options["folder"], port or DEFAULT_PORT, exact=bool(port), browser=browser)
        else:
            serving.pages(NOTEBOOKS, port or DEFAULT_PORT, exact=bool(port), browser=browser)
    except (ValueError, OSError) as error:
        sys.exit(f"swimlab: {error}")
    except KeyboardInterrupt:
        pass
