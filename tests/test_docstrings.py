import doctest
import importlib
import pkgutil

import pytest

import swimlab as sl

MODULES = [
    module
    for found in pkgutil.walk_packages(sl.__path__, "swimlab.")
    for module in [importlib.import_module(found.name)]
    if any(test.examples for test in doctest.DocTestFinder().find(module))
]


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_the_examples_in_docstrings_run(module):
    flags = doctest.NORMALIZE_WHITESPACE
    assert doctest.testmod(module, extraglobs={"sl": sl}, optionflags=flags).failed == 0
