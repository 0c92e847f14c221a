"""Reading LilyPond's music in order, since each note depends on those before it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from similarity import Record
from similarity.domains._errors import never_closed
from similarity.domains.code import _tokens
from similarity.domains.code._pitches import DEFAULT_LANGUAGE, LANGUAGES, Octaves, octaves, step_of
from similarity.domains.code._tokens import Token


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


_MARKS = _commands(
    "< > ! ( ) ppp pp p mp mf f ff fff fp sf sfz sp rfz cresc decresc dim fermata trill prall mordent turn accent "
    "staccato staccatissimo tenuto marcato portato upbow downbow arpeggio glissando rest sustainOn sustainOff"
) | set("~()[]")
_LONG_DURATIONS = _commands("breve longa")
_MODES = {
    **dict.fromkeys(_commands("lyricmode addlyrics lyricsto lyrics"), "lyrics"),
    **dict.fromkeys(_commands("header paper layout midi with"), "settings"),
    **dict.fromkeys(_commands("drummode drums"), "drums"),
    **dict.fromkeys(_commands("figuremode figures"), "lyrics"),
}
_PITCH_ARGUMENTS = {"\\key": 1, "\\transpose": 2, "\\transposition": 1, "\\octaveCheck": 1}
_NAME_AN_ARGUMENT = _commands("set override new context change tempo")
_ABSOLUTE_INSIDE = _commands("transpose chordmode chords")
_CHANGE_THE_NOTES = _commands("tuplet times transpose grace acciaccatura appoggiatura scaleDurations")
_TOP_LEVEL = _commands("score book bookpart header paper version include language")
_LIGHT = 0.25  # for brackets and bar checks, which are many and say little
_END = Token("", "", 0, 0, 0)


def music_records(tokens: Sequence[Token]) -> list[Record]:
    score = _Score()
    _Reader(score, tokens, _Place(), top=True).read()
    return score.records


@dataclass
class _Place:
    """What governs the music inside one pair of brackets."""

    voice: str = "score"
    mode: str = "music"
    within: tuple[str, ...] = ()
    octaves: Octaves = field(default_factory=Octaves)

    def copy(self) -> "_Place":
        return _Place(self.voice, self.mode, self.within, self.octaves)


@dataclass
class _Score:
    """What LilyPond carries from one note to the next through the whole file."""

    records: list[Record] = field(default_factory=list)
    language: str = DEFAULT_LANGUAGE
    duration: str = "4"
    pitch: object = None


class _Reader:
    """Reads what is inside one pair of brackets."""

    def __init__(self, score: _Score, tokens: Sequence[Token], place: _Place, top: bool = False) -> None:
        self.score, self.place, self.top = score, place, top
        # The two empty tokens let it look ahead without testing for the end.
        self.tokens, self.length = [*tokens, _END, _END], len(tokens)
        self.at = 0
        self.inner = place.copy()  # commands build up the place of the next group
        self.after_with: _Place | None = None

    def read(self) -> None:
        while self.at < self.length:
            token = self.tokens[self.at]
            if self._is_assignment():
                self._assignment()
            elif token.text in ("{", "<<"):
                self._group()
            elif token.kind == "command":
                self._command()
            elif token.kind == "scheme":
                self._add("scheme", {"code": self._take()}, token, 1 + len(token.text) // 100)
            elif token.text == "|":
                self._add("bar check", {"sign": self._take()}, token, _LIGHT)
            elif self.place.mode == "lyrics":
                self._add("syllable", {"text": self._unspaced().removeprefix('"').removesuffix('"')}, token)
            elif token.text == "<" or token.kind == "number" or self._is_note():
                self._note()
            elif self._is_mark():
                self._add("mark", {"marks": self._marks()}, token)
            else:
                self.score.records.append(Record.opaque(self._unspaced(), token.line))

    def _add(self, kind: str, fields: dict[str, object], token: Token, weight: float = 1) -> None:
        voice, within = self.place.voice, self.place.within
        fields["in"] = " ".join((voice, *within)) if within else voice
        self.score.records.append(Record(kind, fields, None, weight, token.line, sequence=voice))

    def _peek(self) -> str:
        return self.tokens[self.at].text

    def _kind(self) -> str:
        return self.tokens[self.at].kind

    def _take(self) -> str:
        self.at += 1
        return _tokens.spelling(self.tokens[self.at - 1])

    def _octave_marks(self) -> str:
        return self._take() if self._peek()[:1] in ("'", ",") else ""

    def _unspaced(self) -> str:
        """A token, and the words, numbers and punctuation that follow it without a space."""
        parts = [self._take()]
        while (
            self._kind() in ("word", "number", "symbol") and self.tokens[self.at].start == self.tokens[self.at - 1].end
        ):
            if self._peek() in _MARKS or self._peek() == "|":
                break
            parts.append(self._take())
        return "".join(parts)

    def _is_assignment(self) -> bool:
        is_named = self.tokens[self.at + 1].text == "=" and self._kind() == "word"
        return is_named and (self.top or self.place.mode == "settings")

    def _is_note(self) -> bool:
        token, mode = self.tokens[self.at], self.place.mode
        if token.kind != "word" or mode == "settings":
            return False
        return mode == "drums" or token.text in ("r", "R", "s", "q") or self._step() is not None

    def _is_mark(self) -> bool:
        token = self.tokens[self.at]
        return token.text in _MARKS or (token.kind == "symbol" and token.text[0] in "-^_:/")

    def _step(self) -> int | None:
        return step_of(self.tokens[self.at].text, self.score.language)

    def _enter_voice(self, voice: str) -> None:
        self.place = _Place(voice)
        self.inner = self.place.copy()

    def _assignment(self) -> None:
        token = self.tokens[self.at]
        self.at += 2
        if self._peek() == "\\markup":
            value = self._markup()
        elif self._kind() in ("string", "scheme", "number", "word", "symbol"):
            value = self._unspaced()
        else:
            value = "music"
        owner = self.place.within[-1:]
        self.score.records.append(Record("setting", {token.text: value}, (*owner, token.text), line=token.line))
        if self.top:
            self._enter_voice(token.text if value == "music" else "score")

    def _markup(self) -> str:
        start = self.at
        self.at += 1
        while self._kind() in ("command", "scheme") and self._peek() not in _TOP_LEVEL:
            self.at += 1
        if self._kind() in ("group", "string", "word") and not self._is_assignment():
            self.at += 1
        return _tokens.spell(self.tokens[start : self.at])

    def _group(self) -> None:
        token = self.tokens[self.at]
        self.at += 1
        self._add("opening", {"bracket": token.text}, token, _LIGHT)
        _Reader(self.score, token.items, self.inner).read()
        if token.closer:
            self._add("closing", {"bracket": token.closer}, token, _LIGHT)
        if self.after_with:
            self.inner, self.after_with = self.after_with, None
        elif self.top:
            self._enter_voice("score")
        else:
            self.inner = self.place.copy()

    def _command(self) -> None:
        token = self.tokens[self.at]
        name = token.text
        if self.top and name in _TOP_LEVEL:
            self._enter_voice("score" if name in ("\\score", "\\book", "\\bookpart") else name)
        if name == "\\markup":
            self._add("markup", {"text": self._markup()}, token)
            return
        self.at += 1
        if name in ("\\relative", "\\fixed", "\\absolute"):
            step = self._step()
            # With no pitch given, the first note is read as absolute, which is the same as starting from f.
            height = 3 if step is None else step
            if step is not None:
                self.at += 1
                height += 7 * octaves(self._octave_marks())
            self.inner.octaves = Octaves(name == "\\relative", height)
            return
        arguments = self._arguments(name)
        self._add("command", {"name": name, "arguments": arguments}, token)
        if name in ("\\language", "\\include") and (language := arguments.strip('"').removesuffix(".ly")) in LANGUAGES:
            self.score.language = language
        if name == "\\with":
            self.after_with = self.inner.copy()
        if name in _ABSOLUTE_INSIDE:
            self.inner.octaves = Octaves()
        self.inner.mode = _MODES.get(name, self.inner.mode)
        if name in _CHANGE_THE_NOTES or _MODES.get(name) == "settings":
            self.inner.within = (*self.place.within, f"{name} {arguments}".strip())

    def _arguments(self, name: str) -> str:
        parts = [self._take() + self._octave_marks() for _ in range(_PITCH_ARGUMENTS.get(name, 0)) if self._kind()]
        if name == "\\key" and self._kind() == "command":
            parts.append(self._take())
        if name in _NAME_AN_ARGUMENT:
            while self._kind() in ("word", "string", "scheme", "number") and (not parts or not self._is_note()):
                parts.append(self._take())
                if self._peek() == "=":
                    parts += [self._take(), self._markup() if self._peek() == "\\markup" else self._value()]
                    break
            return " ".join(parts)
        while self._kind() in ("string", "scheme", "number", "word") and not self._is_note():
            if self._is_assignment() or (self.place.mode == "lyrics" and self._kind() != "scheme"):
                break
            parts.append(self._value())
            if name in _TOP_LEVEL:
                break
        return " ".join(parts)

    def _value(self) -> str:
        """A word means the same in quotes."""
        text = self._take()
        return text[1:-1] if text[0:1] == text[-1:] == '"' and text[1:-1].isalpha() else text

    def _note(self) -> None:
        token = self.tokens[self.at]
        if token.text == "<":
            self.at += 1
            self.score.pitch = _Reader(self.score, token.items, self.place)._chord()
            if not token.closer:
                self.score.records.append(never_closed("a chord", token.line))
        elif token.kind == "word":
            self.score.pitch = self._pitch()
        if self._kind() == "number" or self._peek() in _LONG_DURATIONS:
            self.score.duration = self._take()
        fields = {"pitch": self.score.pitch, "duration": self.score.duration}
        if marks := self._marks():
            fields["marks"] = marks
        self._add("note", fields, token)
        if self.inner.within != self.place.within:  # a command such as \grace took this one note
            self.inner.within = self.place.within

    def _pitch(self) -> str:
        step, name = self._step(), self._take()
        if step is None:
            return name
        pitch = self.place.octaves.pitch(name, step, self._octave_marks())
        return pitch + (self._take() if self._peek() in ("!", "?") else "")

    def _chord(self) -> str:
        """Each note is placed from the one before it, and what follows the chord from its first."""
        notes: list[str] = []
        first = None
        while self.at < self.length:
            if not self._is_note():
                notes.append(self._take())
                continue
            notes.append(self._pitch() + "".join(self._marks()))
            first = self.place.octaves.height if first is None else first
        if first is not None:
            self.place.octaves.height = first
        return f"<{' '.join(sorted(notes))}>"

    def _marks(self) -> list[str]:
        """Ties, slurs, beams, dynamics, articulations and text, whose order says nothing."""
        marks = []
        while self._is_mark():
            if self._peek() in (":", "/"):
                marks.append(self._unspaced())
                continue
            mark = self._take()
            if mark in ("-", "^", "_") and self._kind():
                mark = mark.strip("-") + (self._markup() if self._peek() == "\\markup" else self._take())
            marks.append(mark)
        return sorted(marks)
