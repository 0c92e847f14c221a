"""The input form of each family of sequence-to-sequence model. They translate, but follow no instructions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from roundtrip.models.failures import CallError
from roundtrip.models.messages import Translation
from similarity.languages import find_language, language_name, script_of

# A tokenizer's own code for each language, by how the tokenizer's name begins.
_CODES = {
    "Nllb": r"([a-z]{3}_[A-Z][a-z]{3})",
    "MBart50": r"([a-z]{2}_[A-Z]{2})",
    "M2M100": r"__([a-z]{2,3})__",
}
# Codes for the usual form of a language that Unicode's data does not tie to it, or that a model spells its own way.
_SAME_LANGUAGE = {"nb": "no", "pbt": "ps", "quy": "qu", "ns": "nso"}


@dataclass(frozen=True)
class Form:
    """How one translation is put to a model."""

    prefix: str = ""
    source_code: str | None = None
    """For the tokenizer."""
    first_token: str | None = None
    """The reply is forced to begin with it."""


class Translator:
    def __init__(self, config: Any, tokenizer: Any) -> None:
        self._config, self._tokenizer = config, tokenizer
        kind = type(tokenizer).__name__
        pattern = next((pattern for name, pattern in _CODES.items() if kind.startswith(name)), None)
        tokens = [*tokenizer.all_special_tokens, *getattr(tokenizer, "lang_code_to_token", {}).values()]
        self._tokens = {found[1]: token for token in tokens if pattern and (found := re.fullmatch(pattern, token))}
        self._is_marian = config.model_type == "marian"
        self.only_translates = self._is_marian or bool(self._tokens)

    def form(self, asked: Translation) -> Form:
        """Raises CallError for languages that the model is known to lack."""
        if self._is_marian:
            return self._marian(asked)
        if self._tokens:
            source, target = (_code_for(name, self._tokens) for name in (asked.source, asked.target))
            return Form(source_code=source, first_token=self._tokens[target])
        # The wording that T5 and its kin were trained on; they would translate a longer instruction too.
        is_first_t5 = self._config.model_type == "t5" and self._config.feed_forward_proj == "relu"
        return Form(f"{'translate' if is_first_t5 else 'Translate'} {asked.source} to {asked.target}: ")

    def _marian(self, asked: Translation) -> Form:
        """A Marian model has one direction. Given another, it would answer with nonsense and not an error."""
        sides = (self._tokenizer.source_lang, asked.source), (self._tokenizer.target_lang, asked.target)
        for own, name in sides:
            # A longer code may stand for a whole family.
            if own and len(_plain(own)) == 2 and find_language(own) and _plain(own) != _plain(name):
                raise CallError(
                    f"The model translates {sides[0][0]} to {sides[1][0]}, not {asked.source} to {asked.target}. "
                    "Match it with --language and --pivot, and name the model for the way back with --inverse-model."
                )
        targets = [token[2:-2] for token in self._tokenizer.supported_language_codes]
        return Form(f">>{_code_for(asked.target, targets)}<< " if targets else "")


def _plain(typed: str) -> str:
    language = find_language(typed)
    code = language.code if language else typed.partition("_")[0].lower()
    return _SAME_LANGUAGE.get(code, code)


def _variety(typed: str) -> str | None:
    """Unicode gives Twi the code of Akan, and Dari that of Persian, yet a model may have a code for each."""
    return name if (name := language_name(typed)) in ("Twi", "Dari") else None


def _code_for(name: str, codes: Iterable[str]) -> str:
    """The model's code for a language, in the script that was named or else the usual one."""
    matching = sorted((code for code in codes if _plain(code) == _plain(name)), key=len)
    matching = [code for code in matching if _variety(code) == _variety(name)] or matching
    language = find_language(name)
    script = language and script_of(language)
    if exact := [code for code in matching if code.lower() == name.lower()]:
        return exact[0]
    if in_script := [code for code in matching if script and code.endswith(script)]:
        return in_script[0]
    named_script = language is not None and language.script not in (None, "Hans")
    if matching and not named_script:
        return matching[0]
    raise CallError(f"The model has no code for {name}. Choose another language, or give the model's own code for it.")
