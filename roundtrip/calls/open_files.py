"""Making sure, before the first call, that the process may open a connection for every call in flight."""

from contextlib import suppress

# For the store, the workers' pipes, and imports.
_SPARE = 64


def affordable_concurrency(wanted: int, files_per_call: int) -> int:
    """Raises the process's limit on open files as far as it may. Returns less than `wanted` if that is too little."""
    try:
        import resource
    except ImportError:  # Windows has no such limit on sockets
        return wanted
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # Twice the need, since a closed connection lingers for a moment and commands open files too.
    ample = 2 * (wanted * files_per_call + _SPARE)
    if soft == resource.RLIM_INFINITY or soft >= ample:
        return wanted
    with suppress(ValueError, OSError):  # macOS has a lower ceiling than it states
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (ample if hard == resource.RLIM_INFINITY else min(ample, hard), hard)
        )
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return max(min(wanted, (soft - _SPARE) // files_per_call), 1)
