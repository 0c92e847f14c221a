"""A real Dask scheduler and workers, each a process of its own, listening only on 127.0.0.1."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

# Dask serves HTTP even without a dashboard, by default on every interface.
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, folder):
        self._folder = Path(folder)
        self._processes = []

    def __enter__(self):
        file = self._folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port", "0", "--scheduler-file", file)
        deadline = time.monotonic() + 120
        while self.scheduler.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, ValueError):
                self.address = json.loads(file.read_text())["address"]
                return self
            time.sleep(0.05)
        self.__exit__()
        raise RuntimeError("The scheduler did not start.")

    def add_worker(self, nanny=False):
        """Returns at once, before the worker has joined."""
        supervision = "--nanny" if nanny else "--no-nanny"
        return self._start("dask_worker", self.address, "--nthreads", 1, supervision, "--local-directory", self._folder)

    def wait_for_workers(self, count):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)

    def kill(self, process):
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def _start(self, program, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *map(str, arguments), *_LOOPBACK]
        with (self._folder / f"{program}-{len(self._processes)}.log").open("w") as log:
            process = subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log, start_new_session=True)
        self._processes.append(process)
        return process

    def __exit__(self, *_):
        for process in reversed(self._processes):
            self.kill(process)
