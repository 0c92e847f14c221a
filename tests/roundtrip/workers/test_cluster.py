"""A real scheduler and worker processes on 127.0.0.1."""

import asyncio
import os
import shutil
import socket
import threading
import time
from pathlib import Path

import pytest

import roundtrip
from roundtrip.workers.cluster import connect_cluster
from roundtrip.workers.limits import Limits, TookTooLong, WorkerDied
from roundtrip.workers.local import keep_staffed
from tests.support.cluster import Cluster
from tests.support.editing import earned, scripts
from tests.support.office import AGENT
from tests.support.talk import faithful, write_seeds

pytest.importorskip("distributed")

# A plugin that takes a built-in name, and scores otherwise: all that counts is the first line.
FIRST_LINE = """\
import os, pathlib, time
from similarity import Record, domain

@domain("subtitles")
def parse(text):
    {}
    yield Record("line", {{"text": text.partition("\\n")[0]}})
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as running:
        running.add_worker(nanny=True)
        running.add_worker()
        running.wait_for_workers(2)
        yield running


def test_office_files_travel_to_the_workers(cli, cluster):
    cli("run", "xlsx", "--command", AGENT, "-n", 2, "--cluster", cluster.address, "--out", "run")
    assert earned(cli) == {"command": 1}


def curve(cli, run):
    return cli("compare", run, "--format", "json").json["curve"]


def on(cluster, work):
    async def main():
        workers = await connect_cluster(cluster.address)
        try:
            return await work(workers)
        finally:
            await workers.close()

    return asyncio.run(main())


def test_a_cluster_gives_the_local_results_and_no_plugin_outlives_its_run(cli, server, cluster):
    arguments = ("run", write_seeds(3), "-m", "server/lossy", "-m", "server/copier", "-n", 3, "--api-base", server.url)
    Path("first_line.py").write_text(FIRST_LINE.format("pass"))
    with_plugin = (*arguments, "--plugin", "first_line.py", "--cluster", cluster.address, "--out", "plugin")
    cli.spawned(*with_plugin)
    assert earned(cli, "plugin")["server/lossy"] == 1

    cli(*arguments, "--out", "local")
    cli(*arguments, "--cluster", cluster.address, "--out", "cluster")
    assert curve(cli, "cluster") == curve(cli, "local")
    assert earned(cli, "cluster")["server/lossy"] == pytest.approx(0.85)


@pytest.mark.skipif(shutil.which("bwrap") is None, reason="bubblewrap is not installed")
def test_the_sandbox_runs_on_the_workers(cli, server, cluster, monkeypatch):
    monkeypatch.setenv("PATH", "")  # so that there is no bubblewrap here
    server.models["m"] = scripts
    settings = {"api_base": server.url, "round_trips": 1, "cluster": cluster.address}
    roundtrip.run(write_seeds(), "server/m", editors="tools", out="run", **settings)
    assert earned(cli) == {"server/m +tools": 1}


def test_a_parser_that_kills_its_process_unloads_no_model(cluster):
    def model():
        return vars(threading.current_thread()).setdefault("model", os.urandom(8))

    async def work(workers):
        loaded = set(await asyncio.gather(*(workers.infer(model) for _ in range(20))))
        with pytest.raises(WorkerDied):
            await workers.compute(os._exit, 1)
        with pytest.raises(FileNotFoundError):
            await workers.compute(os.stat, "no-such-file")
        with pytest.raises(TookTooLong):
            await workers.compute(time.sleep, 600, limits=Limits(0.2, 4096))
        assert await workers.compute(len, (len, "ab")) == 2, "Dask must not take an argument for a task"
        return workers.model_slots, loaded | set(await asyncio.gather(*(workers.infer(model) for _ in range(20))))

    slots, loaded = on(cluster, work)
    assert slots == len(loaded) == 2


def test_killing_a_worker_midway_loses_nothing_and_a_late_one_takes_over(cli, server, tmp_path):
    marker = tmp_path / "scoring"
    stall = f"if 'DASK_STALLS' in os.environ: pathlib.Path('{marker}').touch(); time.sleep(600)"
    Path("first_line.py").write_text(FIRST_LINE.format(stall))
    with Cluster(tmp_path) as cluster:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DASK_STALLS", "1")
            doomed = cluster.add_worker()
        arguments = ("run", write_seeds(2), "-m", "server/faithful", "-n", 2, "--api-base", server.url, "--out", "run")
        process = cli.start(*arguments, "--plugin", "first_line.py", "--cluster", cluster.address)
        try:
            server.wait_until(marker.exists, 120)
            cluster.kill(doomed)
            cluster.add_worker()
            _, err = process.communicate(timeout=120)
        finally:
            process.kill()
    assert process.returncode == 0, err
    assert [(row["n"], row["earned"]) for row in curve(cli, "run")] == [(2, 1)] * 2
    assert server.count() == 8


def test_losing_the_scheduler_keeps_every_reply(cli, server, tmp_path):
    with Cluster(tmp_path) as cluster:
        cluster.add_worker()
        server.models["m"] = lambda asked: cluster.kill(cluster.scheduler) or faithful(asked)
        arguments = ("run", write_seeds(), "-m", "server/m", "-n", 2, "--api-base", server.url, "--out", "run")
        assert "was lost" in cli.spawned(*arguments, "--cluster", cluster.address, expect=1).err
    cli(*arguments)
    assert (server.count(), earned(cli)) == (4, {"server/m": 1})


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}", "tcp://127.0.0.1:port"])
def test_an_unreachable_scheduler_is_a_clear_error(cli, server, form):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = form.format(closed.getsockname()[1])
        arguments = ("run", write_seeds(), "-m", "server/faithful", "--api-base", server.url, "--cluster", address)
        assert f"Cannot reach a Dask scheduler at {address}" in cli.refused(*arguments)
    assert server.count() == 0


def test_workers_that_join_late_are_given_work():
    async def main():
        wanted, everyone = 1, asyncio.Barrier(3)

        async def serve():
            nonlocal wanted
            wanted = 3
            served.append(await everyone.wait())

        await asyncio.wait_for(keep_staffed(serve, lambda: wanted), 60)

    served = []
    asyncio.run(main())
    assert sorted(served) == [0, 1, 2]
