"""The stock Office edits, carried out for real with python-docx, openpyxl and python-pptx.

Each edit has a function of its name, and another with "undo_" before it that sees only the files in the current folder.
A forward function takes `some`, which chooses the places to do. The modules import nothing of this project, so that
their source can also run in the sandbox.
"""

import io
import math
import sys
from contextlib import chdir
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import openpyxl
import pptx

from roundtrip.library import bundled
from roundtrip.library.seeds import stock_edits

AGENT = f"PYTHONPATH='{Path(__file__).parents[3]}' '{sys.executable}' -m {__name__}"
MODULES = {"docx": "word", "xlsx": "excel", "pptx": "powerpoint"}
OPENERS = {"docx": docx.Document, "xlsx": partial(openpyxl.load_workbook, rich_text=True), "pptx": pptx.Presentation}
SEEDS = {domain: next(bundled.SEEDS.glob(f"{domain}/*/*.{domain}")) for domain in MODULES}


def a_third(places):
    places = list(places)
    return places[: math.ceil(len(places) / 3)]


def module_of(file):
    return import_module(f"{__name__}.{MODULES[Path(file).suffix[1:]]}")


def function_for(instruction, file):
    """The name of the function that carries out a stock instruction."""
    for edit in stock_edits(Path(file).suffix[1:]):
        fitted = edit.fitted_to([file])
        for prefix, wording in (("", fitted.forward), ("undo_", fitted.inverse)):
            if wording in instruction:
                return prefix + edit.name.replace("-", "_")
    raise LookupError(instruction)


def carried_out(instruction, files, **options):
    """The files after a step."""
    [file] = (name for name in files if Path(name).suffix[1:] in MODULES)
    with TemporaryDirectory() as folder, chdir(folder):
        for name, content in files.items():
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        getattr(module_of(file), function_for(instruction, file))(file, **options)
        return {path.name: path.read_bytes() if path.name == file else path.read_text() for path in Path().iterdir()}


def saved(domain, data, change=lambda opened: None):
    """A file as its library writes it, after any `change`."""
    opened = OPENERS[domain](io.BytesIO(data))
    change(opened)
    opened.save(buffer := io.BytesIO())
    return buffer.getvalue()
