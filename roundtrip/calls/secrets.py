"""Keeping credentials out of run folders and off the screen."""

import os
import re
from collections.abc import Iterable
from urllib.parse import parse_qsl, urlsplit

from roundtrip.models.spec import ModelSpec

_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD")
_SHORTEST_SECRET = 8  # anything shorter is a placeholder, and could be an ordinary word


def public_endpoint(api_base: str | None) -> str | None:
    """The address without the password or query that it may carry."""
    if api_base is None:
        return None
    parts = urlsplit(api_base)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


class Redactor:
    """Providers quote the key that they refused, so their errors pass through here."""

    def __init__(self, specs: Iterable[ModelSpec]) -> None:
        found = [value for name, value in os.environ.items() if _SECRET_NAME.search(name.upper())]
        for spec in specs:
            address = urlsplit(spec.api_base or "")
            found += [os.environ.get(spec.api_key_env or "", ""), address.password or ""]
            found += [value for _, value in parse_qsl(address.query)]
        self._secrets = sorted({each.strip() for each in found if len(each.strip()) >= _SHORTEST_SECRET}, key=len)

    def __call__(self, text: str) -> str:
        for secret in reversed(self._secrets):
            text = text.replace(secret, "[redacted]")
        return text
