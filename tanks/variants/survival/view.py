"""How Survival looks and sounds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from resources import palette
from shared.app.game.screen import GameScreen
from shared.draw.canvas import UNTINTED, Canvas
from shared.players.seats import Seat
from shared.rules.geometry import Rect
from shared.rules.rng import random_seed
from shared.text.i18n import N_, _
from shared.ui.help import Card
from shared.ui.menu import Row
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.world import Event
from tanks.rules.world import TankWorld
from tanks.variants.survival import panels
from tanks.variants.survival.camp import pads_work
from tanks.variants.survival.state import state_of
from tanks.variants.survival.tuning import UPGRADES, Upgrade
from tanks.view import help_cards, looks
from tanks.view.cues import Cue
from tanks.view.effects import BURST, Effects
from tanks.view.flipbooks import Flipbook
from tanks.view.help_cards import card
from tanks.view.notices import Banner
from tanks.view.painter import Poster
from tanks.view.tally import GameOver
from tanks.view.variant_view import VariantView

CHILL = Flipbook(("tanks/frost",), ticks=16, fade=14)
CUES = {
    "wave": Cue("wave"),
    "wave_cleared": Cue("wave_cleared"),
    "upgrade": Cue("upgrade"),
    "blast": Cue("mine_explode", 0.5, 1.3),
    "frost": Cue("freeze", 0.5, 1.2),
}
COUNTED = {"upgrade": N_("Upgrades chosen")}


class SurvivalView(VariantView):
    poster = Poster(
        "ground_earth",
        ("#.......#", ".........", ".........", ".........", ".........", "#.......#"),
        (
            *(("player1_3_up_0", 72, 52), ("shield_0", 72, 52), ("bullet_up", 68, 34)),
            *(("bullet_up", 76, 34), ("blast_2", 72, 16), ("armour_down_0", 44, 16)),
            *(("bulwark_down_0", 102, 16), ("fast_right_0", 18, 34), ("basic_right_0", 26, 56)),
            *(("power_left_0", 126, 34), ("sapper_left_0", 118, 56), ("upgrade_twin", 48, 80)),
            *(("upgrade_frost", 72, 80), ("upgrade_engine", 96, 80)),
        ),
    )
    soils = ("ground_earth",)
    cues, counted = CUES, COUNTED

    def help(self, shell: Shell) -> dict[str, list[Card]]:
        _clear, crystal, stars, lives, _friends, _shots = help_cards.basics(shell)
        waves = [
            card(
                ("player1_0_right_0", "basic_left_0", "fast_left_0", "armour_left_0"),
                _("Outlast the waves"),
                looks.sentences(help_cards.driving(shell), _("Each wave is larger than the last.")),
            ),
            card(
                ("upgrade_twin", "upgrade_frost", "upgrade_turret"),
                _("Choose an upgrade"),
                _("After each wave, every player drives onto one of three. They combine."),
            ),
            card(("leviathan_down_0",), _("Bosses"), _("Every fifth wave brings one.")),
        ]
        upgrades = [
            card((f"upgrade_{name}",), _(row.title), _(row.pitch)) for name, row in UPGRADES.items()
        ]
        pages = {_("Waves"): [*waves, crystal, stars, lives], _("Upgrades"): upgrades}
        return pages | help_cards.foes()

    def curtain_title(self, world: TankWorld) -> str:
        return _(self.variant.title)

    def orders(self, world: TankWorld) -> str:
        return _("Outlast the waves, and guard the crystal.")

    def draw_line_up(
        self, canvas: Canvas, box: Rect, world: TankWorld, seats: Sequence[Seat]
    ) -> None:
        for place, upgrade in enumerate(Upgrade):
            x = box.left + (place + 0.5) * box.width / len(Upgrade)
            canvas.picture(f"tanks/upgrade_{upgrade}", (x, box.centre[1]), 2)

    def draw_goal(self, canvas: Canvas, box: Rect, world: TankWorld) -> None:
        panels.draw_builds(canvas, box, world)

    def draw_pads(self, canvas: Canvas, world: TankWorld) -> None:
        waves = state_of(world.battle).waves
        tint = UNTINTED if pads_work(waves, world.tick) else looks.FAINT
        for pad in waves.offers:
            canvas.picture(f"tanks/upgrade_{pad.upgrade}", (pad.x, pad.y), tint=tint)

    def draw_notices(self, canvas: Canvas, field: Rect, world: TankWorld, clock: int) -> None:
        panels.draw_offers(canvas, field, world, clock)

    def react(self, effects: Effects, event: Event) -> None:
        at = (event.x or 0, event.y or 0)
        match event.type:
            case "frost":
                effects.scatter(CHILL, at, 3, 10)
            case "blast":
                effects.scatter(BURST, at, 6, (event.amount or 0) // 2)
            case "upgrade":
                effects.glitter(at)
                effects.pop_up(f"upgrade_{event.kind}", at)

    def passing_banner(self, event: Event) -> Banner | None:
        if event.type != "wave":
            return None
        return Banner(self.variant.describe_reached(event.amount or 0), palette.GOLD)

    def end_screen(self, game: GameScreen) -> Screen:
        return RunOver(game, _("You reached wave {number}").format(number=game.run.world.reached))


class RunOver(GameOver):
    def rows(self) -> list[Row]:
        retry, *others = super().rows()
        anew = partial(self.game.restart, replace(self.game.run.options, seed=random_seed()))
        return [retry, *[Row(_("New waves"), anew)] * (not self.game.daily), *others]
