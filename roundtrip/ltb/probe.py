"""Translating items and judging the translations."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from roundtrip.calls.replies import read_reply
from roundtrip.calls.session import Session, for_each, together
from roundtrip.calls.usage import Usage
from roundtrip.editors.rewrite import translation_request
from roundtrip.judge.asking import digest
from roundtrip.judge.panel import Panel
from roundtrip.judge.verdicts import case_usage, judge_case
from roundtrip.ltb import results
from roundtrip.ltb.items import Item, Translation
from roundtrip.models.chat_format import media_type
from roundtrip.models.failures import CallError
from roundtrip.models.messages import Message, Request, estimate_tokens
from roundtrip.models.spec import ModelSpec
from roundtrip.store.database import Store
from roundtrip.tasks.contract import PlannedCalls
from similarity.wording import counted

# A server cannot be asked what it takes, so its refusal is known by its words.
_NO_MEDIA = re.compile(r"HTTP 4\d\d.*(?<![a-z])(image|audio|video|multi.?modal|vision|media)", re.IGNORECASE)


class Prober:
    """Stores each translation as it arrives, and again with its verdicts."""

    def __init__(self, session: Session, judge: Panel | None) -> None:
        self._session, self._judge = session, judge
        self._errors: dict[str, list[str]] = {}
        self._counts: Counter[str | tuple[str, str]] = Counter()
        """By what follows the count, or by its singular and its plural."""

    async def probe(self, items: Sequence[Item], systems: Sequence[ModelSpec]) -> None:
        """Each system has its own items in flight, so a slow one holds up no other."""
        for spec in systems:
            self._session.observer.begin(spec.model, len(items))
        at_once = self._session.controls.concurrency
        await together(*(for_each(items, partial(self._probe, spec), at_once) for spec in systems))

    async def judge_all(self, task: str, work: Sequence[tuple[Item, Translation]]) -> None:
        async def judge(each: tuple[Item, Translation]) -> None:
            item, translation = each
            if not is_settled(self._session.store, translation):
                results.put_translation(self._session.store, translation)
                await self._judged(item, translation)
            self._session.observer.advance(task)

        self._session.observer.begin(task, len(work))
        await for_each(work, judge, self._session.controls.concurrency)

    def finish(self) -> None:
        """Report what was skipped or left undone, and why."""
        session = self._session
        for what, count in self._counts.items():
            session.observer.note(f"{count:,} {what}" if isinstance(what, str) else counted(count, *what))
        for what, errors in self._errors.items():
            unexplained = next((error for error in errors if error not in session.caller.stops), "")
            session.problems.append(f"{what}: {len(errors):,} left. {unexplained}".strip())

    @property
    def has_failed(self) -> bool:
        return bool(self._errors)

    def failed(self, what: str, error: CallError) -> None:
        self._errors.setdefault(what, []).append(str(error))

    async def _probe(self, spec: ModelSpec, item: Item) -> None:
        store = self._session.store
        translation = results.get_translation(store, Translation(item.key, spec.model, None))
        if translation is None or translation.skipped:
            try:
                translation = await self._translate(spec, item)
            except CallError as error:
                self.failed(f"Translating with {spec.model}", error)
                return
            results.put_translation(store, translation)
        if translation.skipped:
            self._counts[f"skipped for {spec.model}: {translation.skipped}."] += 1
        elif not translation.verdicts:
            await self._judged(item, translation)
        self._session.observer.advance(spec.model)

    async def _translate(self, spec: ModelSpec, item: Item) -> Translation:
        caller, request = self._session.caller, item_request(item)
        translation = Translation(item.key, spec.model, None, provider=spec.model.rpartition("/")[0] or None)
        if reason := self._cannot_take(spec, item, request):
            return replace(translation, skipped=reason)
        place = ("translate", spec.model, item.key, digest([spec.identity, request.messages[0].text, item.media]))
        try:
            reply = (await caller.ask(spec, request, place)).reply
        except CallError as error:
            if item.media and type(error) is CallError and _NO_MEDIA.match(str(error)):
                return replace(translation, skipped=f"it takes no {media_type(item.media)}")
            raise
        self._session.store.entries.put("system", spec.model, spec.identity)
        # A right translation may itself be an apology, as the reference then shows.
        like = item.reference if item.languages[1].startswith("English") else item.source
        # Instructions may ask for a note or for another shape.
        said = read_reply(reply, "text" if item.instructions else "translation", item.source, like)
        if said.surplus:
            wordy = f"of {spec.model} held more than the translation."
            self._counts[f"reply {wordy}", f"replies {wordy}"] += 1
        finish = "refused" if said.outcome == "refused" else reply.finish
        if finish != "stop":
            self._counts[
                f"reply of {spec.model} was {finish}, and is judged as it stands.",
                f"replies of {spec.model} were {finish}, and are judged as they stand.",
            ] += 1
        return replace(translation, text=said.text, finish=finish)

    def _cannot_take(self, spec: ModelSpec, item: Item, request: Request) -> str | None:
        model = self._session.caller.model(spec)
        if item.media and not model.accepts(media_type(item.media)):
            return f"it takes no {media_type(item.media)}"
        if item.instructions and item.instructions not in model.adapt(request).messages[-1].text:
            return "it takes no instructions"
        return self._judge_cannot_take(item)

    def _judge_cannot_take(self, item: Item) -> str | None:
        if item.media and self._judge:
            kind = media_type(item.media)
            if not all(self._session.caller.model(spec).accepts(kind) for spec in self._judge.models):
                return f"the judge takes no {kind}"
        return None

    async def _judged(self, item: Item, translation: Translation) -> None:
        store, judge = self._session.store, self._judge
        if reason := self._judge_cannot_take(item):
            self._counts[f"left unjudged: {reason}."] += 1
            return
        case = item.case(translation.text or "")
        if translation.role == "reference":  # shown to itself as an acceptable rendering, it could hardly fail
            case = replace(case, reference=None)
        try:
            found = await judge_case(self._session.caller, judge, item.rules, case)
        except CallError as error:
            if item.media and type(error) is CallError and _NO_MEDIA.match(str(error)):
                self._counts[f"left unjudged: the judge takes no {media_type(item.media)}."] += 1
            else:
                self.failed("Judging", error)
            return
        if judge and any(verdict.votes for verdict in found):
            store.entries.put("setting", "judge", judge.identity)
        if unjudged := sum(verdict.passed is None for verdict in found):
            why = "unjudged: replies were unreadable, or votes tied."
            self._counts[f"verdict is {why}", f"verdicts are {why}"] += unjudged
        judged = replace(
            translation,
            verdicts=[verdict.passed for verdict in found],
            reasons=[verdict.reason for verdict in found],
            votes=[verdict.votes for verdict in found] if any(len(each.votes) > 1 for each in found) else (),
            judge=judge.name if judge and any(verdict.votes for verdict in found) else None,
        )
        results.put_translation(store, judged)


def is_settled(store: Store | None, translation: Translation) -> bool:
    stored = store and results.get_translation(store, translation)
    return bool(stored and stored.verdicts and stored.text == translation.text)


def item_request(item: Item) -> Request:
    source, target = item.languages
    request = translation_request(item.source, source, target)
    if not item.instructions and not item.media:
        return request
    parts = list(request.messages[0].parts)
    if not item.source.strip():
        parts = [f"Translate the attachment from {source} to {target}. Reply with the translation and nothing else."]
    elif item.media:
        parts.insert(0, "The attachment is context for the text.\n\n")
    if item.instructions:
        parts.insert(0, f"Follow these instructions as you translate: {item.instructions}\n\n")
    return replace(request, messages=(Message("user", tuple(parts), (item.media,) if item.media else ()),))


def probe_usage(
    store: Store | None, items: Sequence[Item], systems: Sequence[ModelSpec], judge: Panel | None
) -> Iterator[PlannedCalls]:
    """What is still to be paid for, if no two translations are the same."""
    for spec in systems:
        yield spec.model, spec, Usage()
        for item in items:
            stored = results.get_translation(store, Translation(item.key, spec.model, None)) if store else None
            if stored is None or stored.skipped:
                yield spec.model, spec, Usage(1, item_request(item).estimated_tokens, estimate_tokens(item.source))
                yield from judging_usage([(item, item.source or "?")], judge)
            elif not stored.verdicts:
                yield from judging_usage([(item, stored.text or "")], judge)


def judging_usage(texts: Iterable[tuple[Item, str]], judge: Panel | None) -> Iterator[PlannedCalls]:
    for item, text in texts:
        yield from (("judge", spec, usage) for spec, usage in case_usage(judge, item.rules, item.case(text)))
