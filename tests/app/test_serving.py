"""The local server. One is started, on loopback, and the tests follow its life in order."""

import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from unittest import mock
from urllib.parse import urlsplit

import psutil
import pytest

from swimlab.app import links, serving
from swimlab.app.links import kernel_host, requested_link
from tests.browser.driver import running
from tests.tab import Tab

SITE = "https://example.org/swim"  # only ever written into links
PROGRAM = """
import mimetypes
from swimlab.app import cli, serving
mimetypes.add_type("text/plain", ".js")  # as some programs do on Windows
serving.MAX_KERNELS = 1
cli.main()
"""
STRENGTH_9 = "/?state=" + links.encode("explorer", {"strength": 9})
A_VISIT = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}


@pytest.fixture(scope="module")
def server():
    with running([sys.executable, "-c", PROGRAM, "--site", SITE]) as server:
        yield server


def get(server, path, headers=None):
    connection = HTTPConnection(urlsplit(server.url).netloc)
    connection.request("GET", path, headers=headers or {})
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def test_it_listens_on_loopback_and_serves_scripts_as_scripts(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
    own = {"Sec-Fetch-Site": "same-origin", "Sec-Fetch-Dest": "script"}
    script = get(server, "/voila/static/voila.js", own)
    assert script.headers.get_content_type() == "text/javascript"


@pytest.mark.parametrize("path", ["/", "/02_tune.ipynb"])
@pytest.mark.parametrize(
    "headers",
    [
        *({"Sec-Fetch-Dest": kind} for kind in ("image", "iframe", "empty", "object", "script")),
        {"Sec-Fetch-Dest": "image", "Sec-Fetch-Site": "same-site"},
        {"Sec-Purpose": "prefetch"},
    ],
    ids=str,
)
def test_another_site_starts_no_kernel_unseen(server, path, headers):
    assert get(server, path, A_VISIT | headers).status == 403 and not server.kernels()


@pytest.fixture(scope="module")
def answers(server):
    """Follow a link from another site three times at once, with room for one page."""
    with ThreadPoolExecutor() as pool:
        visits = pool.map(lambda _: get(server, STRENGTH_9, A_VISIT), range(3))
        return sorted(visits, key=lambda response: response.status)


def test_a_link_from_another_site_opens_with_no_code(answers):
    assert "swimlab" in answers[0].text and "import swimlab" not in answers[0].text
    assert answers[0].status == 200 and Tab(strength=9).headline in answers[0].text


def test_pages_past_the_limit_start_no_kernel_and_say_what_to_do(server, answers):
    for refused in (*answers[1:], get(server, "/02_tune.ipynb")):
        assert (refused.status, refused.text) == (503, serving.FULL)
    assert len(server.kernels()) == 1


def test_told_a_sites_address_it_shares_links_to_that_site(server, answers):
    with mock.patch.dict(os.environ, server.kernels()[0].environ()):
        tab = Tab(host=kernel_host(), link=requested_link()).share()
    link = tab.download("Copy the link")
    assert link.startswith(f"{SITE}/?state=") and links.decode(link)[1]["strength"] == 9
    assert f"{SITE}/embed.html?" in tab.download("Copy a summary for a blog")


def test_it_stops_on_ctrl_c_with_its_kernels(server, answers):
    (kernel,) = server.kernels()
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(60) == 0 and not kernel.is_running()
    assert server.log.read_text().startswith(f"swimlab is at {server.url}")
    assert "Traceback" not in server.log.read_text()


def test_a_taken_port_is_one_clear_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [
            sys.executable,
            "-c",
            PROGRAM,
            "--no-browser",
            f"--port={taken.getsockname()[1]}",
        ]
        run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert run.returncode == 1 and "--port" in run.stderr and run.stderr.count("\n") == 1
