"""What a mode and its variants offer the app."""

from __future__ import annotations

from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

import msgspec

from shared.errors import UsageError
from shared.plain import Plain, digest
from shared.skill import LIMITS, LimitedBot, Planner, Skill
from shared.world import MAX_SEATS, Bot, Options, Status, World


class Twist(Protocol):
    """A row in a game's table of twists: one change to the rules of a whole run."""

    @property
    def title(self) -> str: ...

    @property
    def line(self) -> str:
        """One line that explains it. Like the title, it is English, marked with `N_`."""


class Award(NamedTuple):
    """What the Cup gives to the seat that did most of something. Both are marked with `N_`."""

    title: str
    line: str
    """The award's description, with a blank for `{count}`."""


class Variant:
    """A way to play. Each game's subclass has the hooks that set up, spawn and judge its world."""

    id: str
    """The name that `--variant` and `Options.extras["variant"]` use."""
    title: str
    pitch: str
    """One line, shown under its picture."""
    players = range(1, MAX_SEATS + 1)
    competitive = False
    """The seats play against each other, so a run has winners and sets no record."""
    is_daily = False
    """Today's challenge plays this variant."""
    code_digit: int | None = None
    """Its digit in a challenge code, up to 31. Without one it has its place in `Mode.variants`."""
    tuning: Any = None
    """One frozen dataclass or Struct, with every figure that its rules read and no other."""
    released_as: Mapping[str, str] = MappingProxyType({})
    """Maps a tuning's hash to the version that a release stored for those same rules."""

    def rules_version(self, options: Options) -> str:
        """Changes whenever these options and the same commands might give another game."""
        version = tuning_hash(self.tuning)
        return self.released_as.get(version, version)

    twists: Mapping[str, Twist] = MappingProxyType({})
    """The twists that `extras["twist"]` may name."""
    awards: Mapping[str, Award] = MappingProxyType({})
    """The Cup's awards, by the keys of `feats`."""

    def twist_of(self, options: Options) -> Twist | None:
        """Raises `UsageError` if the options name a twist that it lacks."""
        if (name := options.extras.get("twist", "")) == "":
            return None
        if not (isinstance(name, str) and name in self.twists):
            known = ", ".join(self.twists) or "none"
            raise UsageError(f"{self.title} has no twist {str(name)[:40]!r}; it has {known}.")
        return self.twists[name]

    def next_options(self, world: World) -> Options | None:
        """Where play goes on once `world` is over: the next stage. None ends the run."""
        return None

    cup_openers = 1000
    """A Cup's first round of it has a number below this, so that it is not in the hardest place."""

    def cup_round(self, number: int) -> Plain:
        """The extras of one short round. Numbers in a row give different zones or arenas."""
        return {}

    def head_start(self, steps: Sequence[int]) -> Plain:
        """The extras that help each seat of a Cup's round by so many steps, from 0 to 4."""
        return {}

    def describe_head_start(self, steps: int) -> str:
        return ""

    def places(self, world: World) -> list[int]:
        """Each seat's place in a match, as the number of seats that did better."""
        merits = [(result.status is Status.WON, result.score) for result in world.seat_results()]
        return [sum(other > merit for other in merits) for merit in merits]

    def feats(self, world: World, seat: int) -> Mapping[str, int]:
        """How often a seat has done each thing in this match that has an award."""
        return {}

    def is_ranked(self, options: Options) -> bool:
        return not self.competitive

    records_edition = 1
    """Goes up when a release changes how hard it is, so that its records start new tables."""

    def rule_marks(self, options: Options) -> tuple[str, ...]:
        """English words, marked with `N_`, for each switch that earns a record table of its own."""
        return ()

    def describe_score(self, score: int) -> str:
        return f"{score:,}"


class _OnlyVariant(Variant):
    """The one way to play a mode that lists no variants."""

    def __init__(self, mode: Mode) -> None:
        self.id, self.title, self.pitch = mode.id, mode.title, mode.pitch
        self.players, self.competitive, self._mode = mode.players, mode.competitive, mode

    def rules_version(self, options: Options) -> str:
        return self._mode.rules_version()

    def describe_score(self, score: int) -> str:
        return self._mode.describe_score(score)


class Mode(ABC):
    """Light to import: a mode loads its rules and its view inside these methods."""

    id: str
    title: str
    pitch: str
    """One line for the launcher's card."""
    order: int = 100
    """Its place in the launcher."""
    progress_merges: Mapping[str, Callable[[int, int], int]] = MappingProxyType({})
    """How an import merges two progress values, by key pattern. The default is `max`."""
    setbacks: Collection[str] = ()
    """The types of event that count against a stretch in the strip of a daily's result."""
    players = Variant.players
    competitive = Variant.competitive
    """`players` and `competitive` are used only by a mode that lists no variants."""

    @abstractmethod
    def create(self, options: Options) -> World:
        """A world before its first tick. Raises `BumpcadeError` for unusable options."""

    @abstractmethod
    def restore(self, state: Plain) -> World:
        """Undoes `World.snapshot`. The data may be a stranger's: raises `BadDataError`."""

    @abstractmethod
    def front(self) -> Any:
        """The mode's screens, as a `bumpcade.view.GameUI`. Only this may import arcade."""

    def rules_version(self) -> str:
        """Changes whenever the same commands might give another game. Variants have their own."""
        return "1"

    def variants(self) -> Mapping[str, Variant]:
        """Its ways to play, by id. The first is the default. A mode that is no game has none."""
        return {self.id: self._only_variant}

    @cached_property
    def _only_variant(self) -> Variant:
        return _OnlyVariant(self)

    @cached_property
    def daily_variant(self) -> str | None:
        """The id of the variant that today's challenge plays, if there is one."""
        return next((name for name, variant in self.variants().items() if variant.is_daily), None)

    def variant(self, options: Options) -> Variant | None:
        """None if the mode has no variants. Raises `UsageError` for one that it lacks."""
        if not (variants := self.variants()):
            return None
        name = options.extras.get("variant", next(iter(variants)))
        if not (isinstance(name, str) and name in variants):
            known = ", ".join(variants)
            raise UsageError(f"{self.title} has no variant {str(name)[:40]!r}; it has {known}.")
        return variants[name]

    def check(self, options: Options, keys: Collection[str] = ()) -> None:
        """Raises `UsageError` for a count of players that cannot play, or an unknown extra."""
        variant = self.variant(options)
        known = sorted({*keys, "variant"} if variant else keys)
        for key in options.extras.keys() - known:
            from difflib import get_close_matches

            close = get_close_matches(name := str(key)[:40], known, n=1)
            advice = f"did you mean {close[0]!r}?" if close else f"it has {', '.join(known)}."
            raise UsageError(f"{self.title} has no option {name!r} in `extras`; {advice}")
        if variant and options.players not in (seats := variant.players):
            allowed = " to ".join(map(str, sorted({seats[0], seats[-1]})))
            raise UsageError(f"{variant.title} is for {allowed} players, not {options.players}.")

    def variant_id(self, options: Options) -> str:
        variant = self.variant(options)
        return variant.id if variant else ""

    def switches(self) -> Mapping[str, Sequence[object]]:
        """The extras that a challenge code can hold, each with all its values, the default first.

        A code holds positions in this table, so it only ever grows at the end.
        At most 16 switches, of at most 64 values.
        """
        return {}

    def with_variant(self, extras: Plain, name: str) -> Plain:
        """The default is left unnamed, so that a game has one set of options and one hash."""
        others = {key: value for key, value in extras.items() if key != "variant"}
        return others if name == next(iter(self.variants()), name) else others | {"variant": name}

    def rules_of(self, options: Options) -> str:
        """The version of the rules that a world with these options plays by."""
        variant = self.variant(options)
        return variant.rules_version(options) if variant else self.rules_version()

    def next_options(self, world: World) -> Options | None:
        """Where play goes on once `world` is over: the next stage. None ends the run."""
        variant = self.variant(world.options)
        return variant.next_options(world) if variant else None

    def is_portable(self, options: Options) -> bool:
        """False if other systems compute this world differently, as with the engine's solver."""
        return True

    def follows(self, earlier: World, later: World) -> bool:
        """Whether play may go on in `later` when `earlier` is over, as `replay --verify` asks."""
        return later.hash() == self.create(later.options).hash()

    def bot(self, options: Options, seat: int) -> Bot | None:
        """The expert."""
        return None

    def planner(self, options: Options, seat: int) -> Planner | None:
        """The head of the bots with a person's limits."""
        return None

    def bot_of(self, skill: Skill, options: Options, seat: int) -> Bot | None:
        """A mode with no planner has its expert at every skill."""
        if skill in LIMITS and (planner := self.planner(options, seat)):
            return LimitedBot(planner, LIMITS[skill], options.seed, seat)
        return self.bot(options, seat)

    def is_ranked(self, options: Options) -> bool:
        """Whether a score made with these options can fairly stand beside the others."""
        variant = self.variant(options)
        return variant.is_ranked(options) if variant else True

    def describe_score(self, score: int) -> str:
        return f"{score:,}"

    def score_text(self, options: Options, score: int) -> str:
        """`describe_score`, as the variant that these options name counts it."""
        try:
            return (self.variant(options) or self).describe_score(score)
        except UsageError:
            return f"{score:,}"

    def stretch_of(self, world: World) -> int:
        """Which mark of a daily's strip play has got to, counting from 0."""
        return max(0, world.reached - 1)

    def describe_setting(self, options: Options) -> str:
        """Where a run begins, to tell it from others in a list. `options` may be a stranger's."""
        return ""

    def describe_reached(self, options: Options, reached: int) -> str:
        """A world's `reached`, in words. Both may be a stranger's."""
        return ""

    def add_arguments(self, parser: ArgumentParser) -> None:  # noqa: B027
        """Adds the mode's own flags to `play` and `sim`."""

    def extras(self, args: Namespace) -> Plain:
        """`Options.extras` from those flags."""
        return {}

    def add_commands(self, add_parser: Callable[..., ArgumentParser]) -> None:  # noqa: B027
        """Adds subcommands. Each sets a default `run(args) -> exit status`."""


def tuning_hash(tuning: object) -> str:
    """A fingerprint of every field of a tuning object, so that no figure goes unversioned."""
    return digest({"tuning": msgspec.to_builtins(tuning, str_keys=True, order="sorted")})[:8]
