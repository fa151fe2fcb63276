"""Dates as files write them, and as units hold them."""

from datetime import UTC, datetime
from functools import lru_cache


@lru_cache(maxsize=4096)
def iso_date(text: str) -> str | None:
    """`20200312T093000Z`, or any other ISO 8601 form, as `2020-03-12T09:30:00Z`."""
    try:
        moment = datetime.fromisoformat(text)
        if len(text) == 16 and text[8] == "T" and text[15] == "Z" and text[9:15].isdigit():
            return f"{text[:4]}-{text[4:6]}-{text[6:11]}:{text[11:13]}:{text[13:]}"
        if moment.tzinfo:
            moment = moment.astimezone(UTC)
    except (ValueError, OverflowError):
        tidy = text.strip().upper()
        return None if tidy == text else iso_date(tidy)
    return moment.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def tmx_date(text: str) -> str | None:
    date = iso_date(text)
    return date and date.replace("-", "").replace(":", "")
