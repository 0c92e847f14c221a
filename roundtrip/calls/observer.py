"""How the engine tells of its progress, without knowing where that is shown."""


class Observer:
    """Hears of a run's progress. This one ignores it."""

    has_paid = False
    """Set by the engine once a model, a command or a function may have spent something."""

    def begin(self, task: str, total: int, done: int = 0) -> None:
        pass

    def advance(self, task: str) -> None:
        pass

    def spent(self, amount: float) -> None:
        pass

    def note(self, text: str) -> None:
        pass
