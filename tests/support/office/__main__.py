"""A faithful agent, for --command."""

import sys
from pathlib import Path

from tests.support.office import function_for, module_of

[file] = (path.name for path in Path().glob("*.???x"))
getattr(module_of(file), function_for(sys.stdin.read(), file))(file)
