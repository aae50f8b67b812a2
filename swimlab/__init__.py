"""Alexis Smolensk's swimming rule for D&D, computed exactly.

Start with `swim(Swimmer(16, 17))` for one swim, `explorer()` for sliders in a notebook, or
`read_goals(file)` for the work that the page Tune saves.
"""

import lazy_loader

__version__ = "0.2.0"

# The public names are listed in __init__.pyi. Each is loaded when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
