"""The server, as a program and over HTTP."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import webbrowser
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from tornado.websocket import websocket_connect

import oddslab
from oddslab.base.progress import Progress
from oddslab.commands.serve import function, guards, plotter, tab
from oddslab.commands.serve.folder import Folder
from oddslab.commands.serve.screen import fields_in
from oddslab.commands.serve.screens import SCREENS
from oddslab.commands.serve.server import serving
from tests.support import ROOT, cli, python

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "b2Rkc2xhYi1hLXRlc3Qta2V5",
}
ROUTES = [
    ("GET", "/", {}),
    ("GET", "/card?game=pig", {}),
    ("GET", "/static/bench.js", {}),
    ("GET", "/answers/a/plots/0.png", {}),
    ("GET", "/answers/a/data/0.csv", {}),
    ("GET", "/tab", UPGRADE),
    ("POST", "/do/anything", {"Content-Type": "application/json"}),
    ("GET", "/nothing", {}),
]


def fetch(address, path, method="GET", headers=None, body=None):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.text = "" if response.status == 101 else response.read().decode()
        return response
    finally:
        connection.close()


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_it_prints_its_address_first_and_ctrl_c_stops_it(tmp_path):
    command = [sys.executable, "-m", "oddslab", "serve", tmp_path, "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as server:
        try:
            address = server.stdout.readline()
            assert address == f"http://127.0.0.1:{urlsplit(address).port}/\n"
            assert "Under and Over" in fetch(address, "/").text
            server.send_signal(signal.SIGINT)
            rest, told = server.communicate(timeout=60)
        finally:
            server.kill()
    assert (server.returncode, rest) == (130, "")
    assert "Traceback" not in told
    assert list(tmp_path.iterdir()) == []


def test_the_function_opens_a_browser_and_frees_its_port(tmp_path, monkeypatch, capsys):
    opened = threading.Event()
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.set())

    class Clock:
        def sleep(seconds):
            assert opened.wait(60)
            raise KeyboardInterrupt

    monkeypatch.setattr(function, "time", Clock)
    with pytest.raises(KeyboardInterrupt):
        oddslab.serve(tmp_path, port=0)
    port = urlsplit(capsys.readouterr().out.strip()).port
    with serving(Folder(tmp_path), port) as address:
        assert fetch(address, "/").status == 200


def test_help_does_not_load_the_server():
    script = "import sys, oddslab.cli.app; print('tornado' in sys.modules)"
    assert python("-c", script).stdout == "False\n"


def test_a_port_in_use_a_bad_port_and_a_missing_folder_get_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for words, status, message in [
            ((tmp_path, "--port", port), 1, f"Port {port} is in use"),
            ((tmp_path, "--port", 70000), 2, "port must be"),
            ((tmp_path / "gone", "--port", 0), 2, "is not a folder"),
        ]:
            done = cli("serve", *words, "--no-browser")
            assert (done.exit_code, done.stdout) == (status, "")
            assert message in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    "stranger",
    [
        {"Host": "tavern.example"},
        {"Host": "127.0.0.1.tavern.example"},
        {"Origin": "http://tavern.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Referer": "http://[/"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_every_route_refuses_another_host_name_or_site(bench, stranger):
    for method, path, headers in ROUTES:
        assert fetch(bench.address, path, method, headers | stranger).status == 403, path


def test_its_own_pages_are_let_in_under_a_strict_policy(bench):
    own = {"Host": "localhost:9", "Origin": "http://localhost:9", "Sec-Fetch-Site": "same-origin"}
    assert fetch(bench.address, "/tab", headers=UPGRADE | own).status == 101
    for path in ("/", "/card?game=under-over", "/nothing"):
        policy = fetch(bench.address, path, headers=own).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


@pytest.mark.parametrize(
    "path", ["/static/../function.py", "/static/shell.html", "/static/%2e%2e%2fpages.py", "/a.toml"]
)
def test_only_scripts_and_stylesheets_are_served_as_files(bench, path):
    assert fetch(bench.address, path).status == 404


def test_a_large_request_is_refused_before_it_is_sent(bench):
    headers = {"Content-Type": "application/json", "Content-Length": str(10**9)}
    refused = fetch(bench.address, "/do/anything", "POST", headers)
    assert refused.status == 413 and "over the limit" in refused.text


def test_too_many_requests_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(guards, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(guards, "REQUESTS_A_SECOND", 0)
    with serving(Folder(tmp_path), 0) as address:
        fetch(address, "/", headers={"Sec-Fetch-Site": "cross-site"})
        statuses = [fetch(address, "/static/bench.css").status for _ in range(5)]
    assert statuses == [200, 200, 200, 429, 429]


def test_an_action_takes_only_json_that_holds_text(bench):
    path = f"/do/{next(name for screen in SCREENS for name in screen.actions)}"
    assert fetch(bench.address, path, "POST", {"Content-Type": "text/plain"}, "{}").status == 415
    for body in ("{", "[" * 10_000, "[]", json.dumps({"file": 3}), b"\xff"):
        refused = fetch(bench.address, path, "POST", {"Content-Type": "application/json"}, body)
        assert refused.status == 400 and "JSON" in refused.text


def test_half_of_a_character_is_no_fault():
    assert fields_in(r'{"game": "\ud800.toml"}') == {"game": "?.toml"}


def test_a_tab_too_many_and_a_garbled_message_are_shut_out(tmp_path, monkeypatch):
    async def visit(address):
        first = await websocket_connect(address)
        assert json.loads(await first.read_message()) == {"ready": True}
        second = await websocket_connect(address)
        assert await second.read_message() is None and "too many tabs" in second.close_reason
        first.write_message(json.dumps([{"panel": "odds", "number": 1, "fields": {"game": 3}}]))
        assert await first.read_message() is None

    monkeypatch.setattr(tab, "MAX_TABS", 1)
    with serving(Folder(tmp_path), 0) as address:
        asyncio.run(visit(f"ws{address.removeprefix('http')}tab"))


def test_a_plot_is_still_drawn_if_no_worker_starts(monkeypatch):
    monkeypatch.setattr(sys, "executable", "")
    monkeypatch.setattr(plotter, "_PATIENCE_SECONDS", 0)
    (chart, *_) = oddslab.dice("2d6")._view.charts.values()
    assert plotter.Plotter(Progress()).as_png(chart).startswith(b"\x89PNG")
