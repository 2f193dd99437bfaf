import http.client
import json
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

from pokerodds.cli.page.handlers.query import MAX_BYTES

# Exact, and so far too slow to end by itself.
ENDLESS = {"ask": "calculate", "game": "holdem", "seats": ["AhKh"], "opponents": 15, "dead": "2c"}


def send(server, path="/", question=None, **headers):
    headers.setdefault("Authorization", f"Bearer {server.token}")
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    body = question if isinstance(question, bytes | None) else json.dumps(question)
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    response.connection = connection
    return response


def until_progress(response):
    while "progress" not in json.loads(response.readline()):
        pass


def test_it_listens_on_the_loopback_address_alone(server):
    connections = psutil.Process(server.pid).net_connections()
    assert [connection.laddr for connection in connections if connection.status == "LISTEN"] == [
        ("127.0.0.1", server.port)
    ]


def test_the_page_comes_with_a_policy_that_allows_nothing_from_outside(server):
    response = send(server)
    policy = response.headers["Content-Security-Policy"]
    assert (response.status, b"<title>pokerodds" in response.read()) == (200, True)
    sources = {word for rule in policy.split("; ") for word in rule.split()[1:]}
    assert (sources, "default-src 'none'" in policy) == ({"'none'", "'self'", "'script'"}, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:PORT", "Origin": "http://localhost:PORT"}, 200),
        ({"Origin": "http://127.0.0.1:PORT"}, 200),
        ({"Host": "example.com:PORT"}, 403),
        ({"Host": "example.com:PORT", "Origin": "http://example.com:PORT"}, 403),
        ({"Host": "127.0.0.1"}, 403),
        ({"Origin": "http://example.com"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_hosts_and_origins_are_refused(server, headers, status):
    headers = {name: value.replace("PORT", str(server.port)) for name, value in headers.items()}
    assert send(server, **headers).status == status
    assert send(server, "/ask", {"ask": "saved", "game": "holdem"}, **headers).status == status


@pytest.mark.parametrize("offered", ["", "Bearer ", "Bearer wrong", "Bearer é", "TOKEN"])
def test_no_question_is_answered_without_the_token(server, offered):
    headers = {"Authorization": offered.replace("TOKEN", server.token)}
    response = send(server, "/ask", {"ask": "saved", "game": "holdem"}, **headers)
    assert (response.status, "pokerodds ui" in json.load(response)["error"]) == (403, True)
    page = send(server, **headers)
    assert (server.token.encode() in page.read(), page.headers["Set-Cookie"]) == (False, None)


def test_two_servers_keep_every_save_and_each_has_a_token_of_its_own(server, start):
    other = start()

    def save(number):
        question = {"ask": "save", "game": "stud", "name": str(number), "text": "AsKs"}
        return send([server, other][number % 2], "/ask", question).read()

    with ThreadPoolExecutor(8) as pool:
        assert all(b'"changed":true' in answer for answer in pool.map(save, range(100)))
    listed = send(other, "/ask", {"ask": "saved", "game": "stud"}).readlines()[-1]
    assert len(json.loads(listed)["ranges"]) == 100
    assert send(other, "/admitted", Authorization=f"Bearer {server.token}").status == 403


@pytest.mark.posix
def test_the_folder_of_ranges_and_the_secret_is_closed_to_other_accounts(server):
    (secret,) = server.home.rglob("secret")
    assert [path.stat().st_mode & 0o077 for path in (secret, secret.parent)] == [0, 0]


@pytest.mark.parametrize("path", ["/../server.py", "/..%2Fserver.py", "/server.py", "/main.js%00"])
def test_a_path_reaches_only_the_pages_own_files(server, path):
    assert send(server, path).status == 404


def test_a_body_past_the_limit_is_refused_before_it_is_read(server):
    response = send(server, "/ask", b"{}", **{"Content-Length": str(MAX_BYTES + 1)})
    assert (response.status, "256,000,000 bytes" in json.load(response)["error"]) == (400, True)


@pytest.mark.parametrize("body", [b"", b"[1]", b"\xff", b"[" * 100_000, b'{"files": [1]}'], ids=len)
def test_a_body_that_is_no_question_is_refused(server, body):
    assert send(server, "/ask", body).status == 400


def test_work_stops_when_nobody_waits_for_it(server):
    """Only four questions run at once, so the fifth would never get its turn."""
    for _ in range(5):
        response = send(server, "/ask", ENDLESS)
        assert "reading" in next(line for line in response if b"progress" not in line).decode()
        response.close()
        response.connection.close()


def test_a_question_is_stopped_at_the_limit_of_time_and_grading_has_longer(monkeypatch):
    uvicorn = pytest.importorskip("uvicorn")
    from pokerodds.cli.page import server

    monkeypatch.setattr("pokerodds.cli.page.running.MAX_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        config = uvicorn.Config(
            server.application(port, "token", threading.Event()), log_config=None
        )
        running = uvicorn.Server(config)
        thread = threading.Thread(target=running.run, args=[[listener]], daemon=True)
        thread.start()
        address = SimpleNamespace(port=port, token="token")
        last = send(address, "/ask", ENDLESS).readlines()[-1]
        monkeypatch.setattr("pokerodds.cli.page.running.MAX_SECONDS", 0)
        graded = send(address, "/ask", {"ask": "grade", "review": "gone"}).readlines()[-1]
        running.should_exit = True
        thread.join()
    assert "limit of 0.5 seconds" in json.loads(last)["error"]
    assert "limit" not in json.loads(graded)["error"]


@pytest.mark.posix
def test_ctrl_c_stops_it_in_the_middle_of_a_question(start):
    process = start()
    response = send(process, "/ask", ENDLESS)
    until_progress(response)
    process.send_signal(signal.SIGINT)
    assert (process.wait(30), process.stderr.read()) == (130, "")


def test_a_busy_port_gets_a_clear_message(server, cli):
    status, out, err = cli(f"ui --no-browser --port {server.port}")
    assert (status, out, f"port {server.port} is busy" in err) == (1, "", True)


def test_without_the_extra_it_says_how_to_install_that(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "pokerodds.cli.page.server", raising=False)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    status, _, err = cli("ui")
    assert (status, 'pip install ".[ui]"' in err) == (1, True)
