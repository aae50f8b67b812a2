"""Alexis Smolensk's swimming rule for D&D, computed exactly."""

import lazy_loader

__version__ = "0.2.0"

# The public names are listed in __init__.pyi. Each is loaded when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
