"""The Cup's rules: which round comes next, what it is worth, and who leads. It names no game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from shared.errors import BumpcadeError
from shared.mode import Mode, Variant
from shared.rules.rng import Rng
from shared.text.i18n import _
from shared.world import MAX_SEATS, TICK_RATE, Options, Status, World

DEFAULT_ROUNDS, MOST_ROUNDS = 8, 20
MOST_PLAY_OFFS = 3  # after so many level ones, the Cup is shared
ROUND_LIMIT = 4 * 60 * TICK_RATE  # ticks; a round that is not over by then is placed as it stands
MOST_STEPS = 4  # of a head start
_PLAIN_FROM = 6  # rounds, from which each game is first met with no twist

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Name = Annotated[str, Meta(max_length=80)]


class Round(Struct, frozen=True):
    """A round that has been played. Its tuples are by seat."""

    mode: Name
    variant: Name
    twist: Name | None
    ticks: Count
    places: tuple[Count, ...]
    """How many seats did better."""
    points: tuple[Count, ...]
    feats: tuple[dict[Name, Count], ...]


class Fixture(NamedTuple):
    """A round that is to be played."""

    mode: Mode
    variant: Variant
    options: Options
    twist: str | None


def round_is_over(world: World) -> bool:
    return world.status is not Status.PLAYING or world.tick >= ROUND_LIMIT


class Cup(Struct, frozen=True):
    """It is plain data, so it is stored and sent as it is. Each round gives a new one."""

    seed: int
    players: Annotated[int, Meta(ge=2, le=MAX_SEATS)]
    length: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    """The number of rounds, without play-offs."""
    games: Annotated[tuple[tuple[Name, Name], ...], Meta(min_length=1, max_length=MOST_ROUNDS)]
    """The ids of each mode and its variant, in the order in which they take turns."""
    rounds: Annotated[tuple[Round, ...], Meta(max_length=MOST_ROUNDS + MOST_PLAY_OFFS)] = ()

    def __post_init__(self) -> None:
        columns = (each for r in self.rounds for each in (r.places, r.points, r.feats))
        if any(len(column) != self.players for column in columns):
            raise ValueError("a round is for another number of players")

    @classmethod
    def new(
        cls, modes: Mapping[str, Mode], players: int, seed: int, length: int = DEFAULT_ROUNDS
    ) -> Cup:
        games = [
            (mode.id, variant.id)
            for mode in modes.values()
            for variant in mode.variants().values()
            if variant.competitive and players in variant.players
        ]
        if players < 2 or not games:
            raise BumpcadeError(_("The Cup needs two to four players, and a game with Versus."))
        return cls(seed, players, length, tuple(Rng.seeded(seed).shuffled(games)[:MOST_ROUNDS]))

    def for_players(self, modes: Mapping[str, Mode], players: int) -> Cup:
        """Until its first round, a Cup is for however many are there."""
        same = self.rounds or players == self.players
        return self if same else Cup.new(modes, players, self.seed, self.length)

    @property
    def points(self) -> list[int]:
        return self.points_after(len(self.rounds))

    def points_after(self, rounds: int) -> list[int]:
        played = self.rounds[:rounds]
        return [sum(each.points[seat] for each in played) for seat in range(self.players)]

    @property
    def leaders(self) -> list[int]:
        points = self.points
        return [seat for seat in range(self.players) if points[seat] == max(points)]

    @property
    def over(self) -> bool:
        extra = len(self.rounds) - self.length
        return extra >= MOST_PLAY_OFFS or (extra >= 0 and len(self.leaders) == 1)

    @property
    def winners(self) -> list[int]:
        return self.leaders if self.over else []

    @property
    def next_is_double(self) -> bool:
        return len(self.rounds) == self.length - 1 > 0

    @property
    def next_is_play_off(self) -> bool:
        return len(self.rounds) >= self.length

    @property
    def head_starts(self) -> list[int]:
        """Each seat's help: a step for each round win that it trails by, after the first."""
        points = self.points
        behind = [(max(points) - own) // self.players for own in points]
        return [0 if self.next_is_play_off else min(MOST_STEPS, max(0, n - 1)) for n in behind]

    def fixture(self, modes: Mapping[str, Mode]) -> Fixture:
        """The next round. It follows from the seed and its number, and from nothing else."""
        number = len(self.rounds)
        lap, turn = divmod(number, len(self.games))
        mode_id, variant_id = self.games[turn]
        if mode_id not in modes or variant_id not in modes[mode_id].variants():
            missing = _("This Cup has rounds of {game}, which is not installed.")
            raise BumpcadeError(missing.format(game=f"{mode_id} {variant_id}"))
        mode = modes[mode_id]
        variant, dice = mode.variants()[variant_id], Rng.seeded(self.seed, 1 + turn)
        setting = dice.below(variant.cup_openers) + lap
        extras = mode.with_variant(variant.cup_round(setting), variant_id)
        twists, twist = dice.shuffled(variant.twists), None
        if twists and not self.next_is_play_off and (lap or self.length < _PLAIN_FROM):
            twist = twists[lap % len(twists)]
            extras = extras | {"twist": twist}
        if any(self.head_starts):
            extras = extras | variant.head_start(self.head_starts)
        seed = Rng.seeded(self.seed, 100 + number).below(1_000_000)
        return Fixture(mode, variant, Options(seed, self.players, extras=extras), twist)

    def after(self, fixture: Fixture, world: World) -> Cup:
        """The Cup once `world`, which played its next fixture, has been counted."""
        variant, places = fixture.variant, tuple(fixture.variant.places(world))
        feats = tuple(dict(variant.feats(world, seat)) for seat in range(self.players))
        points = self._points_for(places)
        played = Round(
            fixture.mode.id, variant.id, fixture.twist, world.tick, places, points, feats
        )
        return Cup(self.seed, self.players, self.length, self.games, (*self.rounds, played))

    def _points_for(self, places: tuple[int, ...]) -> tuple[int, ...]:
        """A point for each seat beaten, and one more for beating them all."""
        if self.next_is_play_off:
            # Nobody sits a play-off out, but only the best of the tied leaders scores.
            tied = self.leaders
            best = min(places[seat] for seat in tied)
            return tuple(int(seat in tied and place == best) for seat, place in enumerate(places))
        beaten = [sum(other > place for other in places) for place in places]
        worth = 2 if self.next_is_double else 1
        return tuple(worth * (count + (count == self.players - 1)) for count in beaten)
