"""A model cannot use dates as numbers. But written as 2020-01-31, they have a plain order."""

import re
from datetime import datetime, timedelta

from linreg.data.variables import Labels, Numbers
from linreg.errors import quoted
from linreg.precision.column import Column

_ISO = re.compile(
    r"(\d{4})-(\d\d)(?:-(\d\d)"  # the date, and then any time of day and any time zone
    r"(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?(?:Z|([-+]\d\d):?(\d\d)?)?)?)?"
)


def in_time_order(x: Labels) -> Numbers | None:
    """Each row's nanoseconds since the year 1, or None if the first label is not an ISO date.

    >>> in_time_order(Labels(["0001-01-01", "0001-01-01 00:00:02"], {})).values()
    [0, 2000000000]
    """
    first = next((label for row, label in enumerate(x.labels) if row not in x.gaps), "")
    if _moment(first) is None:
        return None
    moments = {label: _moment(label) for label in set(x.labels)}
    faults = {
        row: f"{quoted(label)} is not a date such as {quoted(first)}. Write it in that way"
        for row, label in enumerate(x.labels)
        if moments[label] is None
    }
    return Numbers(Column([moments[label] or 0 for label in x.labels]), faults | x.gaps)


def _moment(text: str) -> int | None:
    found = _ISO.fullmatch(text)
    if not found:
        return None
    year, month, day, hour, minute, second, fraction, zone, zone_minutes = found.groups("0")
    try:
        start = datetime(int(year), int(month), int(day) or 1, int(hour), int(minute), int(second))
    except ValueError:
        return None
    ahead = timedelta(hours=abs(int(zone)), minutes=int(zone_minutes))
    elapsed = start - datetime.min + (ahead if zone.startswith("-") else -ahead)
    return elapsed // timedelta(seconds=1) * 10**9 + int(fraction.ljust(9, "0"))
