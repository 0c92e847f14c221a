"""A real llama.cpp server, on one thread and on loopback."""

import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import ExitStack, suppress

import pytest


@pytest.fixture(scope="session")
def llama(tmp_path_factory):
    """The address of a server whose two slots share one cache."""
    if not (program := shutil.which("llama-server")):
        pytest.skip("llama-server is not installed")
    from tests.servers.converting import write_gguf

    folder = tmp_path_factory.mktemp("llama")
    write_gguf(folder / "model.gguf")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = f"--offline --host 127.0.0.1 --port {port} --threads 1 --ctx-size 256 --parallel 2 --kv-unified"
    with ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("w"))
        command = [program, "--model", folder / "model.gguf", *options.split()]
        process = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
        stack.callback(process.kill)
        while not _is_up(f"http://127.0.0.1:{port}/health"):
            assert process.poll() is None, (folder / "log").read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/v1"


def _is_up(address):
    with suppress(OSError), urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=5):
        return True
    return False
