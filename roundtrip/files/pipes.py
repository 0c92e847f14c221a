"""Standard output and error that outlast their reader, as when a command is piped into `head`."""

import errno
import io
import os
import sys
from pathlib import Path
from typing import Any, BinaryIO, TextIO

# Windows reports a closed pipe as an invalid argument.
_READER_LEFT = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE, errno.ECONNRESET)


class _Pipe(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in _READER_LEFT:
                raise
        # The descriptor itself is replaced, so that libraries and later child processes can write to it too.
        with io.FileIO(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), self.fileno())
        return super().write(data)


def outlast_readers() -> None:
    """Discard what nobody reads any more. The work goes on, so nothing paid for is lost and the status stays true."""
    sys.stdout, sys.stderr = _lasting(sys.stdout, sys.__stdout__), _lasting(sys.stderr, sys.__stderr__)


def open_output(path: Path) -> BinaryIO:
    """Opens a file that the user named for writing. It too may be a pipe, such as /dev/stdout."""
    return io.BufferedWriter(_Pipe(path, "w"))


def _lasting(stream: TextIO, original: io.TextIOWrapper | None) -> TextIO:
    if original is None or stream is not original or original.isatty():
        return stream
    original.flush()
    return io.TextIOWrapper(
        io.BufferedWriter(_Pipe(original.fileno(), "w", closefd=False)),
        original.encoding,
        original.errors,
        line_buffering=original.line_buffering or original.write_through,
    )
