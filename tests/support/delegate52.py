"""Files in DELEGATE-52's formats, written for the tests."""

import json
from pathlib import Path

from tests.support.talk import edited, talk


def environment(name="subtitles1", files=None, context=("talk.srt",), outputs=("*.srt",), **changes):
    forward = {"target_state": "late", "prompt": "Delay every cue by one hour."}
    inverse = {"target_state": "basic_state", "prompt": "Bring every cue forward by one hour."}
    return {
        "sample_id": name,
        "sample_type": name.rstrip("0123456789"),
        "sample_name": f"The {name} talk",
        "states": [
            {"state_id": "basic_state", "context": context, "solution_folder": "basic_state", "prompts": [forward]},
            {"state_id": "late", "context": outputs, "prompts": [inverse]},
        ],
        "metadata": {"start_state": "basic_state"},
        "files": {"basic_state/talk.srt": talk(name), "distractor_context/notes.md": "On tides.\n", **(files or {})},
        **changes,
    }


def write_lines(path, *rows):
    Path(path).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return Path(path)


def unpack(root, *rows):
    for row in rows:
        folder = Path(root, row["sample_id"])
        for name, text in row["files"].items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
        flat = {key: value for key, value in row.items() if key not in ("files", "metadata")} | row["metadata"]
        (folder / "sample.json").write_text(json.dumps(flat, indent=2))
    return Path(root)


def logged_relay(relay, steps, name="subtitles1", **changes):
    """The rows of a model that drops one of the twenty cues on each inverse step."""
    for k in range(1, steps + 1):
        text = talk(name, 20 - k // 2)
        yield {
            "sample_id": name,
            "sample_type": "subtitles",
            "model_name": "gpt-test",
            "response_id": f"{relay}{k}",
            "rid_chain": [f"{relay}{each}" for each in range(1, k + 1)],
            "raw_llm_response": f"Done.\n```talk.srt\n{(edited(text, True) if k % 2 else text).rstrip()}```",
            "target_state_id": "late" if k % 2 else "basic_state",
            "evaluation": {} if k % 2 else {"score": 0.5},
            "round_trip_num": (k + 1) // 2,
            "round_trip_direction": "forward" if k % 2 else "backward",
            "prompt_tokens": 900,
            "completion_tokens": 400,
            "total_usd": 0.25,
            "distractor_included": True,
            **changes,
        }
