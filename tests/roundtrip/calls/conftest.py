import pytest

from roundtrip.calls import routes
from tests.roundtrip.calls.support import KEY
from tests.support.talk import write_seeds


@pytest.fixture(autouse=True)
def quick_backoff(monkeypatch):
    monkeypatch.setattr(routes, "_FIRST_BACKOFF", 0.01)
    monkeypatch.setattr(routes, "_LONGEST_BETWEEN_PROBES", 0.05)


@pytest.fixture(params=["server", "openai"])
def run(request, cli, server, monkeypatch):
    """Runs two round trips through each of the two clients."""
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("ROUNDTRIP_API_KEY", KEY)

    def run_models(*flags, models=("m",), seeds=1, target=None, expect=0):
        named = [part for name in models for part in ("-m", f"{request.param}/{name}")]
        common = ("-n", 2, "--api-base", server.url, "--out", "run")
        return cli("run", target or write_seeds(seeds), *named, *common, *flags, expect=expect)

    run_models.client = request.param
    return run_models
