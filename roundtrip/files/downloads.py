"""Files of public repositories, downloaded once, checked against their hashes and cached."""

import logging
import os
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from urllib.parse import quote

from similarity import InputError

MIRROR, CACHE = "ROUNDTRIP_MIRROR", "ROUNDTRIP_CACHE"
_GITHUB = "https://raw.githubusercontent.com"
_AT_ONCE = 4
_SECONDS_BEFORE_RETRIES = (1, 3)
_SECONDS_OF_SILENCE = 20


@dataclass(frozen=True)
class RemoteFile:
    repository: str
    commit: str
    path: str
    sha256: str

    @property
    def address(self) -> str:
        base = os.environ.get(MIRROR) or _GITHUB
        return f"{base.rstrip('/')}/{quote(f'{self.repository}/{self.commit}/{self.path}')}"

    @property
    def cached(self) -> Path:
        """The cache is laid out as the host is, so that one machine's cache can be served as another's mirror."""
        import pooch

        folder = Path(os.environ.get(CACHE) or pooch.os_cache("roundtrip")).expanduser()
        return folder / self.repository / self.commit / self.path

    @property
    def is_cached(self) -> bool:
        """A copy that was damaged in the cache does not count."""
        import pooch

        try:
            return bool(pooch.file_hash(self.cached) == self.sha256)
        except OSError:
            return False


def download(files: Collection[RemoteFile], advance: Callable[[], None]) -> dict[RemoteFile, str]:
    """Brings the files into the cache. Returns those that could not be had, each with the reason."""
    import pooch

    if not (os.environ.get(MIRROR) or _GITHUB).lower().startswith(("http://", "https://")):
        raise InputError(f"{MIRROR} must be an address that begins with http:// or https://. Correct it, or unset it.")
    pooch.get_logger().setLevel(logging.WARNING)
    host_is_down, failures = Event(), {}
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        for file, reason in zip(files, pool.map(lambda each: _download(each, host_is_down), files), strict=True):
            if reason:
                failures[file] = reason
            else:
                advance()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return failures


def _download(file: RemoteFile, host_is_down: Event) -> str | None:
    """Returns the reason for a failure. It never quotes the address, since a mirror's may carry a password."""
    import pooch
    import requests

    host = f"the mirror in {MIRROR}" if os.environ.get(MIRROR) else "GitHub"
    downloader = pooch.HTTPDownloader(timeout=_SECONDS_OF_SILENCE)
    status = None
    for pause in (0, *_SECONDS_BEFORE_RETRIES):
        if host_is_down.is_set():  # so that a machine without a network does not wait for every file in turn
            break
        time.sleep(pause)
        try:
            pooch.retrieve(file.address, file.sha256, file.cached.name, file.cached.parent, downloader=downloader)
            return None
        except requests.RequestException as error:
            status = None if error.response is None else error.response.status_code
            if status and status < 500 and status != 429:
                break
        except ValueError:
            return f"the copy from {host} does not have the listed SHA-256"
        except OSError as error:
            raise InputError(
                f"The cache cannot hold {file.cached} ({error.strerror or 'Permission denied'}). "
                f"Set {CACHE} to a folder that can be written."
            ) from None
    if status:
        return f"{host} answered with status {status}"
    host_is_down.set()
    return f"{host} could not be reached"
