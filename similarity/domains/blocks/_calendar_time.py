"""iCalendar's arithmetic of times and durations."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

_DURATION = re.compile(
    r"([+-]?)P(?=.*\d)(?:(\d{1,9})W)?(?:(\d{1,9})D)?(?:T(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,9})S)?)?"
)
_TIME = re.compile(r"\d{8}(T\d{6}(Z?))?")


class Duration(NamedTuple):
    """Days follow the wall clock and seconds do not, so the two cannot be added up."""

    days: int
    seconds: int


def duration(text: str) -> Duration | None:
    if not (match := _DURATION.fullmatch(text.upper())):
        return None
    sign = -1 if match[1] == "-" else 1
    weeks, days, hours, minutes, seconds = (sign * int(part or 0) for part in match.groups()[1:])
    return Duration(7 * weeks + days, 3600 * hours + 60 * minutes + seconds)


def end_after(start: str, length: str, zone: str) -> str | None:
    """The end that a duration gives, written as the start is. None if either is malformed."""
    span, form = duration(length), _TIME.fullmatch(start)
    if not span or not form or (span.seconds and not form[1]):
        return None
    clock = UTC if form[2] else _clock(zone)
    try:
        day = datetime.fromisoformat(start).replace(tzinfo=clock) + timedelta(days=span.days)
        end = (day.astimezone(UTC) + timedelta(seconds=span.seconds)).astimezone(clock)
    except (ValueError, OverflowError):
        return None
    return f"{end:%Y%m%dT%H%M%S}{form[2]}" if form[1] else f"{day:%Y%m%d}"


@lru_cache(maxsize=256)
def _clock(zone: str) -> tzinfo:
    """A zone that has no IANA name is taken not to change its offset during the event."""
    try:
        return ZoneInfo(zone) if re.fullmatch(r"[\w+-]{1,30}(/[\w+-]{1,30}){0,2}", zone) else UTC
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC
