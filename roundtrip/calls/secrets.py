"""Keeping credentials out of run folders and off the screen."""

import os
import re
from base64 import b64encode
from collections.abc import Iterable
from urllib.parse import quote, unquote, unquote_to_bytes, urlsplit

from roundtrip.models.spec import ModelSpec

_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD")
_SIGN_IN = re.compile(r"(?<=://)[^/\s]{1,200}@")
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
            found += [os.environ.get(spec.api_key_env or "", ""), *_secrets_in(spec.api_base or "")]
        words = [word for each in found for word in (each.strip(), *each.split()) if len(word) >= _SHORTEST_SECRET]
        self._secrets = sorted({spelling for word in words for spelling in _spellings(word)}, key=len)

    def __call__(self, text: str) -> str:
        for secret in reversed(self._secrets):
            text = text.replace(secret, "[redacted]")
        return _SIGN_IN.sub("", text)


def _secrets_in(api_base: str) -> list[str]:
    address = urlsplit(api_base)
    found = [part.partition("=")[2] for part in address.query.split("&")]
    if address.username is not None:
        user, password = address.username, address.password or ""
        found += [password or user, b64encode(unquote_to_bytes(f"{user}:{password}")).decode()]
    return found


def _spellings(secret: str) -> set[str]:
    """As it was typed, and as a URL or JSON may quote it."""
    plain = unquote(secret)
    return {
        secret,
        plain,
        quote(plain, safe="", errors="replace"),
        quote(plain, errors="replace"),
        plain.replace("/", "\\/"),
    }
