"""The state of one model at one address, which every system that uses it shares."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from roundtrip.calls.clipping import Watch
from roundtrip.calls.pacing import Pacer
from roundtrip.models.failures import CallError, ModelUnusable, Unavailable

_FIRST_BACKOFF, _LONGEST_BACKOFF = 0.5, 60.0
_LONGEST_BETWEEN_PROBES = 15.0


class Stopped(CallError):
    """The call was not made, since its model or the whole run has stopped."""


def backoff(tries: float, longest: float = _LONGEST_BACKOFF) -> float:
    return float(min(_FIRST_BACKOFF * 2 ** min(tries - 1, 10), longest) * random.uniform(0.5, 1))


@dataclass
class Route:
    pacer: Pacer
    watch: Watch = field(default_factory=Watch)
    has_answered: bool = False
    takes_temperature: bool = True
    stopped: str | None = None
    _stop_signal: asyncio.Event = field(default_factory=asyncio.Event)
    _probing: asyncio.Lock = field(default_factory=asyncio.Lock)
    _recovered_at: float = 0.0

    def stop(self, reason: str) -> None:
        self.stopped = reason
        self._stop_signal.set()

    def require_running(self) -> None:
        if self.stopped is not None:
            raise Stopped(self.stopped)

    async def wait(self, seconds: float) -> None:
        """Ends early if the model stops."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stop_signal.wait(), seconds)

    async def until_open(self) -> None:
        """Wait for the end of an outage, and of any pause that the provider asked for."""
        async with self._probing:
            pass
        while self.pacer.pause and self.stopped is None:
            await self.wait(self.pacer.pause)

    async def outlast_outage(
        self, failing_since: float, longest: float, probe: Callable[[], Awaitable[object]], tell: Callable[[str], None]
    ) -> bool:
        """Hold every call to the model until a probe is answered. Returns whether there was an outage.

        If the first probe is answered, the fault lay with the request that failed. Raises ModelUnusable after
        `longest` seconds.
        """
        async with self._probing:
            if self._recovered_at > failing_since:
                return True
            deadline, tries = time.monotonic() + longest, 0
            while (failure := await self._failure_of(probe)) is not None:
                if not tries:
                    tell(f"is not answering, and is paused for up to {longest:g} s (--max-outage). ({failure})")
                if (left := deadline - time.monotonic()) <= 0:
                    raise ModelUnusable(f"It has been down for {longest:g} s (--max-outage). ({failure})")
                tries += 1
                await self.wait(min((failure.retry_after or 0) + backoff(tries, _LONGEST_BETWEEN_PROBES), left))
            if tries:
                self._recovered_at = time.monotonic()
                tell("is answering again.")
            return tries > 0

    async def _failure_of(self, probe: Callable[[], Awaitable[object]]) -> Unavailable | None:
        self.require_running()
        try:
            await probe()
        except Unavailable as error:
            return error
        except (ModelUnusable, Stopped):
            raise
        except CallError:  # a server that objects to the probe is up
            pass
        return None
