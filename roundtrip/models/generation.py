"""Generating a batch with transformers. Each process loads a model once."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from roundtrip.models.failures import CallError, ContextOverflow
from roundtrip.models.messages import Reply, Request
from roundtrip.models.spec import ModelSpec
from roundtrip.models.translators import Form, Translator
from similarity import InputError
from similarity.documents import encodable
from similarity.errors import needs_extra
from similarity.metrics.registry import unloadable

_DEFAULT_CONTEXT = 2048
_UNSTATED_LENGTH = 10**9  # a tokenizer that states no limit reports a huge one
# Padded tokens in a batch, which bounds its memory.
_MOST_BATCH_TOKENS = 16_384

_RUN_REMOTE_CODE = {"trust_remote_code", "custom_generate"}

_running: set[threading.Event] = set()


@dataclass(frozen=True)
class _Loaded:
    model: Any
    tokenizer: Any
    context: int
    translator: Translator | None

    @property
    def sequence_to_sequence(self) -> bool:
        return bool(self.model.config.is_encoder_decoder)


def _transformers() -> Any:
    with needs_extra("local", "An hf/ model"):
        import torch  # noqa: F401
        import transformers
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()  # it would tear the run's own
    return transformers


def find_translator(spec: ModelSpec) -> Translator | None:
    """None for a chat model. This also proves that the model exists, before anything is paid for."""
    if refused := _RUN_REMOTE_CODE & spec.params.keys():
        raise InputError(f"{spec.model}: remove '{refused.pop()}' from params. Code from a model is never run.")
    try:
        config, tokenizer = _config_and_tokenizer(spec.name)
    except (OSError, ValueError, TypeError, ImportError) as error:
        if "trust_remote_code" in str(error):
            raise InputError(f"{spec.model} needs its own code, which is never run. Serve it instead.") from None
        raise unloadable(spec.model, error) from None
    return Translator(config, tokenizer) if config.is_encoder_decoder else None


@cache
def _config_and_tokenizer(name: str) -> tuple[Any, Any]:
    transformers = _transformers()
    config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    return config, transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)


def best_device() -> str:
    import torch

    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


@cache
def _load(name: str) -> _Loaded:
    transformers, device = _transformers(), best_device()
    config, tokenizer = _config_and_tokenizer(name)
    family = transformers.AutoModelForSeq2SeqLM if config.is_encoder_decoder else transformers.AutoModelForCausalLM
    # Half precision is slow on most CPUs.
    precision = "float32" if device == "cpu" else "auto"
    model = family.from_pretrained(name, dtype=precision, trust_remote_code=False).to(device).eval()
    tokenizer.padding_side = "right" if config.is_encoder_decoder else "left"
    if tokenizer.pad_token is None:
        tokenizer.pad_token = tokenizer.eos_token
    stated = tokenizer.model_max_length if tokenizer.model_max_length < _UNSTATED_LENGTH else _DEFAULT_CONTEXT
    context = getattr(config.get_text_config(), "max_position_embeddings", None) or stated
    return _Loaded(model, tokenizer, context, Translator(config, tokenizer) if config.is_encoder_decoder else None)


def generate(spec: ModelSpec, requests: Sequence[Request]) -> list[Reply | CallError]:
    loaded = _load(spec.name)
    forms = [
        loaded.translator.form(request.translation) if loaded.translator and request.translation else Form()
        for request in requests
    ]
    prompts = [_encode(loaded, request, form) for request, form in zip(requests, forms, strict=True)]
    first_tokens = [form.first_token or "" for form in forms]
    outcomes: dict[int, Reply | CallError] = {}
    batches: list[list[int]] = []
    for index in sorted(range(len(prompts)), key=lambda index: (first_tokens[index], -len(prompts[index]))):
        length = len(prompts[index])
        if length >= loaded.context:
            outcomes[index] = ContextOverflow(f"The prompt has {length} tokens, and the model takes {loaded.context}.")
        elif (
            batches
            and first_tokens[batches[-1][0]] == first_tokens[index]
            and _fits(loaded, spec, [prompts[member] for member in (*batches[-1], index)])
        ):
            batches[-1].append(index)
        else:
            batches.append([index])
    for batch in batches:
        replies = _generate_batch(loaded, spec, [prompts[index] for index in batch], first_tokens[batch[0]])
        outcomes.update(zip(batch, replies, strict=True))
    return [outcomes[index] for index in range(len(prompts))]


def _encode(loaded: _Loaded, request: Request, form: Form) -> list[int]:
    if form.source_code:
        loaded.tokenizer.src_lang = form.source_code
    if loaded.tokenizer.chat_template and not loaded.sequence_to_sequence:
        messages = [{"role": message.role, "content": encodable(message.text)} for message in request.messages]
        text = loaded.tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
        return list(loaded.tokenizer(text, add_special_tokens=False).input_ids)
    return list(loaded.tokenizer("\n\n".join(encodable(message.text) for message in request.messages)).input_ids)


def _cap(loaded: _Loaded, spec: ModelSpec, prompt: list[int]) -> int:
    room = loaded.context - (1 if loaded.sequence_to_sequence else len(prompt))
    return min(spec.max_tokens or room, room)


def _fits(loaded: _Loaded, spec: ModelSpec, prompts: list[list[int]]) -> bool:
    """Prompts come longest first. The longest sets the batch's cap, which must not cost the shortest much."""
    longest, shortest = prompts[0], prompts[-1]
    small_enough = len(longest) * len(prompts) <= _MOST_BATCH_TOKENS
    return small_enough and _cap(loaded, spec, longest) >= 0.95 * _cap(loaded, spec, shortest)


def _generate_batch(loaded: _Loaded, spec: ModelSpec, prompts: list[list[int]], first_token: str) -> list[Reply]:
    import torch

    inputs = loaded.tokenizer.pad({"input_ids": prompts}, return_tensors="pt").to(loaded.model.device)
    cap = _cap(loaded, spec, prompts[0])
    sampling = {"do_sample": True, "temperature": spec.temperature} if spec.temperature else {"do_sample": False}
    forced = {"forced_bos_token_id": loaded.tokenizer.convert_tokens_to_ids(first_token)} if first_token else {}
    abandoned = threading.Event()

    def stop_if_abandoned(tokens: Any, *_: object, **__: object) -> Any:
        if abandoned.is_set():
            raise InterruptedError  # and not a stop, which would pass for a finished reply
        return torch.zeros(len(tokens), dtype=torch.bool, device=tokens.device)

    _running.add(abandoned)
    try:
        with torch.inference_mode():
            output = loaded.model.generate(
                **inputs,
                **{**sampling, **spec.params, **forced},
                max_new_tokens=cap,
                pad_token_id=loaded.tokenizer.pad_token_id,
                stopping_criteria=[stop_if_abandoned],
            )
    finally:
        _running.discard(abandoned)
    generated = output[:, 1 if loaded.sequence_to_sequence else inputs.input_ids.shape[1] :].tolist()
    pairs = zip(prompts, generated, strict=True)
    return [_reply(loaded, tokens, len(prompt), cap, len(forced)) for prompt, tokens in pairs]


def _reply(loaded: _Loaded, tokens: list[int], prompt_length: int, cap: int, forced: int) -> Reply:
    ends = loaded.model.generation_config.eos_token_id
    ends = ends if isinstance(ends, list) else [ends]
    length = next((at + 1 for at, token in enumerate(tokens) if token in ends), None)
    # Some models force an end token at the cap, so reaching the cap is truncation either way.
    finished = length is not None and length < cap
    text = loaded.tokenizer.decode(tokens[forced:length], skip_special_tokens=True)
    return Reply(
        text,
        "stop" if finished else "truncated",
        input_tokens=prompt_length,
        output_tokens=length or len(tokens),
        max_tokens=cap,
    )


def abandon_batches() -> None:
    """End generation in this process at the next token, so that Ctrl-C does not wait for a long batch."""
    for batch in list(_running):
        batch.set()
