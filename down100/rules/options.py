"""Down 100's own options, as they travel in `Options.extras`."""

from datetime import date
from enum import StrEnum

from msgspec import Struct

from shared.plain import BadDataError, from_plain
from shared.world import Options


class Layout(StrEnum):
    FAIR = "fair"
    CLASSIC = "classic"


class Extras(Struct, frozen=True, forbid_unknown_fields=True):
    layout: Layout = Layout.FAIR
    belts: bool = True
    springs: bool = True
    flips: bool = True

    @classmethod
    def of(cls, options: Options) -> "Extras":
        try:
            return from_plain(options.extras, cls)
        except BadDataError as problem:
            raise BadDataError(f"These are not options of Down 100: {problem}") from None


def daily_seed(day: date) -> int:
    """The date's own digits, such as 20240229, so that anyone can type in a day they missed."""
    return day.year * 10_000 + day.month * 100 + day.day
