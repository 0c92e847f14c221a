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
    context: int | None = None
    """The tokens that a prompt may have, where that is listed."""
    may_reason = True
    """False only if it is known to answer without reasoning first."""

    def __init__(self, spec: ModelSpec) -> None:
        self.spec = spec
        self.price: Price | None = spec.price
        self.max_tokens: int | None = spec.chosen_cap
        """The user's output cap, or else the model's own maximum, where that is listed."""

    def open(self, workers: Workers) -> None:  # noqa: B027
        """Get ready to be called, or raise InputError with the fix."""

    def adapt(self, request: Request) -> Request:
        """The request in the form that this model is sent."""
        return request

    def accepts(self, media_type: str) -> bool:
        """Whether it may take "image", "audio" or "video" input."""
        return False

    def may_clip(self) -> bool:
        """Whether its server may shorten a prompt, or drop its tools, without saying so."""
        return self.remote

    def highest_price(self, input_tokens: int) -> Price | None:
        """The most that it charges for a call with a prompt of up to this size."""
        return self.price

    @abstractmethod
    async def complete(self, request: Request, timeout: float) -> Reply:
        """One attempt. Raises a kind of CallError."""

    async def close(self) -> None:  # noqa: B027
        """Release what `open` and `complete` took."""
