"""LilyPond scores. Scheme is compared as text, and never evaluated."""

from similarity import Record, domain
from similarity.domains._comments import empty_comment
from similarity.domains.code._lilypond_reader import music_records
from similarity.domains.code._lilypond_tokens import LEXER, read_tokens


@domain(
    "musicsheet",
    version="2",
    extensions=[".ly", ".ily"],
    order="counts within a voice",
    free=[LEXER.spacing],
    ignores=[empty_comment("%")],
)
def parse(text: str) -> list[Record]:
    """Notes, chords and rests with absolute pitch, duration and marks; syllables; commands; settings; comments."""
    tokens, others = read_tokens(text)
    return music_records(tokens) + others
