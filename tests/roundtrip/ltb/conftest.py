import pytest

from tests.roundtrip.ltb.support import word_judge


@pytest.fixture
def ltb(cli, server):
    """`roundtrip ltb` with a scripted judge, giving the statistics."""
    server.models |= {"judge": word_judge, "red": lambda asked: "red", "both": lambda asked: "red and blue"}

    def run(*arguments, judge="server/judge", out="run", expect=0):
        flags = ["--judge", judge, "--api-base", server.url, "--out", out, "--retries", 0, "--json"]
        ended = cli("ltb", *arguments, *flags, expect=expect)
        return ended if expect == 2 else ended.json

    return run
