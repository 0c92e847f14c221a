"""Generating a batch with transformers. Each process loads a model once."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from roundtrip.models.failures import CallError, ContextOverflow
from roundtrip.models.messages import Reply, Request
from roundtrip.models.spec import ModelSpec
from similarity import InputError
from similarity.errors import needs_extra

_DEFAULT_CONTEXT = 2048
_UNSTATED_LENGTH = 10**9  # a tokenizer that states no limit reports a huge one
# Padded tokens in a batch, which bounds its memory.
_MOST_BATCH_TOKENS = 16_384

_running: set[threading.Event] = set()


@dataclass(frozen=True)
class _Loaded:
    model: Any
    tokenizer: Any
    context: int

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


def is_sequence_to_sequence(spec: ModelSpec) -> bool:
    """Also proves that the model exists, before anything is paid for."""
    try:
        return bool(_transformers().AutoConfig.from_pretrained(spec.name, trust_remote_code=False).is_encoder_decoder)
    except (OSError, ValueError) as error:
        reason = str(error).strip().splitlines()[0][:200]
        raise InputError(
            f"Cannot load {spec.model}. Check its name on huggingface.co, or give a folder. ({reason})"
        ) from None


def best_device() -> str:
    import torch

    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


@cache
def _load(name: str) -> _Loaded:
    transformers, device = _transformers(), best_device()
    config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    family = transformers.AutoModelForSeq2SeqLM if config.is_encoder_decoder else transformers.AutoModelForCausalLM
    # Half precision is slow on most CPUs.
    model = family.from_pretrained(name, dtype="float32" if device == "cpu" else "auto").to(device).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    tokenizer.padding_side = "right" if config.is_encoder_decoder else "left"
    if tokenizer.pad_token is None:
        tokenizer.pad_token = tokenizer.eos_token
    stated = tokenizer.model_max_length if tokenizer.model_max_length < _UNSTATED_LENGTH else _DEFAULT_CONTEXT
    return _Loaded(model, tokenizer, getattr(config.get_text_config(), "max_position_embeddings", None) or stated)


def generate(spec: ModelSpec, requests: Sequence[Request]) -> list[Reply | CallError]:
    loaded = _load(spec.name)
    prompts = [_encode(loaded, request) for request in requests]
    outcomes: dict[int, Reply | CallError] = {}
    batches: list[list[int]] = []
    for index in sorted(range(len(prompts)), key=lambda index: -len(prompts[index])):
        length = len(prompts[index])
        if length >= loaded.context:
            outcomes[index] = ContextOverflow(f"The prompt has {length} tokens, and the model takes {loaded.context}.")
        elif batches and _fits(loaded, spec, [prompts[member] for member in (*batches[-1], index)]):
            batches[-1].append(index)
        else:
            batches.append([index])
    for batch in batches:
        outcomes.update(zip(batch, _generate_batch(loaded, spec, [prompts[index] for index in batch]), strict=True))
    return [outcomes[index] for index in range(len(prompts))]


def _encode(loaded: _Loaded, request: Request) -> list[int]:
    if loaded.tokenizer.chat_template and not loaded.sequence_to_sequence:
        messages = [{"role": message.role, "content": message.text} for message in request.messages]
        text = loaded.tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
        return list(loaded.tokenizer(text, add_special_tokens=False).input_ids)
    return list(loaded.tokenizer("\n\n".join(message.text for message in request.messages)).input_ids)


def _cap(loaded: _Loaded, spec: ModelSpec, prompt: list[int]) -> int:
    room = loaded.context - (1 if loaded.sequence_to_sequence else len(prompt))
    return min(spec.max_tokens or room, room)


def _fits(loaded: _Loaded, spec: ModelSpec, prompts: list[list[int]]) -> bool:
    """Prompts come longest first. The longest sets the batch's cap, which must not cost the shortest much."""
    longest, shortest = prompts[0], prompts[-1]
    small_enough = len(longest) * len(prompts) <= _MOST_BATCH_TOKENS
    return small_enough and _cap(loaded, spec, longest) >= 0.95 * _cap(loaded, spec, shortest)


def _generate_batch(loaded: _Loaded, spec: ModelSpec, prompts: list[list[int]]) -> list[Reply]:
    import torch

    inputs = loaded.tokenizer.pad({"input_ids": prompts}, return_tensors="pt").to(loaded.model.device)
    cap = _cap(loaded, spec, prompts[0])
    sampling = {"do_sample": True, "temperature": spec.temperature} if spec.temperature else {"do_sample": False}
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
                **{**sampling, **spec.params},
                max_new_tokens=cap,
                pad_token_id=loaded.tokenizer.pad_token_id,
                stopping_criteria=[stop_if_abandoned],
            )
    finally:
        _running.discard(abandoned)
    generated = output[:, 1 if loaded.sequence_to_sequence else inputs.input_ids.shape[1] :].tolist()
    return [_reply(loaded, tokens, len(prompt), cap) for prompt, tokens in zip(prompts, generated, strict=True)]


def _reply(loaded: _Loaded, tokens: list[int], prompt_length: int, cap: int) -> Reply:
    ends = loaded.model.generation_config.eos_token_id
    ends = ends if isinstance(ends, list) else [ends]
    length = next((at + 1 for at, token in enumerate(tokens) if token in ends), None)
    # Some models force an end token at the cap, so reaching the cap is truncation either way.
    finished = length is not None and length < cap
    text = loaded.tokenizer.decode(tokens[:length], skip_special_tokens=True)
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
