"""The whole state of a shaft, and the checks that it passes on its way back from plain data."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.dealer import Deck
from down100.rules.heroes import HALF, Hero, Seat, Ticks
from down100.rules.platforms import Platform, row_top
from down100.rules.things import Thing
from shared.physics.oneway import REST_DEPTH
from shared.plain import BadDataError, Plain, from_plain
from shared.rules.schema import Schema
from shared.world import MAX_SEATS, Options, Status

SCHEMA = Schema("version")
_NEAR = 4 * tuning.FIELD_HEIGHT  # px; loose, so that a state saved under other tuning still fits


class State(Struct, omit_defaults=True):
    """A variant that must remember more adds fields in a subclass.

    A field with a default is stored only while in use, so it changes no older game's hash.
    """

    version: int
    options: Options
    heroes: Annotated[list[Hero], Meta(max_length=MAX_SEATS)]
    platforms: Annotated[list[Platform], Meta(max_length=64)]
    """From the top down."""
    deck: Deck
    tick: Ticks
    status: Status
    scroll: Annotated[float, Meta(ge=0, le=1e10)]
    """px that the shaft has risen."""
    endless: bool
    """Play goes on past the goal."""
    pushing: bool
    """Two heroes pushed each other on the last tick."""
    survivor: Seat | None
    """The seat that outlived the others, where that is a win."""
    things: Annotated[list[Thing], Meta(max_length=256)] = []
    paused: Ticks = 0
    """Ticks for which the shaft has stood still."""
    halted: bool = False
    """The shaft has stopped rising. Heroes move on, and pass through each other."""

    @classmethod
    def blank(cls, options: Options, **own: Any) -> Self:
        """A state with no heroes yet: see `line_up`. `own` are the fields of a subclass."""
        deck, playing = Deck.new(options.seed), Status.PLAYING
        return cls(
            SCHEMA.version, options, [], [], deck, 0, playing, 0.0, False, False, None, **own
        )

    def copy(self) -> Self:
        """A subclass need not extend this while its own fields hold frozen values."""
        return replace(
            self,
            heroes=list(map(replace, self.heroes)),
            platforms=list(map(replace, self.platforms)),
            things=list(map(replace, self.things)),
            deck=self.deck.copy(),
        )

    def line_up(self, course: Course, places: Sequence[int] | None = None) -> None:
        """Empties the shaft, and stands fresh heroes at its start in `places`, from the left."""
        players = self.options.players
        self.scroll, self.pushing = course.first_scroll, False
        self.platforms, self.things = [], []
        self.deck = Deck.new(self.options.seed, course.start_row - tuning.START_ROW)
        gap = tuning.START_GAP if players <= 2 else tuning.HERO_SIZE  # so that four fit
        first_x = (tuning.FIELD_WIDTH - gap * (players - 1)) / 2
        y = tuning.START_TOP + HALF - REST_DEPTH
        speed = course.speed_on(course.floor_at(self.scroll))
        self.heroes = []
        for seat, place in enumerate(places or range(players)):
            hero = Hero.new(seat, first_x + place * gap, y, speed, course.start_id)
            hero.facing = -1 if 2 * place >= players else 1
            hero.place = place if places else 0
            self.heroes.append(hero)

    def checks(self) -> dict[str, bool]:
        """What must hold of a stored state, each under the words for its failure."""
        players, heroes = self.options.players, self.heroes
        rows = [*(platform.row for platform in self.platforms), self.deck.next_row]
        supports = {None, *(p.id for p in self.platforms), *(h.seat for h in heroes if h.alive)}
        return {
            "heroes that do not match its seats": [h.seat for h in heroes] == list(range(players)),
            "a survivor with no seat": (self.survivor or 0) < players,
            "rows out of order": all(above < below for above, below in pairwise(rows)),
            "rows far from the field": all(abs(row_top(row, self.scroll)) < _NEAR for row in rows),
            "a deck out of order": self.deck.is_in_order,
            "a hero standing on nothing": all(h.on in supports - {h.seat} for h in heroes),
            "a random state out of range": 0 <= self.deck.rng.state < 1 << 64,
        }

    @classmethod
    def read(cls, plain: Plain) -> Self:
        """The data may be a stranger's: raises `BadDataError`."""
        state = from_plain(SCHEMA.upgraded(plain), cls)
        for problem, sound in state.checks().items():
            if not sound:
                raise BadDataError(f"This saved shaft has {problem}.")
        for hero in state.heroes:
            hero.life = min(hero.life, tuning.MAX_LIFE)
        return state


class _Heading(Struct):
    options: Options


def options_in(plain: Plain) -> Options:
    """Reads only the options of a stored state, which say whose layout the rest has."""
    return from_plain(SCHEMA.upgraded(plain), _Heading).options
