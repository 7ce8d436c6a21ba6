"""Dates and times of day, in the time zone of the machine that shows them."""

import re
from datetime import date, datetime, time, timedelta

from ..domain.refusal import NotUnderstood

When = str | date
"""A `datetime`, a `date`, or text: '2027-01-08', '2027-01-08 19:30', 'today' or 'yesterday'."""

_DAYS_AGO = {"today": 0, "yesterday": 1}
_TYPED = re.compile(r"(\d{4}-\d\d-\d\d|today|yesterday)(?:[ t]+(\d\d?:\d\d)(:\d\d)?(.*))?")
_LONGEST_EVENING = 12 * 60 * 60 * 1000


def local(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000)


def day(milliseconds: int) -> str:
    """'8 January 2027'."""
    moment = local(milliseconds)
    return f"{moment.day} {moment:%B %Y}"


def days(began: int, ended: int) -> str:
    """An evening that runs past midnight keeps the date that it began on."""
    if ended - began < _LONGEST_EVENING or day(began) == day(ended):
        return day(began)
    return f"{day(began)} to {day(ended)}"


def interval(when: When) -> tuple[int, int]:
    """The first and last millisecond of the day, minute or second that is named."""
    try:
        start, length = _read(when.isoformat() if isinstance(when, date) else when)
        first = round(start.timestamp() * 1000)
        return first, max(round((start + length).timestamp() * 1000) - 1, first)
    except (ValueError, OverflowError, OSError):
        raise NotUnderstood(
            f"{str(when)!r} is no date. Write 2027-01-08, 2027-01-08 19:30, today or yesterday."
        ) from None


def _read(text: str) -> tuple[datetime, timedelta]:
    found = _TYPED.fullmatch(text.strip().lower())
    if not found:
        raise ValueError(text)
    named, minute, second, rest = found.groups("")
    if named in _DAYS_AGO:
        named = (date.today() - timedelta(_DAYS_AGO[named])).isoformat()
    if not minute:
        return datetime.combine(date.fromisoformat(named), time()), timedelta(days=1)
    start = datetime.fromisoformat(f"{named}T{minute:0>5}{second}{rest.upper().strip()}")
    return start, timedelta(seconds=0 if start.microsecond else 1 if second else 60)
