"""This mode's part of `Options`."""

import warnings
from difflib import get_close_matches
from typing import Annotated

from msgspec import Meta, Struct

from shared.errors import BumpcadeWarning, printable
from shared.plain import from_plain
from shared.world import MAX_SEATS, Options
from tanks.rules.state import Standing

MAX_EXTRA_LIVES = 5
USUAL_KILLS, MAX_KILLS = 5, 50


class Extras(Struct, frozen=True, omit_defaults=True):
    stage: Annotated[int, Meta(ge=1, le=10**6)] = 1
    """Its place among the variant's stages; with `stage_text`, in a player's own campaign."""
    stage_text: str | None = None
    carry: Annotated[tuple[Standing, ...], Meta(max_length=MAX_SEATS)] = ()
    """Each seat's standing after the stage before."""
    variant: str = ""
    borrow_lives: bool = False
    extra_lives: Annotated[int, Meta(ge=0, le=MAX_EXTRA_LIVES)] = 0
    safe_base: bool = False
    teams: bool = False
    kills: Annotated[int, Meta(ge=1, le=MAX_KILLS)] = USUAL_KILLS

    @classmethod
    def of(cls, options: Options) -> "Extras":
        return from_plain(options.extras, cls)


def warn_of_unknown_keys(options: Options) -> None:
    """They are ignored, as they always were, but a misspelt one plays another game than meant."""
    known = Extras.__struct_fields__
    for key in options.extras:
        if key not in known:
            name = printable(str(key)[:40])
            close = get_close_matches(name, known, n=1)
            advice = f"did you mean {close[0]!r}?" if close else f"it has {', '.join(known)}."
            text = f"Tank Battle ignores the key {name!r} in `extras`; {advice}"
            warnings.warn(text, BumpcadeWarning, stacklevel=3)
