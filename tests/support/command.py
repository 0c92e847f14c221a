"""The real command line: in this process, which is quick, or in a process of its own."""

import json
import subprocess
import sys
from dataclasses import dataclass

from roundtrip.cli import main


@dataclass
class Ended:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Command:
    def __init__(self, monkeypatch, capsys):
        self._monkeypatch, self._capsys = monkeypatch, capsys

    def __call__(self, *arguments, expect=0):
        self._monkeypatch.setattr(sys, "argv", ["roundtrip", *map(str, arguments)])
        self._capsys.readouterr()
        try:
            main()
            status = 0
        except SystemExit as ended:
            status = ended.code or 0
        result = Ended(status, *self._capsys.readouterr())
        assert status == expect, result.out + result.err
        return result

    def refused(self, *arguments):
        """The message with which bad input is refused."""
        message = self(*arguments, expect=2).err
        assert len(message.splitlines()) <= 2, message
        return message

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "roundtrip", *map(str, arguments)]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)

    def spawned(self, *arguments, expect=0, **options):
        process = self.start(*arguments, **options)
        out, err = process.communicate(timeout=300)
        assert process.returncode == expect, out + err
        assert "Traceback" not in err, err
        return Ended(process.returncode, out, err)
