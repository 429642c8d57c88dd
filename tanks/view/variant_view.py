"""What a way to play puts on screen. Each variant's `view.py` overrides the parts that differ."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, ClassVar

from shared.app.game.screen import GameScreen
from shared.app.game_ui import Honours
from shared.app.words import DIFFICULTY_NAMES, clock_time
from shared.draw.canvas import Canvas
from shared.plain import Plain
from shared.rules.geometry import Point, Rect
from shared.run import Run
from shared.storage.settings import Settings
from shared.text.i18n import N_, _
from shared.ui.field import Hud
from shared.ui.help import Card
from shared.ui.menu import Row, switch_row
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.world import Difficulty, Event, Options
from tanks.kinds import KINDS, Kind
from tanks.rules.state import Prize, Tank
from tanks.rules.variant import TankVariant
from tanks.rules.world import TankWorld
from tanks.stages.stage import BOSS
from tanks.view import goal_panel, help_cards, looks, notices, painter, player_panel, stage_card
from tanks.view.cues import Cue
from tanks.view.effects import Effects
from tanks.view.notices import Banner
from tanks.view.progress import Progress

Chooser = Callable[[Shell, Progress, int, Callable[[int], object]], Screen]
MIXED_BRAINS = {
    Difficulty.EASY: N_("Most enemies only patrol, and your shots cannot harm the base."),
    Difficulty.NORMAL: N_("Some enemies patrol, some chase you, and a few hunt."),
    Difficulty.HARD: N_("More enemies hunt: they plan routes, aim, and dodge."),
}


class VariantView:
    poster: painter.Poster | None = None
    soils: Sequence[str] = painter.SOILS
    stages_a_soil = 1
    preview_stages: Sequence[int] = (1,)
    """For the launcher's card: stages with few trees, and the fighting in the middle."""
    preview_players = 2
    difficulty_notes: Mapping[Difficulty, str] = MIXED_BRAINS
    stage_label = N_("Stage select")
    chooser: Chooser | None = None
    """The screen on which a stage is chosen, if not the wall of thumbnails."""
    takes_own_stages = False
    shows_base_hits = True
    story: looks.Story | None = None
    cues: ClassVar[Mapping[Any, Cue]] = {}
    """The sounds of its own events, by type, or by type and kind."""
    counted: ClassVar[Mapping[str, str]] = {}
    """Labels for those of its own events that the lifetime figures count."""

    def __init__(self, variant: TankVariant) -> None:
        self.variant = variant

    # The set-up

    @property
    def stage_key(self) -> str:
        """Where the choices keep the number of the chosen stage."""
        return f"{self.variant.id}_stage"

    def stage_note(self, number: int) -> str:
        return _(self.variant.stage(number).hint)

    def describe_stage(self, progress: Progress, number: int) -> str:
        """The words under a stage's picture, where it is chosen."""
        return _(self.variant.stage(number).hint)

    def seat_row(self, choices: Plain, progress: Progress, place: int) -> Row | None:
        """What the person in a place of the party chooses for themselves."""
        return None

    def seat_extras(self, choices: Plain, progress: Progress, places: Sequence[int]) -> Plain:
        """The seats' choices as extras. `places` has each seat's place in the party."""
        return {}

    def setup_rows(self, choices: Plain, progress: Progress) -> list[Row]:
        """At most two rows, which stand under the row that chooses the stage."""
        return []

    def more_rows(self, choices: Plain) -> list[Row]:
        note = _(
            "A player with no lives can press fire to borrow one from the partner who has most."
        )
        choose = partial(choices.__setitem__, "borrow_lives")
        return [
            switch_row(_("Borrow lives"), choices.get("borrow_lives") is not False, choose, note)
        ]

    def check_choices(self, settings: Settings, mode_id: str) -> None:
        """Tells the player of any choice that was edited into something that is not offered."""
        settings.check_choice(mode_id, "borrow_lives", True)

    def extras(self, choices: Plain, options: Options, progress: Progress) -> Plain:
        """Leaves out what is at its default, so that a game has one set of options."""
        borrowing = options.players > 1 and choices.get("borrow_lives") is not False
        return {"borrow_lives": True} if borrowing else {}

    def help(self, shell: Shell) -> dict[str, list[Card]]:
        """Its pages of How to play, by tab. Power-ups and terrain follow them."""
        return {_("Basics"): help_cards.basics(shell)} | help_cards.foes()

    def prize_notes(self) -> dict[Prize, str]:
        """For the help: the power-ups that do something else here."""
        return {}

    def honours(self, progress: Progress) -> list[Honours]:
        return [Honours(_(self.variant.title), progress.medal_honours())] * progress.is_campaign

    def keep_progress(self, shell: Shell, progress: Progress, run: Run) -> None:
        """Stores what has been earned in mid-battle. It is called after every tick."""

    # The curtain

    def curtain_title(self, world: TankWorld) -> str:
        return self.heading(world)

    def chapter(self, world: TankWorld) -> str:
        return ""

    def orders(self, world: TankWorld) -> str:
        """What the players must do to win, or to last."""
        return looks.stage_orders(world.stage)

    def draw_line_up(self, canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
        """Shows whom the players are about to meet."""
        if world.stage.playable_goal == BOSS:
            zoom = int(box.height // KINDS[Kind(world.stage.boss)].size)
            canvas.picture(f"tanks/{painter.portrait(world.stage.boss)}", box.centre, zoom)
        else:
            stage_card.draw_enemy_mix(canvas, world.stage, box, 3)

    # The panels

    def heading(self, world: TankWorld) -> str:
        return self.variant.describe_reached(world.reached)

    def footer(self, world: TankWorld) -> tuple[str, str]:
        """The words at each end of the line under the stage's name."""
        clock = clock_time(world.tick, round_up=True)
        if self.variant.is_campaign and world.is_ours and world.tick <= world.par_ticks:
            clock += f" / {clock_time(world.par_ticks, round_up=True)}"  # the medal's time
        return _(DIFFICULTY_NAMES[world.options.difficulty]), clock

    def draw_score(self, canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
        player_panel.draw_score(canvas, box, world, hud)

    def frags(self, world: TankWorld, seat: int) -> int | None:
        """A match's points, which a seat's card shows in place of its lives and score."""
        return None

    def fills_panel(self, world: TankWorld) -> bool:
        """Whether `draw_goal` needs the room of the controls too."""
        return False

    def draw_goal(self, canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
        goal_panel.SECTIONS[world.stage.playable_goal](canvas, box, world)

    def caption(self, world: TankWorld) -> tuple[str, str] | None:
        """What is written beneath the field, for a phone, which does not show that."""
        if boss := world.boss:
            return _(boss.model.title), _(looks.BOSS_ADVICE[boss.kind])
        twist = self.variant.twist_of(world.options)
        return (_(twist.title), _(twist.line)) if twist else None

    # The field

    def soil(self, number: int) -> str:
        return self.soils[(number - 1) // self.stages_a_soil % len(self.soils)]

    def draw_floor(self, canvas: Canvas, world: TankWorld) -> None:
        """Draws under the tanks, in field pixels."""

    def draw_pads(self, canvas: Canvas, world: TankWorld) -> None:
        """Draws over the trees, in field pixels."""

    def draw_trim(self, canvas: Canvas, world: TankWorld, tank: Tank, at: Point) -> None:
        """Draws whatever a player's tank wears, in field pixels."""

    def draw_notices(self, canvas: Canvas, field: Rect, world: TankWorld, clock: int) -> None:
        """Draws over everything, in screen pixels from the field's bottom left."""

    def react(self, effects: Effects, world: TankWorld, event: Event) -> None:
        """Shows one of its own events."""

    def passing_banner(self, event: Event) -> Banner | None:
        return None

    def final_banner(self, world: TankWorld, hud: Hud) -> Banner | None:
        return notices.final_banner(world)

    # Between and after battles

    def pause_screen(self, game: GameScreen) -> Screen | None:
        return None

    def end_screen(self, game: GameScreen) -> Screen | None:
        """Its own screen for a battle that is over, in place of the tally or Game over."""
        return None

    def interlude(self, game: GameScreen, progress: Progress, go_on: Callable[[], object]) -> None:
        """Shows whatever comes between a cleared stage and the next, and then calls `go_on`."""
        go_on()


@cache
def view_of(variant: TankVariant) -> VariantView:
    view: VariantView = (variant.view() or VariantView)(variant)
    return view


class MissionView(VariantView):
    """What the campaigns' views share."""

    takes_own_stages = True

    def stage_note(self, number: int) -> str:
        return _("See the whole campaign, and start from any stage that you have reached.")
