"""How Survival looks and sounds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import dist

from resources import palette
from shared.app.game.screen import GameScreen
from shared.app.game_ui import Honours
from shared.draw.canvas import UNTINTED, Canvas
from shared.plain import Plain
from shared.rules.geometry import Point, Rect
from shared.rules.rng import random_seed
from shared.run import Run
from shared.text.i18n import N_, _
from shared.ui.field import Hud
from shared.ui.help import Card
from shared.ui.menu import Row
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.world import Event
from tanks.rules.state import Tank
from tanks.rules.world import TankWorld
from tanks.stages.stage import DESTROY
from tanks.variants.survival import finds, panels, tables
from tanks.variants.survival.camp import pads_work
from tanks.variants.survival.state import state_of
from tanks.variants.survival.tables import EVOLUTIONS, TANKS, UPGRADES, USUAL_TANK, Upgrade
from tanks.variants.survival.upgrades import blades, build_of, tank_name
from tanks.view import goal_panel, help_cards, looks
from tanks.view.cues import Cue
from tanks.view.effects import BURST, SPARK, Effects
from tanks.view.flipbooks import Flipbook
from tanks.view.help_cards import card
from tanks.view.notices import Banner
from tanks.view.painter import Poster
from tanks.view.progress import Progress
from tanks.view.tally import GameOver
from tanks.view.variant_view import VariantView

CHILL = Flipbook(("tanks/frost",), ticks=16, fade=14)
STRIKES = {
    Upgrade.ARC: Flipbook.numbered("arc", 3, ticks=12),
    Upgrade.RAILGUN: Flipbook.numbered("railgun", 3, ticks=12),
    Upgrade.BEACON: Flipbook.numbered("beacon", 3, ticks=18),
    Upgrade.BLADES: SPARK,
}
CUES: dict[object, Cue] = {
    "wave": Cue("wave"),
    "wave_cleared": Cue("wave_cleared"),
    "upgrade": Cue("upgrade"),
    "blast": Cue("mine_explode", 0.5, 1.3),
    "frost": Cue("freeze", 0.5, 1.2),
    "roll_out": Cue(USUAL_TANK),
    **{("roll_out", name): Cue(name) for name in TANKS},
    **{name.value: Cue(name, 0.6) for name in EVOLUTIONS},
    **{("upgrade", name): Cue(name, jolt=8) for name in EVOLUTIONS},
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
    soils = (*map("ground_{}".format, ("earth", "meadow", "flags", "meadow", "plates")), "ground")
    preview_stages = (1, 2, 5)
    stage_label = N_("Field")
    cues, counted = CUES, COUNTED

    def describe_stage(self, progress: Progress, number: int) -> str:
        if number > progress.furthest_open:
            need = finds.how_to_open(progress, tables.FIELD_MEDALS[number - 1])
            return looks.sentences(need, _("On each field, waves 5 and 10 win one."))
        best = _("Most waves cleared: {count}").format(count=progress.stored(number))
        return f"{self.stage_note(number)}\n{best}"

    def seat_row(self, choices: Plain, progress: Progress, place: int) -> Row:
        return finds.tank_row(choices, progress, place)

    def seat_extras(self, choices: Plain, progress: Progress, places: Sequence[int]) -> Plain:
        tanks = tables.tank_extra([finds.chosen_tank(choices, progress, place) for place in places])
        return {"tank": tanks} if tanks else {}

    def honours(self, progress: Progress) -> list[Honours]:
        return finds.honours(progress)

    def keep_progress(self, shell: Shell, progress: Progress, run: Run) -> None:
        finds.keep(shell, progress, run)

    def help(self, shell: Shell) -> dict[str, list[Card]]:
        steel = _("It is your base. After a hit its wall is steel, and it is safe, for 8 seconds.")
        _clear, crystal, stars, lives, _friends, _shots = help_cards.basics(shell, steel)
        waves = [
            card(
                ("player1_0_right_0", "basic_left_0", "fast_left_0", "armour_left_0"),
                _("Outlast the waves"),
                looks.sentences(help_cards.driving(shell), _("Each wave is larger than the last.")),
            ),
            card(
                ("upgrade_twin", "upgrade_frost", "upgrade_turret"),
                _("Choose an upgrade"),
                _("After each wave, drive onto one of three. You can hold six, and pairs evolve."),
            ),
            card(("leviathan_down_0",), _("Bosses"), _("Every fifth wave brings one.")),
        ]
        upgrades, evolutions = [], []
        for name, row in UPGRADES.items():
            if row.needs:
                pictures = [f"upgrade_{each}" for each in (*row.needs, name)]
                evolutions.append(
                    card(pictures, _(row.title), looks.sentences(_(row.pitch), finds.recipe(name)))
                )
            else:
                upgrades.append(card((f"upgrade_{name}",), _(row.title), _(row.pitch)))
        tanks = [card((f"{name}_1",), _(row.title), _(row.pitch)) for name, row in TANKS.items()]
        first = [*waves, crystal, stars, lives, *tanks]
        return {_("Waves"): first, _("Upgrades"): upgrades + evolutions} | help_cards.foes()

    def curtain_title(self, world: TankWorld) -> str:
        return _(self.variant.title)

    def orders(self, world: TankWorld) -> str:
        return _("Outlast the waves, and guard the crystal.")

    def draw_line_up(self, canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
        """Shows each player's starting tank."""
        width = box.width / len(hud.seats)
        for seat, colour in enumerate(hud.colours[: len(hud.seats)]):
            name = tank_name(world.battle, seat)
            below = Rect(box.left + seat * width, box.bottom + 2, width, 24)
            canvas.picture(f"tanks/{name}_{colour + 1}", (below.centre[0], box.top - 18), 3)
            canvas.text(_(TANKS[name].title), below, looks.SEAT_COLOURS[colour], align="centre")

    def fills_panel(self, world: TankWorld) -> bool:
        return bool(state_of(world.battle).waves.choosing)

    def draw_goal(self, canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
        waves = state_of(world.battle).waves
        if self.fills_panel(world):
            panels.draw_offers(canvas, box, world, waves)
        else:
            goal_panel.SECTIONS[DESTROY](canvas, box, world)

    def caption(self, world: TankWorld) -> tuple[str, str] | None:
        """A phone has room for one offer: the nearest to the first player who is choosing."""
        waves = state_of(world.battle).waves
        tanks = (
            tank for seat in waves.choosing for tank in world.tanks.values() if tank.seat == seat
        )
        if not (waves.offers and (tank := next(tanks, None))):
            return super().caption(world)
        pad = min(waves.offers, key=lambda pad: dist((pad.x, pad.y), (tank.x, tank.y)))
        return _(UPGRADES[pad.upgrade].title), _(UPGRADES[pad.upgrade].pitch)

    def draw_trim(self, canvas: Canvas, world: TankWorld, tank: Tank, at: Point) -> None:
        if (name := tank_name(world.battle, tank.seat or 0)) != USUAL_TANK:
            canvas.picture(f"tanks/{name}_{tank.facing}", at)
        for dx, dy in (
            blades(world.tick) if Upgrade.BLADES in build_of(world.battle, tank.seat) else ()
        ):
            canvas.picture(f"tanks/blade_{world.tick // 2 % 2}", (at[0] + dx, at[1] + dy))

    def pause_screen(self, game: GameScreen) -> Screen:
        return panels.BuildPause(game)

    def draw_pads(self, canvas: Canvas, world: TankWorld) -> None:
        waves = state_of(world.battle).waves
        tint = UNTINTED if pads_work(waves, world.tick) else looks.FAINT
        for pad in waves.offers:
            canvas.picture(f"tanks/upgrade_{pad.upgrade}", (pad.x, pad.y), tint=tint)

    def draw_notices(self, canvas: Canvas, field: Rect, world: TankWorld, clock: int) -> None:
        panels.draw_pointers(canvas, field, state_of(world.battle).waves, clock)

    def react(self, effects: Effects, world: TankWorld, event: Event) -> None:
        at = (event.x or 0, event.y or 0)
        match event.type:
            case "frost":
                effects.scatter(CHILL, at, 3, 10)
            case "blast":
                effects.scatter(BURST, at, 6, (event.amount or 0) // 2)
            case "blizzard":
                effects.scatter(CHILL, at, 14, (event.amount or 0) // 2)
            case "arc" if source := world.tanks.get(event.id or 0):
                effects.trace(STRIKES[Upgrade.ARC], (source.x, source.y), at)
            case "beacon":
                base = min(world.terrain.bases, key=partial(dist, at))
                effects.trace(STRIKES[Upgrade.BEACON], base, at)
            case "arc" | "railgun" | "blades":
                effects.flames.play(STRIKES[Upgrade(event.type)], at)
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
