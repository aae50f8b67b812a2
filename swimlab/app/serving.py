"""The two servers. Both listen on loopback only."""

import logging
import mimetypes
import signal
import threading
import webbrowser
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.manager import KernelManager
from tornado.httputil import HTTPServerRequest
from tornado.ioloop import IOLoop
from tornado.routing import Matcher, Rule
from tornado.web import RequestHandler
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

LOOPBACK = "127.0.0.1"
RETRIES = 50
MAX_KERNELS = 16  # each open page has one, of over 100 MB
FULL = """swimlab has too many pages open, and can't open another.

Close a swimlab tab that you no longer need, and then reload this page.
If you have just closed some, wait a minute first.
"""
FOREIGN = (
    "Another site asked for this page. To use swimlab, open its address in a tab of its own.\n"
)
# Python reads these from the Windows registry, where another program may have made a script text.
MIME_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_NEWS_PLUGIN = "@jupyterlab/apputils-extension:announcements"


class _Socket(VoilaKernelWebsocketHandler):
    def write_error(self, status_code: int, **details: Any) -> None:
        """A page left open asks for the last server's kernel. Voilà's error page fails on that."""
        self.finish()


class _FromAnotherSite(Matcher):
    """Another site may lead the user here, but not load pages unseen, as images or in frames."""

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        told = request.headers
        is_foreign = told.get("Sec-Fetch-Site") in ("cross-site", "same-site")  # or another port
        is_visit = told.get("Sec-Fetch-Dest") == "document" and "Sec-Purpose" not in told
        return {} if is_foreign and not is_visit else None


def _refuse(handler: RequestHandler, status: int, reason: str) -> None:
    handler.set_status(status)
    handler.set_header("Content-Type", "text/plain; charset=utf-8")
    handler.finish(reason)


class _Foreign(RequestHandler):
    def prepare(self) -> None:
        _refuse(self, 403, FOREIGN)


class _Page(TornadoVoilaHandler):
    _loading = 0  # pages that have been let in, and may not have their kernels yet

    async def get(self, path: str | None = None) -> None:
        if len(self.kernel_manager) + _Page._loading >= MAX_KERNELS:
            return _refuse(self, 503, FULL)
        _Page._loading += 1
        try:
            await super().get(path)
        finally:
            _Page._loading -= 1


class _Pages(Voila):
    """Voilà with the explorer at /, and the other notebooks beside it, as they are on Binder."""

    def init_handlers(self) -> list[Any]:
        *handlers, (_, _, explorer) = super().init_handlers()
        handlers = [
            (each[0], _Socket) if each[1] is VoilaKernelWebsocketHandler else each
            for each in handlers
        ]
        pages = [
            (f"/{path.name}()", _Page, explorer | {"notebook_path": path.name})
            for path in Path(self.root_dir).glob("*.ipynb")
        ]
        return [Rule(_FromAnotherSite(), _Foreign), *handlers, *pages, ("/()", _Page, explorer)]

    def init_settings(self) -> Any:
        settings = super().init_settings()
        # Ignoring installed kernels leaves the one Python that is sure to have swimlab: this one.
        self.kernel_spec_manager.kernel_dirs = []
        return settings

    def listen(self) -> None:
        for port in range(self.port, self.port + self.port_retries + 1):
            try:
                self.app.listen(port, self.ip)
                break
            except OSError as error:
                problem = error.strerror
        else:
            self.stop()
            raise OSError(f"Can't use port {self.port}: {problem}. Choose another with --port.")
        address = f"http://{LOOPBACK}:{port}/"
        print(f"swimlab is at {address}\nPress Ctrl-C to stop.", flush=True)
        if self.open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        self.ioloop = IOLoop.current()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            self.ioloop.start()
        finally:
            self.stop()


def pages(notebooks: Path, port: int, *, exact: bool, browser: bool) -> None:
    for extension, kind in MIME_TYPES.items():  # JupyterLab does this for itself
        mimetypes.add_type(kind, extension)
    logging.getLogger("tornado").setLevel(logging.ERROR)  # a 404 is no news to the user
    config = Config()
    config.Voila.update(
        ip=LOOPBACK,
        port=port,
        port_retries=0 if exact else RETRIES,
        open_browser=browser,
        log_level="ERROR",
        # On loopback a closed socket is noticed at once, and pings only ever close a good one.
        tornado_settings={"allow_remote_access": False, "ws_ping_interval": 0},
    )
    if hasattr(KernelManager, "transport_encryption") and zmq.has("curve"):
        config.KernelManager.transport_encryption = "auto"  # or each page prints a warning
    # A closed page can leave its kernel running.
    config.MappingKernelManager.update(cull_idle_timeout=60, cull_interval=10)
    _Pages.launch_instance([str(notebooks / "01_explore.ipynb")], config=config)


def _without_news(handler: object, page: dict[str, Any]) -> dict[str, Any]:
    return page | {"disabledExtensions": [*page.get("disabledExtensions", ()), _NEWS_PLUGIN]}


def lab(folder: Path, port: int, *, exact: bool, browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    server = LabApp.initialize_server(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--ServerApp.ip={LOOPBACK}",
            f"--ServerApp.port={port}",
            f"--ServerApp.port_retries={0 if exact else RETRIES}",
            f"--ServerApp.open_browser={browser}",
            "--ServerApp.allow_root=True",
            "--LabApp.default_url=/lab/tree/01_explore.ipynb",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ],
        tornado_settings={"page_config_hook": _without_news},
    )
    server.start()
