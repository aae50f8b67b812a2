"""Prune and compile what the site runs. This runs in Pyodide, whose bytecode it must write."""

import json
import marshal
import zipfile
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from textwrap import dedent

from compression import zstd

Files = list[tuple[str, bytes]]

# All else is shipped, used or not. If swimlab names one of these, needs.py stops the build.
LEFT_OUT = """
    __hello__ __phello__ _pydatetime _pyio _pyrepl _ssl _sysconfigdata* antigravity argparse asyncio
    bdb cProfile cmd compileall concurrent configparser ctypes doctest email filecmp fileinput
    ftplib getopt getpass gettext hmac http imaplib importlib/metadata mailbox mimetypes
    modulefinder multiprocessing netrc optparse pdb pickletools plistlib poplib profile pstats pty
    pyclbr pydoc runpy selectors shelve smtplib socket socketserver sqlite3 ssl subprocess symtable
    sysconfig tabnanny tarfile this timeit trace tracemalloc tty unittest urllib/request
    urllib/robotparser wave wsgiref xml xmlrpc zipapp zoneinfo
    importlib/_bootstrap importlib/_bootstrap_external pyodide/console pyodide/http
    charset_normalizer/__main__ charset_normalizer/cli
    numpy/_core/include numpy/_core/lib numpy/_core/_*_tests numpy/_core/_simd numpy/_pyinstaller
    numpy/conftest numpy/ctypeslib numpy/f2py numpy/fft numpy/lib/recfunctions numpy/linalg numpy/ma
    numpy/polynomial numpy/random numpy/testing numpy/*tests
    swimlab/app/cli swimlab/app/serving swimlab/app/voila-template swimlab/app/widgets
    swimlab/__init__ swimlab/plots swimlab/ui/browser
    *.dist-info *__pycache__
""".split()  # noqa: SIM905
HOLLOW = "__all__ = []\ndef __getattr__(name): return None"
# These are imported whether or not they are used, and are large or slow. A snapshot expects
# Pyodide's two to import from JavaScript just what the real ones do.
STAND_INS = {
    "asyncio.py": "",
    "pyodide/webloop.py": """
        from pyodide_js._api import scheduleCallback
        def _initialize_event_loop(): pass""",
    "pyodide/_package_loader.py": """
        from pathlib import Path
        from pyodide_js import loadedPackages
        SITE_PACKAGES = DSO_DIR = Path("/library")
        def init_loaded_packages(): pass""",
    "numpy/_core/_add_newdocs.py": "",
    "numpy/_core/_add_newdocs_scalars.py": "",
    "numpy/linalg.py": HOLLOW,
    "numpy/lib/_polynomial_impl.py": HOLLOW,
    "numpy/lib/_npyio_impl.py": HOLLOW,
    "numpy/ma.py": "is_masked = isMaskedArray = lambda array: False",
}


def is_shipped(name: str) -> bool:
    return not any(fnmatch(name, f"{each}[./]*") for each in LEFT_OUT)


def compiled(name: str, content: bytes, optimize: int) -> tuple[str, bytes]:
    if not name.endswith(".py"):
        return name, content
    code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
    return name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def unzipped(*paths: str | Path) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        with zipfile.ZipFile(path) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist())


def all_compiled(files: Mapping[str, bytes], optimize: int) -> Files:
    return [compiled(name, files[name], optimize) for name in sorted(files)]


def wheels() -> list[Path]:
    return sorted(Path("/wheels").glob("*.whl"))


def libraries() -> Files:
    (standard,) = Path("/lib").glob("python*.zip")
    files = unzipped(standard, *wheels())
    code = {
        name: data for name, data in files if name.endswith((".py", ".so")) and is_shipped(name)
    }
    stand_ins = {name: dedent(source).encode() for name, source in STAND_INS.items()}
    return all_compiled(code | stand_ins, optimize=2)


def ours(root: str) -> Files:
    paths = {str(path.relative_to(root)): path for path in Path(root, "swimlab").rglob("[!.]*.*")}
    paths |= {name: Path(root, "web/python", name) for name in ("entry.py", "sitecustomize.py")}
    files = {name: path.read_bytes() for name, path in paths.items() if is_shipped(name)}
    # The package's own file gathers the library for programs, and the pages don't use it.
    return all_compiled(files | {"swimlab/__init__.py": b""}, optimize=0)


def wheel_licences() -> str:
    files = unzipped(*wheels())
    found = {name: data.decode() for name, data in files if fnmatch(name, "*.dist-info/licenses/*")}
    return json.dumps(found)


def squeezed(content: memoryview) -> bytes:
    return zstd.compress(content, level=19)
