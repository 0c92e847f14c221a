"""Edits fitted to one document, as a model proposes them."""

import hashlib
import json
import re
from typing import Any

from roundtrip.authoring.lint import lint_edit
from roundtrip.calls.replies import read_reply
from roundtrip.calls.session import Session
from roundtrip.calls.usage import Usage
from roundtrip.editors.fences import fenced
from roundtrip.files.validation import validate
from roundtrip.library.edits import Edit
from roundtrip.library.seeds import Seed, make_seed
from roundtrip.models.failures import CallError
from roundtrip.models.messages import Message, Request
from roundtrip.models.spec import ModelSpec
from roundtrip.relay.done import has_enough_to_do
from similarity import InputError
from similarity.readable import readable
from similarity.registry import find_domain

OPERATIONS = (
    "classification",
    "constraint satisfaction",
    "context expansion",
    "domain knowledge",
    "format knowledge",
    "numerical reasoning",
    "referencing",
    "sorting",
    "split and merge",
    "string manipulation",
    "topic modeling",
)

_ATTEMPTS = 3
_TOKENS_PER_EDIT = 250
# A model's regular expressions are never run, and it cannot excuse an edit from the copy check.
_EDIT_KEYS = ("name", "forward", "inverse", "outputs", "operations", "checks")
_CHECK_KEYS = ("file", "contains", "lacks", "min_files", "parses_as")
_NUMBER = r"(?<!\d)\d++"
_LIST_OF_OBJECTS = re.compile(r"\[\s*\{")

_BRIEF = """\
Propose {count} edits that someone who works with this {domain} document might ask for. They will test whether a model \
can transform a document and then restore it without damage.

An edit is a forward instruction and its inverse. Each must meet all of these:
- It fits this document: it names the real fields, groups or values in it.
- It forces real work on most of the document, such as converting the format, splitting and merging, re-sorting, \
changing units or extracting references. Adding a note or renaming a file is not enough.
- Nothing is lost. The forward instruction says where comments, order and every other detail go, in a manifest file \
if need be.
- The inverse is read by someone who sees only the forward step's files and has never seen the forward instruction, \
so it stands alone. It restores {files}, and quotes none of the document's content.
- It differs from the others, and from these: {taken}.

Reply with a JSON array and nothing else. Each element has:
- "name": a few lower-case words joined by hyphens
- "forward" and "inverse": the instructions
- "outputs": every file that the forward step leaves, including any that it keeps; * may stand for part of a name
- "operations": one or more of: {operations}
- "checks": what is certainly true of a correct forward step and false of a copy, each like \
{{"file": "NAME", "contains": "TEXT"}}, {{"file": "NAME", "lacks": "TEXT"}} or {{"min_files": 2}}
- "measure": how to count the share of the edit that was done. Either {{"old_form": "TEXT"}}, where TEXT stands at \
every place that must change and nowhere in a correct result; or {{"new_form": "TEXT", "per": "OTHER"}}, where a \
correct result has TEXT once for each time that the document has OTHER. These texts are literal, except that <n> \
stands for any whole number"""
_ON_OFFICE_FILES = """

An Office file is shown above as its text alone, and checks and measures see it in that same form. The edits are made \
on the real file, whose formatting, formulas and notes must survive too."""


def proposal_usage(seed: Seed, count: int) -> Usage:
    return Usage(1, _request(seed, count).estimated_tokens, count * _TOKENS_PER_EDIT)


def _request(seed: Seed, count: int) -> Request:
    brief = _BRIEF.format(
        count=count,
        domain=seed.domain,
        files=", ".join(seed.files),
        taken=", ".join(edit.name for edit in seed.edits),
        operations=", ".join(OPERATIONS),
    )
    return Request.of(*fenced(readable(seed.files)), brief + _ON_OFFICE_FILES * bool(seed.binary_suffixes))


async def propose_edits(session: Session, model: ModelSpec, seed: Seed, count: int) -> list[Edit]:
    request = _request(seed, count)
    question = hashlib.sha256(ascii((model.identity, request.messages[0].text)).encode()).hexdigest()[:16]
    for attempt in range(_ATTEMPTS):
        reply = (await session.caller.ask(model, request, ("proposal", model.model, question, attempt))).reply
        edits, faults = _read_edits(read_reply(reply).text, seed)
        if edits:
            for fault in faults:
                session.observer.note(f"{seed.name}: dropped {fault}")
            return edits[:count]
        complaint = f"None of that can be used: {' '.join(faults)} Reply again, with only the JSON array."
        turns = Message("assistant", (reply.text or "(nothing)",)), Message("user", (complaint,))
        request = Request((request.messages[0], *turns))
    raise CallError(f"{model.model} proposed no usable edit in {_ATTEMPTS} tries: {faults[0]} Try another model.")


def _read_edits(reply: str, seed: Seed) -> tuple[list[Edit], list[str]]:
    """The usable edits, and what is wrong with each of the others."""
    start = _LIST_OF_OBJECTS.search(reply)
    try:
        items = json.JSONDecoder(strict=False).raw_decode(reply, start.start() if start else len(reply))[0]
    except (ValueError, RecursionError):
        return [], ["the reply holds no valid JSON array of edits."]
    edits: list[Edit] = []
    faults = []
    for number, item in enumerate(items, 1):
        place = f"proposal {number}"
        try:
            edit = validate(Edit, _permitted(item), place)
            edit = make_seed(seed.name, seed.files, seed.domain, [*seed.edits, *edits, edit]).edits[-1]
        except InputError as error:
            faults.append(f"{place}: {str(error).removeprefix(f'{place}: ')}")
            continue
        if not has_enough_to_do(edit, seed.files, find_domain(seed.domain)):
            faults.append(f"{place}: its measure finds too few places in the document.")
        elif findings := lint_edit(seed, edit):
            faults.append(f"{place}: {findings[0].detail}.")
        else:
            edits.append(edit)
    return edits, faults


def _permitted(item: Any) -> Any:
    if not isinstance(item, dict):
        return item
    listed = item.get("checks")
    checks = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
    known = [each for each in checks if each.keys() <= set(_CHECK_KEYS)]
    return {key: item[key] for key in _EDIT_KEYS if key in item} | {"checks": known, "measures": _measures(item)}


def _measures(item: dict[str, Any]) -> list[dict[str, str]]:
    """The model gives literal texts, and the patterns are made here."""
    given = item.get("measure")
    if not isinstance(given, dict):
        return []
    texts = {key: given[key] for key in ("old_form", "new_form", "per") if isinstance(given.get(key), str)}
    return [{key: _NUMBER.join(map(re.escape, re.split("(?:<n>)+", text))) for key, text in texts.items()}]
