"""Running a task from Python."""

from roundtrip.report.progress import progress_display
from roundtrip.tasks.contract import Task, run
from similarity.arguments import for_caller


def carry_out(task: Task, progress: bool) -> list[str]:
    """Returns what was left incomplete, and why."""
    with progress_display(progress) as observer:
        return list(map(for_caller, run(task, observer)))
