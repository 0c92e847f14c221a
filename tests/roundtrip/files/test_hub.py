"""The real Hub client, against an endpoint on loopback."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.support.delegate52 import environment

RUN = "run", "delegate52", "-m", "baseline/copy", "-n", 1, "--out", "delegate52"


class Hub(BaseHTTPRequestHandler):
    body = json.dumps(environment()).encode()

    def do_HEAD(self):
        self.send_response(200 if self.path == "/datasets/microsoft/delegate52/resolve/main/delegate52.jsonl" else 404)
        for name, value in {"X-Repo-Commit": "a" * 40, "ETag": "b" * 40, "Content-Length": len(self.body)}.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.body)


@pytest.fixture
def online(cli):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        yield {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "HUGGING"))} | {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(Path("hub").resolve()),
            "HF_HUB_DISABLE_TELEMETRY": "1",
        }
        hub.shutdown()


def test_a_data_set_is_fetched_once_and_then_works_offline(cli, online):
    offline = online | {"HF_HUB_OFFLINE": "1"}
    refusal = cli.spawned(*RUN, env=offline, expect=2).err
    assert "microsoft/delegate52" in refusal
    assert "download the file and give its path" in refusal
    assert "100.0" in cli.spawned(*RUN, env=online).out
    assert "baseline/copy" in cli.spawned(*RUN, "--dry-run", env=offline).out
