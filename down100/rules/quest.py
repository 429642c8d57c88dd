"""What an Adventure remembers."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

RICH_GEMS = 15  # in one zone, for its medal

_Count = Annotated[int, Meta(ge=0, le=10**6)]


class Medal(StrEnum):
    THROUGH = "through"
    RICH = "rich"
    UNHURT = "unhurt"


class Quest(Struct, frozen=True):
    """The whole team's."""

    gems: _Count = 0
    """Taken in this zone."""
    hurt: bool = False
    """Someone has lost life in this zone."""
    medals: tuple[tuple[Annotated[int, Meta(ge=0, le=4)], Medal], ...] = ()
    """Those won in this run, each after its zone."""
    vault_ticks: _Count = 0
    """Since the shaft stopped at the Vault."""
