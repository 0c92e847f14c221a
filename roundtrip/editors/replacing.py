"""Search and replace, as the patch editor and the tool loop both do it."""


def replace_once(text: str, old: str, new: str) -> str:
    """Raises ValueError, with the end of a sentence about `old`, unless it occurs exactly once."""
    at = text.find(old)
    if at < 0:
        raise ValueError("matches nowhere")
    if text.find(old, at + 1) >= 0:  # unlike counting, this sees matches that overlap
        raise ValueError("matches more than once")
    return text[:at] + new + text[at + len(old) :]


def replace_lines(text: str, old: str, new: str) -> str:
    """`old` and `new` end in line breaks. Whole lines are sought first, so that "1" does not also match "10"."""
    ended = text.endswith("\n")
    lines = "\n" + text + ("" if ended else "\n")
    if "\n" + old not in lines:
        return replace_once(text, old.removesuffix("\n"), new.removesuffix("\n"))
    replaced = replace_once(lines, "\n" + old, "\n" + new)[1:]
    return replaced if ended else replaced.removesuffix("\n")
