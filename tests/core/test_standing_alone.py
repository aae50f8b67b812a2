import ast
import subprocess
import sys
from pathlib import Path

import swimlab

ONE_SWIM = """
import sys, swimlab as sl
repr(sl.swim(sl.Swimmer(16, 17, carrying="dagger")))
assert not {"pandas", "plotly", "tomlkit", "ipywidgets"} & sys.modules.keys()
for name, module in sys.modules.items():
    if name.startswith("swimlab"):
        print(module.__file__)
"""


def test_one_swim_loads_only_a_small_core():
    printed = subprocess.check_output([sys.executable, "-c", ONE_SWIM], text=True)
    files = [Path(line) for line in printed.splitlines()]
    assert {file.parent.name for file in files} == {"swimlab", "core", "words"}
    assert sum(file.read_text("utf-8").count("\n") for file in files) <= 3700


def test_the_core_imports_no_library_but_numpy():
    imported = set()
    for file in Path(swimlab.__file__).with_name("core").glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names == {
        "numpy",
        "swimlab",
    }
