"""Down 100, as the launcher and the command line find it."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from down100.rules import tuning
from down100.rules.options import Layout
from shared.i18n import N_, _
from shared.mode import Mode, tuning_digest
from shared.plain import Plain
from shared.world import Bot, Options, World

if TYPE_CHECKING:
    from down100.rules.world import Down100World
    from shared.app.mode_ui import ModeUI

RULES_REVISION = 1  # goes up with any change of rule that tuning.py does not show


class Down100Mode(Mode):
    id = "down100"
    title = N_("Down 100")
    pitch = N_("Drop a hundred floors before the ceiling gets you.")
    order = 10

    def create(self, options: Options) -> Down100World:
        from down100.rules.world import Down100World

        return Down100World.create(options)

    def restore(self, state: Plain) -> Down100World:
        from down100.rules.world import Down100World

        return Down100World.restore(state)

    def front(self) -> ModeUI:
        from down100.view.ui import Down100UI

        return Down100UI(self)

    def rules_version(self) -> str:
        return f"{RULES_REVISION}-{tuning_digest(tuning)}"

    def follows(self, earlier: World, later: World) -> bool:
        from down100.rules.world import Down100World

        return isinstance(earlier, Down100World) and later.hash() == earlier.endless().hash()

    def bot(self, options: Options, seat: int) -> Bot:
        from down100.bot.expert import ShaftBot

        return ShaftBot()

    def describe_score(self, score: int) -> str:
        return _("Floor {floor}").format(floor=score)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--layout",
            choices=[layout.value for layout in Layout],
            default=Layout.FAIR.value,
            help="fair always has an unhurt route; classic is pure chance (default: fair)",
        )
        for switch in _SWITCHES:
            parser.add_argument(
                f"--no-{switch}", action="store_true", help=f"make {switch} plain platforms"
            )

    def extras(self, args: Namespace) -> Plain:
        switches = {switch: not getattr(args, f"no_{switch}") for switch in _SWITCHES}
        return {"layout": args.layout, **switches}


_SWITCHES = ("belts", "springs", "flips")

MODE = Down100Mode()
