import os
import signal
import socket
import subprocess
import sys
from unittest import mock
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

import swimlab as sl
from swimlab.app import links
from swimlab.app.cli import copy_notebooks, main
from swimlab.app.links import kernel_host, requested_link
from tests.browser.driver import NOTEBOOKS, SWIMLAB, running, swimlab
from tests.tab import Tab


def test_it_serves_on_loopback_with_no_code_and_stops_on_ctrl_c():
    with swimlab() as server:
        page = build_opener(ProxyHandler({})).open(server.url).read().decode()
        assert "32% chance" in page and "import swimlab" not in page
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        (kernel,) = server.kernels()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0 and not kernel.is_running()
        assert server.log.read_text().startswith(f"swimlab is at {server.url}")
        assert "Traceback" not in server.log.read_text()


def test_scripts_are_served_as_scripts_whatever_the_system_says():
    as_on_windows = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    program = f"{as_on_windows}; from swimlab.app.cli import main; main()"
    with running([sys.executable, "-c", program]) as server:
        script = build_opener(ProxyHandler({})).open(server.url + "voila/static/voila.js")
        assert script.headers.get_content_type() == "text/javascript"


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"swimlab {sl.__version__}\n"


def test_a_bad_rule_file_is_one_clear_line():
    with pytest.raises(SystemExit, match="Can't read “nowhere"):
        main(["--rules", "nowhere.toml"])


def test_a_taken_port_is_one_clear_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [SWIMLAB, "--no-browser", f"--port={taken.getsockname()[1]}"]
        run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert run.returncode == 1 and "Choose another with --port" in run.stderr


def test_lab_never_copies_over_a_users_file(tmp_path):
    (tmp_path / NOTEBOOKS[0]).write_text("mine")
    copy_notebooks(tmp_path)
    assert (tmp_path / NOTEBOOKS[0]).read_text() == "mine"
    assert sorted(path.name for path in tmp_path.glob("*.ipynb")) == NOTEBOOKS


@pytest.mark.parametrize("address", ["example.org/swim", "javascript:alert(1)", "https://"])
def test_a_bad_site_address_is_one_clear_line(address):
    with pytest.raises(SystemExit, match="address starts with https://"):
        main(["--site", address])


def test_told_a_sites_address_it_shares_links_to_that_site():
    query = "?state=" + links.encode("explorer", {"strength": 9})
    with swimlab("--site", "https://example.org/swim") as server:
        build_opener(ProxyHandler({})).open(server.url + query).read()
        (kernel,) = server.kernels()
        told = kernel.environ()
    with mock.patch.dict(os.environ, told):
        tab = Tab(host=kernel_host(), link=requested_link()).click("Share this view")
    link = tab.download("Copy the link")
    assert link.startswith("https://example.org/swim/?state=")
    assert links.decode(link)[1]["strength"] == 9
    assert "https://example.org/swim/embed.html?" in tab.download("Copy a blog snippet")
