"""Tank Battle, as the app sees it."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from shared.i18n import N_, _
from shared.mode import Mode, tuning_digest
from shared.plain import Plain
from shared.world import Bot, Options, Status, World
from tanks.rules import tuning

if TYPE_CHECKING:
    from shared.app.mode_ui import ModeUI
    from tanks.rules.world import TankWorld

RULES_EDITION = 1  # goes up when a rule changes and no figure in `tuning` does


class TanksMode(Mode):
    id = "tanks"
    title = N_("Tank Battle")
    pitch = N_("Hold the base through 35 stages, alone or with a friend.")
    order = 20

    def create(self, options: Options) -> TankWorld:
        from tanks.rules.world import TankWorld

        return TankWorld.create(options)

    def restore(self, state: Plain) -> TankWorld:
        from tanks.rules.world import TankWorld

        return TankWorld.restore(state)

    def front(self) -> ModeUI:
        from tanks.ui import TanksUI

        return TanksUI(self)

    def rules_version(self) -> str:
        return f"{RULES_EDITION}-{tuning_digest(tuning)}"

    def follows(self, earlier: World, later: World) -> bool:
        from tanks.rules.deployment import Extras
        from tanks.rules.world import TankWorld
        from tanks.stages import CAMPAIGN_LENGTH

        assert isinstance(earlier, TankWorld) and isinstance(later, TankWorld)
        own = Extras.of(earlier.options).stage_text is not None
        if not own and earlier.stage_number == CAMPAIGN_LENGTH:
            return False
        options = earlier.next_options(later.stage if own else earlier.stage_number + 1)
        return earlier.status is Status.WON and later.hash() == self.create(options).hash()

    def bot(self, options: Options, seat: int) -> Bot:
        from tanks.bot import TankBot

        return TankBot()

    def is_ranked(self, options: Options) -> bool:
        """A player's own stage may hold any number of enemies."""
        return options.extras.get("stage_text") is None

    def describe_setting(self, options: Options) -> str:
        stage = options.extras.get("stage", 1)
        if not self.is_ranked(options):
            return _("Own stage")
        return _("From stage {number}").format(number=stage) if isinstance(stage, int) else ""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--stage",
            default="1",
            metavar="NUMBER|FILE",
            help="a stage of the campaign, or a stage file (default: 1)",
        )

    def extras(self, args: Namespace) -> Plain:
        from tanks.stages import campaign_stage, read_stage, stage_text
        from tanks.stages.cli import print_warnings

        try:
            number = int(args.stage)
        except ValueError:
            path = Path(args.stage)
            stage = read_stage(path)
            print_warnings(path, stage)
            return {"stage_text": stage_text(stage)}
        campaign_stage(number)  # refuses a number that the campaign lacks
        return {"stage": number}

    def add_commands(self, add_parser: Callable[..., ArgumentParser]) -> None:
        from tanks.stages.cli import add_commands

        add_commands(add_parser)


MODE = TanksMode()
