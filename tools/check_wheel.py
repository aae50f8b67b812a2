"""Build the wheel, install it far from the checkout, and load every page from it."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.browser.driver import OPENING_WORDS, ROOT, User, chromium, running

with tempfile.TemporaryDirectory() as scratch:
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", f"{scratch}/env"], check=True)
    wheel = next(Path(scratch).glob("*.whl"))
    subprocess.run([f"{scratch}/env/bin/pip", "install", "--quiet", wheel], check=True)
    with running([f"{scratch}/env/bin/swimlab"]) as server, chromium() as browser:
        user = User(browser)
        for notebook, words in OPENING_WORDS.items():
            user.open(server.url + notebook.removeprefix("01_explore.ipynb")).sees(words)
        assert not user.errors and not user.outside
    print(f"{wheel.name} serves every page.")
