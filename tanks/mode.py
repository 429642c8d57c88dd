"""Tank Battle, as the app sees it."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from shared.errors import UsageError
from shared.mode import Mode
from shared.plain import Plain
from shared.skill import Planner
from shared.text.i18n import N_, _
from shared.world import Bot, Options, Status, World

if TYPE_CHECKING:
    from shared.app.mode_ui import ModeUI
    from tanks.rules.variant import TankVariant
    from tanks.rules.world import TankWorld
    from tanks.stages import Stage


class TanksMode(Mode):
    id = "tanks"
    title = N_("Tank Battle")
    pitch = N_("Hold the base with up to three friends, or fight them.")
    order = 20
    setbacks = ("player_explode", "base_hit")
    progress_merges = MappingProxyType({"tanks/*/ticks": min})

    def create(self, options: Options, stage: Stage | None = None) -> TankWorld:
        """`stage` stands in for the one that the options name, and may be of any even size."""
        from tanks.rules.deployment import deploy
        from tanks.rules.extras import Extras
        from tanks.rules.world import TankWorld

        self.check(options, Extras.__struct_fields__)
        variant = self.variant(options)
        return TankWorld(variant, deploy(options, variant, stage or variant.stage_of(options)))

    def restore(self, state: Plain, stage: Stage | None = None) -> TankWorld:
        """A world that was created with a `stage` needs it again."""
        from tanks.rules.snapshot import from_data
        from tanks.rules.world import TankWorld

        return TankWorld(*from_data(state, self.variants(), stage))

    def variants(self) -> Mapping[str, TankVariant]:
        from tanks.variants import VARIANTS

        return VARIANTS

    def variant(self, options: Options) -> TankVariant:
        return self.variants()[getattr(super().variant(options), "id", "")]

    def switches(self) -> Mapping[str, Sequence[object]]:
        from tanks.rules.extras import MAX_KILLS, USUAL_KILLS
        from tanks.stages import CAMPAIGN_LENGTH

        own = {key: values for v in self.variants().values() for key, values in v.switches.items()}
        return {
            "stage": range(1, CAMPAIGN_LENGTH + 1),
            "borrow_lives": (False, True),
            "teams": (False, True),
            # Five is last, since the codes of 2.0 had it as the default.
            "kills": (USUAL_KILLS, *range(1, 5), *range(6, MAX_KILLS + 1), 5),
            "tank": own.get("tank", ("",)),
        }

    def front(self) -> ModeUI:
        from tanks.ui import TanksUI

        return TanksUI(self)

    def rules_version(self) -> str:
        return self.rules_of(Options())

    def follows(self, earlier: World, later: World) -> bool:
        from tanks.rules.world import TankWorld

        assert isinstance(earlier, TankWorld) and isinstance(later, TankWorld)
        options = self.next_options(earlier)
        if not earlier.is_ours and earlier.status is Status.WON:
            options = earlier.next_options(later.stage)
        return options is not None and later.hash() == self.create(options).hash()

    def bot(self, options: Options, seat: int) -> Bot:
        from tanks.bot import TankBot

        return TankBot(self.variant(options).wanted)

    def planner(self, options: Options, seat: int) -> Planner:
        from tanks.bot.planner import TankPlanner

        return TankPlanner(self.variant(options).wanted)

    def describe_setting(self, options: Options) -> str:
        stage = options.extras.get("stage", 1)
        if options.extras.get("stage_text") is not None:
            return _("Own stage")
        if not isinstance(stage, int) or not (variant := self._known_variant(options)):
            return ""
        if variant.competitive:
            return variant.describe_reached(stage)
        return variant.describe_start(stage)

    def describe_reached(self, options: Options, reached: int) -> str:
        variant = self._known_variant(options)
        return variant.describe_reached(reached) if variant and reached > 0 else ""

    def _known_variant(self, options: Options) -> TankVariant | None:
        try:
            return self.variant(options)
        except UsageError:
            return None

    def add_arguments(self, parser: ArgumentParser) -> None:
        from tanks.stages.cli import add_legend

        parser.add_argument(
            "--stage",
            default="1",
            metavar="NUMBER|FILE|FOLDER",
            help="one of the variant's stages or arenas, a stage file or a campaign (default: 1)",
        )
        add_legend(parser)
        parser.add_argument(
            "--borrow-lives",
            action="store_true",
            help="a player with no lives can press fire to take one of a partner's",
        )
        parser.add_argument("--teams", action="store_true", help="versus: two teams, a base each")
        parser.add_argument(
            "--kills", type=int, metavar="N", help="versus: points to win (default: 15)"
        )
        parser.add_argument(
            "--tank",
            type=str.lower,
            metavar="NAME[,NAME...]",
            help="survival: the starting tank of player 1, and of any others",
        )

    def extras(self, args: Namespace) -> Plain:
        from tanks.rules.extras import MAX_KILLS, USUAL_KILLS
        from tanks.stages import stage_text
        from tanks.stages.cli import stages_at
        from tanks.variants import variant_for

        name, kills = getattr(args, "variant", None), getattr(args, "kills", None)
        extras: Plain = {
            key: True for key in ("borrow_lives", "teams") if getattr(args, key, False)
        }
        if tank := getattr(args, "tank", None):
            extras["tank"] = tank
        if kills not in (None, USUAL_KILLS):
            if kills not in range(1, MAX_KILLS + 1):
                raise UsageError(f"--kills must be from 1 to {MAX_KILLS}, not {kills}.")
            extras["kills"] = kills
        try:
            extras["stage"] = int(args.stage)
        except ValueError:
            args.own_stages = stages = stages_at(Path(args.stage), args)  # for `play_as_asked`
            extras["stage_text"], name = stage_text(stages[0]), name or variant_for(*stages)
        options = Options(extras=self.with_variant(extras, name) if name else extras)
        variant = self.variant(options)
        if "stage" in extras:
            variant.stage(extras["stage"])  # refuses a number that the variant lacks
        for other in self.variants().values():
            for key in other.own_extras:
                if getattr(args, key, None) and key not in variant.own_extras:
                    raise UsageError(f"--{key} needs --variant {other.id}.")
        return options.extras

    def add_commands(self, add_parser: Callable[..., ArgumentParser]) -> None:
        from tanks.stages.cli import add_commands

        add_commands(add_parser)


MODE = TanksMode()
