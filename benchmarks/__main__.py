"""Measure each speed target beside its rival."""

import os
import platform
import sys
from importlib.metadata import version

from benchmarks import (
    importing,
    linking,
    memory,
    pages,
    redraws,
    site_loading,
    site_redraws,
    sweeps,
)

PARTS = {
    part.__name__.removeprefix("benchmarks."): part
    for part in (redraws, linking, pages, site_loading, site_redraws, importing, sweeps, memory)
}

libraries = ", ".join(f"{n} {version(n)}" for n in ("numpy", "plotly", "jupyterlab", "voila"))
print(
    f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, "
    f"{libraries}\n"
)
print("| what | measured | target | met |\n|---|---|---|---|")
for name in sys.argv[1:] or PARTS:
    for what, measured, target, met in PARTS[name].measure():
        print(f"| {what} | {measured} | {target} | {'yes' if met else 'NO'} |", flush=True)
