import os

import pytest
from hypothesis import HealthCheck, settings

# Without these, importing litellm reaches for GitHub and reads a .env file.
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
os.environ["LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS"] = "True"
os.environ["LITELLM_MODE"] = "PRODUCTION"
if samples := os.environ.get("ROUNDTRIP_SAMPLES"):
    os.environ["ROUNDTRIP_SAMPLES"] = os.path.realpath(samples)  # tests change folder

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

pytest.register_assert_rewrite("tests.support")


@pytest.fixture
def server():
    from tests.support import talk
    from tests.support.server import Server

    with Server() as running:
        running.models |= {"faithful": talk.faithful, "lossy": talk.lossy, "copier": talk.copier}
        yield running


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Real documents come from it, into an empty cache."""
    from tests.support.mirror import Mirror

    with Mirror() as running:
        monkeypatch.setenv("ROUNDTRIP_MIRROR", running.url)
        monkeypatch.setenv("ROUNDTRIP_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield running


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the real command in an empty folder, with no provider's key set and no plugin left from another test."""
    import roundtrip.judge.rating  # noqa: F401
    from similarity import plugins, registry
    from similarity.metrics import registry as metrics
    from tests.support.command import Command

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in [name for name in os.environ if name.endswith(("_API_KEY", "_AUTH_TOKEN"))]:
        monkeypatch.delenv(name)
    registry.all_domains()
    monkeypatch.setattr(registry, "_domains", dict(registry._domains))
    metrics.all_metrics()
    monkeypatch.setattr(metrics, "_metrics", dict(metrics._metrics))
    monkeypatch.setattr(plugins, "_loaded", {})
    return Command(monkeypatch, capsys)
