import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.fuzzing import KNOWN


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize(("count", "size"), [(12, 200_000), (200, 300)])
def test_no_reply_stalls_a_reader_or_makes_it_raise(count, size):
    command = [sys.executable, "-m", "tests.support.fuzzing", "0", str(count), str(size)]
    ended = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=False)
    assert ended.returncode == 0, ended.stderr[-2000:]
    assert ended.stdout.startswith(f"Read {len(KNOWN) + count} replies")
