"""How many calls one model gets at a time."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_LEAST_GROWTH = 0.1


class Pacer:
    """Starts at the ceiling, halves when the provider throttles, and grows back with every success."""

    def __init__(self, ceiling: int) -> None:
        self._ceiling = ceiling
        self.limit = float(ceiling)
        self._in_flight = 0
        self._shrunk_at = self._paused_until = 0.0
        self._changed = asyncio.Condition()

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        async with self._changed:
            while self._in_flight >= int(self.limit):
                await self._changed.wait()
            self._in_flight += 1
        try:
            yield
        finally:
            async with self._changed:
                self._in_flight -= 1
                self._changed.notify(max(int(self.limit) - self._in_flight, 0))

    @property
    def pause(self) -> float:
        """The seconds left of the provider's Retry-After, which holds for every call to the model."""
        return max(self._paused_until - time.monotonic(), 0.0)

    def succeeded(self) -> None:
        self.limit = min(self.limit + max(1 / self.limit, _LEAST_GROWTH), self._ceiling)

    def throttled(self, sent_at: float, retry_after: float | None) -> None:
        now = time.monotonic()
        if sent_at > self._shrunk_at:  # calls sent before the last cut were part of the same burst
            self.limit, self._shrunk_at = max(min(self.limit, self._in_flight) / 2, 1.0), now
        self._paused_until = max(self._paused_until, now + (retry_after or 0))
