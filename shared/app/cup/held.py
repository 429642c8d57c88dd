"""A Cup that is under way is stored as its next round: a suspended game, with the table in it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.party.cup import Cup
from shared.party.seats import Seat
from shared.replay import Header
from shared.run import Run
from shared.storage.replays import CUP, ReplayLibrary
from shared.world import MAX_SEATS


class Held(NamedTuple):
    cup: Cup
    places: Sequence[int]
    """Where each seat sits in the party, which gives its colour."""
    header: Header

    def resume(self, library: ReplayLibrary, modes: Mapping[str, Mode]) -> Run:
        return library.resume(modes[self.header.mode], self.header.id)


def hold(
    library: ReplayLibrary,
    modes: Mapping[str, Mode],
    cup: Cup,
    seats: Sequence[Seat],
    places: Sequence[int],
) -> Run:
    """Stores the Cup, and gives its next round."""
    fixture = cup.fixture(modes)
    run = Run(fixture.mode, fixture.options, seats)
    run.in_cup, run.notes[CUP] = True, msgspec.to_builtins([cup, list(places)])
    library.suspend(run)
    return run


def held_cup(library: ReplayLibrary, modes: Mapping[str, Mode]) -> Held | None:
    """Finds the latest stored Cup that can be played. One that lacks a mode stays stored."""
    for header in library.all_suspended(CUP):
        with suppress(msgspec.ValidationError, BumpcadeError):
            cup, places = msgspec.convert(header.notes[CUP], tuple[Cup, list[int]])
            seated = sorted({*places} & {*range(MAX_SEATS)}) == places
            whole = seated and len(places) == cup.players == header.options.players
            if whole and not cup.over and cup.fixture(modes).mode.id == header.mode:
                return Held(cup, places, header)
    return None
