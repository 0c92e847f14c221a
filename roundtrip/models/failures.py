"""Why a call gave no reply. The kind decides what happens next."""

from roundtrip.models.messages import Reply


class CallError(Exception):
    """This request failed, and asking again now would not help. Other requests go on."""

    lost: Reply | None = None
    """Set if the model may have begun a reply: what arrived of it, with any usage that was reported."""

    def losing(self, reply: Reply | None = None) -> "CallError":
        self.lost = reply or Reply("")
        return self


class TransientError(CallError):
    """Worth asking again."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unavailable(TransientError):
    """A fault that an outage of the provider would cause."""


class Throttled(Unavailable):
    """The provider wants fewer calls."""


class Unreachable(Unavailable):
    """No connection could be made."""


class ContextOverflow(CallError):
    """The prompt is too long for the model."""


class CapRefused(CallError):
    """The provider does not take this output cap, although the prompt may fit."""

    def __init__(self, message: str, room: int | None = None) -> None:
        super().__init__(message)
        self.room = room
        """A lower cap that the provider's answer suggests."""


class PolicyRefusal(CallError):
    """The provider's filter refused the content. This counts as the model's reply."""


class ModelUnusable(CallError):
    """No call to this model can succeed until the user fixes something."""
