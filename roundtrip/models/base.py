"""The interface of a model."""

from abc import ABC, abstractmethod

from roundtrip.models.messages import Reply, Request
from roundtrip.models.spec import ModelSpec, Price
from roundtrip.workers.local import Workers


class Model(ABC):
    """Making one sends nothing and needs no key, so that a dry run can ask for its price."""

    remote = True
    """Whether its calls cross a network, and so can hang."""
    is_translator = False
    """Whether it is a sequence-to-sequence model, which is given bare text. Known once it is open."""

    def __init__(self, spec: ModelSpec) -> None:
        self.spec = spec
        self.price: Price | None = spec.price
        self.max_tokens: int | None = spec.max_tokens

    def open(self, workers: Workers) -> None:  # noqa: B027
        """Get ready to be called, or raise InputError with the fix."""

    def adapt(self, request: Request) -> Request:
        """The request in the form that this model is sent."""
        return request

    def accepts(self, media_type: str) -> bool:
        """Whether it may take "image", "audio" or "video" input."""
        return False

    @abstractmethod
    async def complete(self, request: Request, timeout: float) -> Reply:
        """One attempt. Raises a kind of CallError."""

    async def close(self) -> None:  # noqa: B027
        """Release what `open` and `complete` took."""
