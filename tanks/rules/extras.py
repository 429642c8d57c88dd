"""This mode's part of `Options`."""

from typing import Annotated

from msgspec import Meta, Struct

from shared.plain import from_plain
from shared.world import MAX_SEATS, Options
from tanks.rules.state import Standing

MAX_EXTRA_LIVES = 5
USUAL_KILLS, MAX_KILLS = 15, 50
_BY_SEAT = Meta(max_length=MAX_SEATS)


class Extras(Struct, frozen=True, omit_defaults=True):
    stage: Annotated[int, Meta(ge=1, le=10**6)] = 1
    """Its place among the variant's stages; with `stage_text`, in a player's own campaign."""
    stage_text: str | None = None
    carry: Annotated[tuple[Standing, ...], _BY_SEAT] = ()
    """Each seat's standing after the stage before."""
    variant: str = ""
    borrow_lives: bool = False
    extra_lives: Annotated[int, Meta(ge=0, le=MAX_EXTRA_LIVES)] = 0
    safe_base: bool = False
    teams: bool = False
    kills: Annotated[int, Meta(ge=1, le=MAX_KILLS)] = USUAL_KILLS
    head_start: Annotated[tuple[Annotated[int, Meta(ge=0, le=MAX_KILLS)], ...], _BY_SEAT] = ()
    """The points with which each seat begins a match."""
    tank: Annotated[str, Meta(max_length=100)] = ""
    """Each seat's starting tank, in order, with commas between."""
    twist: Annotated[str, Meta(max_length=100)] = ""

    @classmethod
    def of(cls, options: Options) -> "Extras":
        return from_plain(options.extras, cls)
