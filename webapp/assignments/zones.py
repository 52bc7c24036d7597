"""A course's people read and type times in its time zone."""

from datetime import date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from webapp.errors import BadInput

_YEARS = range(2000, 2200)


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def read_zone(text: str) -> str:
    wanted = text.strip().lower().replace(" ", "_")
    if name := next((name for name in zone_names() if name.lower() == wanted), None):
        return name
    raise BadInput(f"“{text[:40]}” is not a time zone. Choose one such as Europe/Berlin.")


def days_after(seconds: float, days: int, zone: str) -> float:
    """Return the same time on the clock, so many days later. A day may have 23 or 25 hours.

    If the clocks change at that very time, it has two readings, and the later one is taken.
    """
    if not days:
        return seconds
    time = datetime.fromtimestamp(seconds, ZoneInfo(zone)) + timedelta(days=days)
    return max(time.replace(fold=fold).timestamp() for fold in (0, 1))


def shown(seconds: float, zone: str, exact: bool = False) -> str:
    time = datetime.fromtimestamp(seconds, ZoneInfo(zone))
    clock = f"{time:%H:%M:%S}" if exact else f"{time:%H:%M}"
    return f"{time:%a} {time.day} {time:%b %Y}, {clock} {time:%Z}"


def briefly(seconds: float, zone: str, now: float) -> str:
    time, today = (datetime.fromtimestamp(each, ZoneInfo(zone)) for each in (seconds, now))
    clock = f"{time:%H:%M:%S}"
    return clock if time.date() == today.date() else f"{time.day} {time:%b}, {clock}"


def as_typed(seconds: float | None, zone: str) -> str:
    if seconds is None:
        return ""
    return f"{datetime.fromtimestamp(seconds, ZoneInfo(zone)):%Y-%m-%dT%H:%M}"


def date_of(seconds: float, zone: str) -> date:
    return datetime.fromtimestamp(seconds, ZoneInfo(zone)).date()


def read_date(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = date.min
    if day.year not in _YEARS:
        raise BadInput(f"“{text[:40]}” is not a date. Write it like 2027-10-11.")
    return day


def read_time(text: str, zone: str) -> float | None:
    if not text.strip():
        return None
    try:
        time = datetime.strptime(text.strip().replace(" ", "T"), "%Y-%m-%dT%H:%M")
    except ValueError:
        time = datetime.min
    if time.year not in _YEARS:
        raise BadInput(f"“{text[:40]}” is not a date and time. Write it like 2027-03-01 09:00.")
    first, second = (time.replace(tzinfo=ZoneInfo(zone), fold=n).timestamp() for n in (0, 1))
    typed = f"{time:%Y-%m-%d %H:%M}"
    if first < second:
        raise BadInput(f"{typed} comes twice in {zone}, because the clocks change then.")
    if first > second:
        raise BadInput(f"{typed} does not exist in {zone}, because the clocks change then.")
    return first
