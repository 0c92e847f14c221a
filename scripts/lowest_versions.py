"""Prints pip constraints that hold each dependency at the lowest version that pyproject.toml allows.

Usage: python scripts/lowest_versions.py EXTRA,EXTRA
"""

import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
# PyPI's builds of torch for Linux bring several GB of CUDA, so torch stays at the version that `make` installs anyway.
NOT_LOWERED = {"torch"}


def lowest(extras: list[str]) -> dict[str, str]:
    """The lowest version of each dependency of the core and of these extras."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    optional = [requirement for extra in extras for requirement in project["optional-dependencies"][extra]]
    versions = {}
    for requirement in [*project["dependencies"], *optional]:
        bound = re.fullmatch(r"([\w.-]+)>=([\d.]+)", requirement)
        if not bound:
            sys.exit(f"Write {requirement} in pyproject.toml as NAME>=VERSION, so that its bound can be tested.")
        versions[bound[1]] = bound[2]
    return versions


def main() -> None:
    pinned = dict(re.findall(r"^(\S+)==(\S+)$", (ROOT / "constraints.txt").read_text(encoding="utf-8"), re.MULTILINE))
    for name, version in lowest(sys.argv[1].split(",")).items():
        print(f"{name}=={pinned[name] if name in NOT_LOWERED else version}")


if __name__ == "__main__":
    main()
