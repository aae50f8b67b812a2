"""Read from swimlab's source what it needs, so that even its rarest path finds it on the site.

This runs in the pruned Python.
"""

import ast
import pkgutil
import re
from collections.abc import Iterator
from pathlib import Path

NOT_FOR_PAGES = ("lazy_loader", "pandas", "plotly", "swimlab.app.widgets")


def lacking(root: str) -> str:
    """List each module, or name in one, that a shipped file names and the site hasn't got."""
    return "\n".join(
        f"{path} uses {name}"
        for path, tree in _sources(root)
        for name in sorted(set(_outside_names(tree)))
        if not name.startswith(NOT_FOR_PAGES) and not _exists(name)
    )


def types(root: str) -> list[str]:
    """List each word that is given as a `type`. Every kind of trace in a figure is among them."""
    text = "\n".join(ast.unparse(tree) for _, tree in _sources(root))
    return sorted(set(re.findall(r"\btype\W+'(\w+)'", text)))


def _sources(root: str) -> Iterator[tuple[Path, ast.Module]]:
    for compiled in sorted(Path("/library/swimlab").rglob("*.pyc")):
        path = compiled.relative_to("/library").with_suffix(".py")
        yield path, ast.parse(Path(root, path).read_bytes())


def _outside_names(tree: ast.Module) -> Iterator[str]:
    """Give every import, however deep in a function, and every dotted name that starts at one."""
    modules = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules |= {each.asname or each.name: each.name for each in node.names}
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}" for each in node.names)
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            first, *rest = ast.unparse(node).split(".")
            if first in modules and all(map(str.isidentifier, rest)):
                yield ".".join([modules[first], *rest])


def _exists(name: str) -> bool:
    try:
        return pkgutil.resolve_name(name) is not None or name == "numpy.newaxis"
    except (ImportError, AttributeError):
        return False
