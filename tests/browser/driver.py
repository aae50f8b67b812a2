"""Start a server on loopback, and use its pages in Chromium as a person would.

The browser tests, the benchmarks, the pictures and the Binder rehearsal all use this.
"""

import copy
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
CHROMIUM = os.environ.get("SWIMLAB_CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}
OPENING_WORDS = {
    "01_explore.ipynb": "32% chance to swim 700 m",
    "02_tune.ipynb": "meets 2 of 3 example goals",
    "03_learn.ipynb": "Who can swim",
    "04_table.ipynb": "downstream",
}
NOTEBOOKS = list(OPENING_WORDS)
SWIMLAB = Path(sys.executable).with_name("swimlab")
TOKEN = "only-for-this-test"
expect.set_options(timeout=30_000)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return outcome


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log: Path

    def kernels(self):
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            try:
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
            except psutil.NoSuchProcess:
                pass
        return found


@contextmanager
def running(command, *, base="/", cwd=None, env=None, port=None):
    """Run a server that takes --port, with Jupyter settings of its own."""
    port = port or free_port()
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        own = {
            f"JUPYTER{name}_DIR": f"{scratch}/{name}"
            for name in ("_CONFIG", "LAB_WORKSPACES", "LAB_SETTINGS")
        }
        environment = os.environ | own | {"JUPYTER_TOKEN": TOKEN} | (env or {})
        with log.open("w") as output:
            process = subprocess.Popen(
                [*map(str, command), f"--port={port}", "--no-browser"],
                cwd=cwd or scratch,
                env={name: value for name, value in environment.items() if value is not None},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

        def is_listening():
            assert process.poll() is None, log.read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(is_listening)
            yield Server(f"http://127.0.0.1:{port}{base}", process, log)
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait(60)


def swimlab(*arguments, **options):
    return running([SWIMLAB, *arguments], **options)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


class User:
    """One browser tab. It notes page errors, and refuses any request that would leave loopback."""

    def __init__(self, browser, device=DESKTOP, **settings):
        permissions = ["clipboard-read", "clipboard-write"]
        self.context = browser.new_context(permissions=permissions, **device, **settings)
        self.errors, self.outside = [], []
        self.context.route(_is_outside, self._refuse)
        self._open_tab()

    def new_tab(self):
        other = copy.copy(self)
        other._open_tab()
        return other

    def _open_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.board = self.page.locator(".swimlab:has(.sl-app):visible").first
        self.answer = self.board.locator(".sl-headline")
        self.complaint = self.board.locator(".sl-error, .sl-complaint")

    def _refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def open(self, url):
        self.page.goto(url)
        return self.ready()

    def ready(self):
        """Wait until Python has answered all that it was told, and plotly.js has come."""
        expect(self.board).to_have_attribute("aria-busy", "false", timeout=90_000)
        self.page.evaluate("swimlab.plotly.then(() => new Promise(requestAnimationFrame))")
        return self

    def open_in_lab(self, server, notebook):
        """Open a notebook, wait for its kernel, and select its first code cell."""
        self.page.goto(f"{server.url}lab/tree/{notebook}?reset&token={TOKEN}")
        expect(self.page.get_by_text("| Idle")).to_be_visible(timeout=90_000)
        self.page.locator(".jp-CodeCell .cm-content:visible").first.click()

    def run_in_lab(self, server, notebook):
        self.open_in_lab(server, notebook)
        self.page.keyboard.press("Control+Enter")
        expect(self.board).to_be_visible(timeout=90_000)
        self.board.locator(".sl-header").evaluate("header => header.scrollIntoView()")
        return self.ready()

    def run_all_cells(self):
        self.page.get_by_role("menuitem", name="Run", exact=True).click()
        self.page.get_by_text("Run All Cells", exact=True).click()
        self.page.wait_for_timeout(1000)
        expect(self.page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
        expect(self.page.locator(".jp-OutputArea", has_text="Traceback")).to_have_count(0)

    def follow(self, title):
        self.board.get_by_role("link", name=title).click()
        return self.ready()

    def click(self, name):
        self.board.get_by_role("button", name=name).first.click()

    def field(self, label):
        return self.board.get_by_label(label, exact=True).locator("visible=true").first

    def type(self, label, text):
        # By its role, since the view that is on its way out may have a tick of the same name.
        box = self.board.get_by_role("textbox", name=label, exact=True).first
        box.fill(str(text))
        box.press("Enter")

    def choose(self, label, option):
        self.field(label).select_option(label=option)

    def slider(self, label):
        return self.board.get_by_role("slider", name=label, exact=True)

    def upload(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.click(name)
        chooser.value.set_files({"name": "file", "mimeType": "text/plain", "buffer": content})

    def download(self, name):
        with self.page.expect_download() as download:
            self.click(name)
        return download.value.path().read_text("utf-8-sig")

    def copy(self, name):
        self.click(name)
        expect(self.board.locator(".sl-bubble")).to_have_text("Copied")
        text = self.page.evaluate("navigator.clipboard.readText()")
        expect(self.board.locator(".sl-bubble")).to_have_count(0)
        return text

    def sees(self, text):
        expect(self.board).to_contain_text(text)

    def drawn(self):
        """Give the data of every plot, as plotly holds it in the page."""
        plots = self.board.locator(".js-plotly-plot")
        return json.loads(plots.evaluate_all("plots => JSON.stringify(plots.map(p => p.data))"))

    def leave(self):
        self.page.goto("about:blank")
        self.context.close()


def _is_outside(url):
    parts = urlsplit(url)
    return parts.scheme in ("http", "https") and parts.hostname != "127.0.0.1"
