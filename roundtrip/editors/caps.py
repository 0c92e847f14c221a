"""What the two sides of the sandbox agree on."""

WORKSPACE = "/workspace"
SCRATCH = f"{WORKSPACE}/.tmp"
# Not where it is installed: that path may lie under one of the sandbox's own, and would show in tracebacks.
PYTHON_PREFIX = "/python"
ENVIRONMENT = {
    "PATH": f"{PYTHON_PREFIX}/bin:/usr/bin:/bin",
    "LD_LIBRARY_PATH": f"{PYTHON_PREFIX}/lib",
    "HOME": SCRATCH,
    "TMPDIR": SCRATCH,
    "LANG": "C.UTF-8",
    "PYTHONHASHSEED": "0",
}
STARTED = b"started\n"
WORKSPACE_BYTES = 64 * 2**20
MOST_PROCESSES = 32  # threads included
MOST_OUTPUT = 10_000  # characters shown to the model


def shortened(output: str) -> str:
    """Both ends are kept, since an error comes last."""
    if (excess := len(output) - MOST_OUTPUT) <= 0:
        return output
    return f"{output[: MOST_OUTPUT // 2]}\n[{excess:,} characters left out]\n{output[-MOST_OUTPUT // 2 :]}"
