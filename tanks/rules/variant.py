"""The hooks by which a way to play sets up a battle, feeds it and judges it."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from types import MappingProxyType, ModuleType
from typing import Any

from shared.errors import UsageError
from shared.mode import Variant, tuning_hash
from shared.plain import Plain, digest
from shared.text.i18n import _
from shared.world import Event, Options, SeatResult, Status
from tanks.kinds import CLASSIC_KINDS, PLAYER_KINDS, Kind, figures_of
from tanks.rules import arsenal, tuning
from tanks.rules.battle import Battle, Hooks, Rules
from tanks.rules.extras import Extras
from tanks.rules.report import report
from tanks.rules.sight import Sight, look
from tanks.rules.state import Offer, Spot, State
from tanks.stages import Stage, parse_stage, stage_text
from tanks.stages.stage import EMPTY, ICE
from tanks.twists import Twist

_parsed = lru_cache(maxsize=4)(parse_stage)


def _constants(module: ModuleType) -> tuple[tuple[str, object], ...]:
    return tuple(sorted(item for item in vars(module).items() if item[0].isupper()))


CLASSIC_FIGURES = (*_constants(tuning), *figures_of(*PLAYER_KINDS, *CLASSIC_KINDS))
ALL_FIGURES = (*_constants(tuning), *_constants(arsenal), *figures_of(*Kind))


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """Every figure that a variant plays by. A variant adds its own as fields of a subclass."""

    rules: Rules
    shared: tuple[tuple[str, object], ...] = ALL_FIGURES
    """The figures that the shared rules read."""
    edition: int = 1
    """Goes up when a rule changes and no figure does."""


class TankVariant(Variant, Hooks):
    """A variant holds no state: all that changes in play is in the battle's."""

    tuning: Tuning
    twists: Mapping[str, Twist] = MappingProxyType({})
    state_type: type[State] = State
    """A subclass of `State` adds the variant's own fields, each with a default."""
    stages = 1
    """How many it ships."""
    own_extras: tuple[str, ...] = ()
    """The keys of `Options.extras` that mean something only here."""
    is_campaign = False
    """Its stages follow one another, and each has its bests and medals."""
    switches: Mapping[str, Sequence[object]] = MappingProxyType({})
    """The values that a challenge code can hold for its own extras."""

    @property
    def progress_key(self) -> str:
        """Where the records keep how far the player has got."""
        return self.id

    @property
    def rules(self) -> Rules:
        return self.tuning.rules

    def view(self) -> Any:
        """Its `tanks.view.variant_view.VariantView` class, imported here. None is the plain one."""

    @abstractmethod
    def shipped_stage(self, number: int) -> Stage: ...

    def suits(self, stage: Stage) -> bool:
        """Whether a player's own stage was made for this way to play."""
        return False

    def furthest_open(self, progress: Sequence[int]) -> int:
        """The last stage that may be chosen. `progress` is what is stored for each: 0 is none."""
        return self.stages

    def stage(self, number: int) -> Stage:
        """The stage's name and hint are in English: show them through `_()`."""
        if not 1 <= number <= self.stages:
            known = f"1 to {self.stages}" if self.stages > 1 else "only 1"
            raise UsageError(f"There is no stage {number}; the {self.id} variant has {known}.")
        return self.shipped_stage(number)

    def stage_of(self, options: Options) -> Stage:
        extras = Extras.of(options)
        text = extras.stage_text
        stage = self.stage(extras.stage) if text is None else _parsed(text)
        return _iced(stage) if self._twisted(options).get("icy") else stage

    def _twisted(self, options: Options) -> Mapping[str, Any]:
        """The rules that its twist changes."""
        return self.twists[options.extras["twist"]].rules if self.twist_of(options) else {}

    def rules_version(self, options: Options) -> str:
        """Covers the tuning, the twist, the stage, and any kind in it that is from outside."""
        stage = self.stage_of(options)
        added = figures_of(*map(Kind, sorted(set(stage.enemies).difference(Kind))))
        twist = sorted(self._twisted(options).items())
        version = tuning_hash((self.tuning, edition_of(stage), added, *twist))
        return self.released_as.get(version, version)

    @abstractmethod
    def set_up(self, battle: Battle) -> None:
        """Finishes a battle that has its terrain and players, but no tank and no roster."""

    def spawn(self, battle: Battle) -> None:
        """Brings on whatever is due. It is called at tick 0, and then late in every tick."""

    def respawn_spot(self, battle: Battle, seat: int) -> Spot:
        return battle.state.player_spots[seat]

    @abstractmethod
    def judge(self, battle: Battle) -> None:
        """Ends the battle if it is over, last in every tick."""

    def progress(self, battle: Battle) -> tuple[int, int]:
        """How much of the goal is done, and out of how much."""
        return battle.roster_progress()

    def reached(self, battle: Battle) -> int:
        return battle.extras.stage

    def describe_reached(self, reached: int) -> str:
        return _("Stage {number}").format(number=reached)

    def describe_start(self, stage: int) -> str:
        """Where a run begins, for a list of runs. The number may be a stranger's."""
        return _("From stage {number}").format(number=stage) if self.stages > 1 else ""

    def observe(self, battle: Battle, seat: int) -> Sight:
        return look(battle, seat, self.reached(battle), self.progress(battle))

    def report(self, battle: Battle) -> Plain:
        """Its fields in the output of `bumpcade sim`."""
        return report(battle, self.progress(battle))

    def pads(self, battle: Battle) -> list[Spot]:
        """The places of its own that a tank drives onto. The X-ray shows them."""
        return []

    def wanted(self, sight: Sight) -> list[Offer]:
        """The offers that a bot would take, best first."""
        return []

    def score(self, battle: Battle) -> int:
        return sum(player.score for player in battle.state.players)

    def seat_results(self, battle: Battle) -> list[SeatResult]:
        """Partners win together. One with no life left is out until then."""
        status = battle.state.status
        return [
            SeatResult(status if p.lives or status is Status.WON else Status.LOST, p.score, p.team)
            for p in battle.state.players
        ]

    def problems(self, battle: Battle) -> Iterator[str]:
        """What is wrong with this variant's part of a state that may be a stranger's."""
        yield from ()

    def is_ranked(self, options: Options) -> bool:
        """A player's own stage sets no record, since it may hold any number of enemies."""
        extras = options.extras
        own, safe = extras.get("stage_text") is not None, extras.get("safe_base")
        return not (self.competitive or own or safe)


@lru_cache(maxsize=8)
def edition_of(stage: Stage) -> str:
    return digest(stage_text(stage))[:6]


@lru_cache(maxsize=8)
def _iced(stage: Stage) -> Stage:
    return replace(stage, rows=tuple(row.replace(EMPTY, ICE) for row in stage.rows))


def win(battle: Battle) -> None:
    battle.state.status = Status.WON
    battle.events.append(Event("won"))


def lose(battle: Battle, cause: str) -> None:
    battle.state.status = Status.LOST
    battle.events.append(Event("lost", kind=cause))


def defeat(battle: Battle) -> str | None:
    """Why the players have lost together, if they have."""
    if not battle.state.base_stands:
        return "base"
    for player in battle.state.players:
        if player.lives:
            return None
    return "lives"
