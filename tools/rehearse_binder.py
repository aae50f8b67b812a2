"""Start Jupyter from a conda environment as Binder does, and use every page and notebook."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from tests.browser.driver import OPENING_WORDS, ROOT, TOKEN, User, chromium, running, wait_until

programs = Path(sys.argv[1]).resolve() / "bin"
binder = {
    "BINDER_LAUNCH_HOST": "https://binder.example/",
    "BINDER_REQUEST": "v2/gh/owner/swimlab/main",
    "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
}
command = [
    programs / "jupyter-lab",
    "--ip=127.0.0.1",
    "--allow-root",
    "--ServerApp.base_url=/user/test/",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]

with tempfile.TemporaryDirectory() as home, chromium() as browser:
    shutil.copytree(ROOT / "notebooks", Path(home, "notebooks"))
    with running(command, base="/user/test/", cwd=home, env=binder) as server:
        user = User(browser)
        user.open(f"{server.url}voila/render/notebooks/01_explore.ipynb?token={TOKEN}")
        user.field("Fins").check()
        user.sees("Certain to swim 700 m")
        user.click("Share this view")
        link = user.copy("Copy the link")
        assert link.startswith("https://binder.example/v2/gh/") and TOKEN not in link
        for title, words in zip(
            ("Tune", "Learn", "At the table"), list(OPENING_WORDS.values())[1:], strict=True
        ):
            user.follow(title).sees(words)
        wait_until(lambda: len(server.kernels()) == 1, seconds=10)
        print("Voilà: every page opens by its link, and one kernel is left.")

        # Binder sends a launch link on to its urlpath, with a token added.
        (path,) = parse_qs(urlsplit(link).query)["urlpath"]
        reader = User(browser).open(f"{server.url}{path}&token={TOKEN}")
        reader.sees("Certain to swim 700 m")
        reader.leave()
        print("Voilà: a shared link opens the same swim for a new reader.")

        for notebook, words in OPENING_WORDS.items():
            user.run_in_lab(server, f"notebooks/{notebook}").sees(words)
            user.run_all_cells()
            print(f"JupyterLab: {notebook} runs.")
        assert not user.errors and not user.outside, (user.errors, user.outside)
