"""A small subtitle seed, and scripted models whose curves on it are known exactly."""

from pathlib import Path

from tests.support.server import fence

CUES = 20
SEED_YAML = """\
domain: subtitles
files: [talk.srt]
edits:
  - name: delay
    forward: Delay every cue by one hour.
    inverse: Bring every cue forward by one hour.
    outputs: [talk.srt]
"""
MEASURED_YAML = SEED_YAML + "    measures: [{what: timings, old_form: '^00:\\S+'}, {records: all, fields: text}]\n"


def talk(name="talk", cues=CUES):
    return "".join(
        f"{n + 1}\n00:{n:02}:00,000 --> 00:{n:02}:02,500\nLine {n} of the {name} is spoken here.\n\n"
        for n in range(cues)
    )


def write_seeds(count=1, folder="seeds", settings=SEED_YAML):
    """Seeds named talk0, talk1 and so on. Returns the folder that holds them."""
    for number in range(count):
        seed = Path(folder, f"talk{number}")
        seed.mkdir(parents=True, exist_ok=True)
        (seed / "seed.yaml").write_text(settings)
        (seed / "talk.srt").write_text(talk(seed.name))
    return Path(folder)


def is_forward(asked):
    return "Delay every cue" in asked.prompt


def edited(text, forward):
    old, new = ("00:", "01:") if forward else ("01:", "00:")
    return text.replace(f"\n{old}", f"\n{new}").replace(f"--> {old}", f"--> {new}")


def faithful(asked):
    return fence("talk.srt", edited(asked.files["talk.srt"], is_forward(asked)))


def lossy(asked):
    """Drops the last cue on each inverse step, so that RS@k is 1 − k/40."""
    text = edited(asked.files["talk.srt"], is_forward(asked))
    return fence("talk.srt", text if is_forward(asked) else text.rstrip().rpartition("\n\n")[0] + "\n\n")


def copier(asked):
    return fence("talk.srt", asked.files["talk.srt"])
