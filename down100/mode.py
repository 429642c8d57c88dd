"""Down 100, as the launcher and the command line find it."""

from __future__ import annotations

import operator
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from down100.rules.options import (
    DEEPEST,
    HERO_KEYS,
    HEROES,
    MOST_EXTRA_LIVES,
    ROUNDS,
    ZONES,
    Extras,
    Layout,
)
from shared.errors import UsageError
from shared.mode import Mode
from shared.plain import BadDataError, Plain
from shared.rules.schema import NewerDataError
from shared.skill import Planner
from shared.text.i18n import N_, _
from shared.world import Bot, Options, World

if TYPE_CHECKING:
    from down100.rules.variant import ShaftVariant
    from down100.rules.world import Down100World
    from shared.app.mode_ui import ModeUI


class Down100Mode(Mode):
    id = "down100"
    title = N_("Down 100")
    pitch = N_("Drop a hundred floors before the ceiling gets you.")
    order = 10
    progress_merges = MappingProxyType({"down100.medals*": operator.or_})
    setbacks = ("hurt",)

    def variants(self) -> Mapping[str, ShaftVariant]:
        from down100.variants import VARIANTS

        return VARIANTS

    def create(self, options: Options) -> Down100World:
        from down100.rules.world import Down100World

        self.check(options, Extras.__struct_fields__)
        variant = self._variant_of(options)
        variant.twist_of(options)
        return Down100World.create(options, variant)

    def restore(self, state: Plain) -> Down100World:
        from down100.rules.state import options_in
        from down100.rules.world import Down100World

        options = options_in(state)
        if not isinstance(options.extras.get("variant", ""), str):
            raise BadDataError("This saved shaft names no way to play.")
        try:
            variant = self._variant_of(options)
            variant.twist_of(options)
        except UsageError:
            raise NewerDataError from None
        if options.players not in variant.players:
            raise BadDataError(f"This saved shaft is not a game of {variant.title}.")
        return Down100World(variant.state_type.read(state), variant)

    def _variant_of(self, options: Options) -> ShaftVariant:
        return self.variants()[self.variant_id(options)]

    def front(self) -> ModeUI:
        from down100.view.ui import Down100UI

        return Down100UI(self)

    def rules_version(self) -> str:
        return self.rules_of(Options())

    def follows(self, earlier: World, later: World) -> bool:
        from down100.rules.world import Down100World

        return isinstance(earlier, Down100World) and later.hash() == earlier.endless().hash()

    def bot(self, options: Options, seat: int) -> Bot:
        from down100.bot.expert import ShaftBot

        return self._variant_of(options).bot() or ShaftBot()

    def planner(self, options: Options, seat: int) -> Planner:
        from down100.bot.forecast import ShaftPlanner

        return self._variant_of(options).planner() or ShaftPlanner()

    def switches(self) -> Mapping[str, Sequence[object]]:
        return {
            "layout": [layout.value for layout in Layout],
            **dict.fromkeys(_SWITCHES, (True, False)),
            "zone": range(len(ZONES)),
            "rounds": ROUNDS,
            "depth": range(DEEPEST + 1),
            **dict.fromkeys(HERO_KEYS, ("", *HEROES)),
        }

    def describe_reached(self, options: Options, reached: int) -> str:
        try:
            return self._variant_of(options).describe_reached(reached)
        except UsageError:
            return ""

    def stretch_of(self, world: World) -> int:
        """The daily's score is its floor."""
        return max(0, world.score - 1) // _FLOORS_A_STRETCH

    def describe_score(self, score: int) -> str:
        return _("Floor {floor}").format(floor=score)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--layout",
            choices=[layout.value for layout in Layout],
            default=Layout.FAIR.value,
            help="in arcade, fair (the default) always has an unhurt route; classic is chance",
        )
        for switch in _SWITCHES:
            parser.add_argument(
                f"--no-{switch}", action="store_true", help=f"in arcade, make {switch} plain"
            )
        parser.add_argument(
            "--zone",
            type=str.lower,
            choices=ZONES,
            default=ZONES[0],
            help=f"where play starts; only {ZONES[0]}, the default, is ranked",
        )
        parser.add_argument(
            "--extra-lives",
            type=int,
            choices=range(MOST_EXTRA_LIVES + 1),
            default=0,
            help="times that a hero comes back, in arcade or adventure (default: 0)",
        )
        parser.add_argument(
            "--rounds",
            type=int,
            choices=sorted(ROUNDS),
            default=ROUNDS[0],
            help=f"that win a versus match (default: {ROUNDS[0]})",
        )
        parser.add_argument(
            "--hero", type=str.lower, choices=HEROES, default="", help="player 1's, in adventure"
        )
        parser.add_argument(
            "--depth",
            type=int,
            choices=range(DEEPEST + 1),
            default=0,
            help="how many harder rules an adventure has (default: 0)",
        )

    def extras(self, args: Namespace) -> Plain:
        switches: Plain = {switch: not getattr(args, f"no_{switch}") for switch in _SWITCHES}
        zone = ZONES.index(args.zone)
        later = {"zone": zone, "extra_lives": args.extra_lives, "rounds": args.rounds}
        later |= {"depth": args.depth, "hero": args.hero}
        extras = Extras(Layout(args.layout), **switches, **later)
        variants = self.variants()
        variant = variants.get(getattr(args, "variant", None) or next(iter(variants)))
        for name in Extras.__struct_fields__:
            given = getattr(extras, name) != getattr(Extras(), name)
            if given and variant and name not in variant.uses:
                flag = "no-" * (name in _SWITCHES) + name.replace("_", "-")
                users = " or ".join(id for id, other in variants.items() if name in other.uses)
                raise UsageError(f"--{flag} needs --variant {users}.")
        return extras.plain()


_FLOORS_A_STRETCH = 5
_SWITCHES = ("belts", "springs", "flips")

MODE = Down100Mode()
