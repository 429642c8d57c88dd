"""Adventure's poster, set-up row and ending."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from down100.rules.kinds import Kind
from down100.rules.tuning import Graded
from down100.rules.world import Down100World
from down100.variants.adventure import help as own_help
from down100.variants.adventure.field import AdventureField
from down100.variants.adventure.homecoming import Homecoming
from down100.variants.adventure.progress import Progress
from down100.variants.adventure.state import state_of
from down100.view import help, platform_looks
from down100.view.characters import CHARACTERS, Character, LineUp
from down100.view.choices import Choices
from down100.view.ending import Ending, Retries
from down100.view.field import Down100Field
from down100.view.platform_looks import Moment
from down100.view.screens import VariantScreens
from down100.view.themes import THEMES, ZONES, Theme
from shared.app.game_ui import Honours
from shared.app.words import clock_time
from shared.desktop.actions import Action
from shared.draw.canvas import Canvas
from shared.plain import Plain
from shared.rules.geometry import Rect
from shared.run import Run
from shared.text.i18n import N_, _
from shared.ui.help import Page
from shared.ui.menu import Row
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell
from shared.world import Options, Status

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

_MEDALS = 36  # px tall


class AdventureEnding(Ending):
    least_width = 620

    def __init__(self, game: GameScreen, field: Down100Field, retries: Retries) -> None:
        super().__init__(game, field, retries)
        self._medals = state_of(field.world).quest.medals
        self.picture_height += _MEDALS * bool(self._medals)

    def verdict_on_several(self) -> str:
        return _("Nobody is left!")

    def story(self) -> str:
        world, line = self._world, _("{score:,} points · Gems {gems} · Floor {floor} · {time}")
        gems, time = sum(hero.gems for hero in world.heroes), clock_time(world.tick)
        return line.format(score=world.score, gems=gems, floor=world.floor, time=time)

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        super().draw_picture(canvas, box)
        for place, (zone, medal) in enumerate(self._medals):
            x = box.centre[0] + 36 * (place - (len(self._medals) - 1) / 2)
            canvas.picture(f"down100/medal_{medal}_{THEMES[zone].id}", (x, box.bottom + 24))


class Skippable(Screen):
    """Lies unseen over the field while the homecoming plays, so that a press can skip it."""

    open_to_phones = True
    overlay = animated = appears_by_itself = True
    light_beneath = 1.0

    def __init__(self, game: GameScreen, field: Down100Field) -> None:
        super().__init__(game.shell)
        self._game, self._field = game, field
        self.music = THEMES[-1].tune

    def hints(self) -> list[Hint]:
        skip = _("Skip")
        return [
            Hint(skip, self.back, Action.CONFIRM),
            Hint(skip, self.back, Action.BACK, hidden=True),
        ]

    def on_update(self, seconds: float) -> None:
        self._game.animate(seconds)
        if self._field.finished:
            self.back()

    def back(self) -> None:
        if isinstance(self._field.finale, Homecoming):
            self._field.finale.skip()
        self.shell.screens.pop()

    def draw(self, canvas: Canvas) -> None:
        pass


class AdventureScreens(VariantScreens):
    ending_type = AdventureEnding
    poster_theme = THEMES[1]
    offered_first = True
    difficulty_notes = Graded(
        N_("A gentle pace, and a net: a fall costs life, then puts you back."),
        N_("A brisker pace, and no net."),
        N_("Fast from the first floor, with little room for a slip."),
    )

    @property
    def progress(self) -> Progress:
        return Progress(self.ui.profile.records)

    def field(self, shell: Shell, world: Down100World, line_up: LineUp) -> Down100Field:
        field = AdventureField(shell, world, line_up)
        field.progress = self.progress
        return field

    def draw_poster(self, canvas: Canvas, theme: Theme, heroes: LineUp) -> None:
        canvas.picture("down100/rail", (14, 8))
        platform_looks.draw(canvas, Kind.CART, (26, 31), Moment(), theme)
        platform_looks.draw(canvas, Kind.GOLD, (134, 10), Moment(), theme)
        canvas.picture("down100/chest_open", (111, 31))
        canvas.picture(heroes[0].picture("cheer_1"), (40, 47))
        for frame, at in enumerate(((66, 68), (86, 75), (106, 68))):
            canvas.picture(f"down100/gem_{frame}", at)
        canvas.picture("down100/pickup_parachute_1", (14, 73))

    def help_pages(self) -> list[Page]:
        zones = [help.upper_zones(), help.lower_zones()]
        return [help.basics(), own_help.adventure(), *zones, own_help.medals()]

    def setup_rows(self, choices: Choices) -> list[Row]:
        return [choices.zone_row(self.progress.checkpoint)]

    def extras(self, choices: Choices) -> Plain:
        return choices.zone(self.progress.checkpoint)

    def preview_options(self, usual: Options) -> Options:
        """The preview starts below the first zone, which has nothing of Adventure's own."""
        return replace(usual, extras=usual.extras | {"zone": 1 + usual.seed % (len(ZONES) - 1)})

    def retries(self, game: GameScreen, usual: Retries) -> Retries:
        zone = min(cast(AdventureField, game.field).zone_reached, self.progress.checkpoint)
        run = game.run
        if (
            game.daily
            or run.world.status is Status.WON
            or zone <= run.options.extras.get("zone", 0)
        ):
            return usual

        def go_on() -> None:
            options = self.ui.retry_options(run)
            game.restart(replace(options, extras=options.extras | {"zone": zone}))

        label = _("Go on from {zone}").format(zone=_(ZONES[zone].name))
        return Retries(_("Start again"), [Row(label, go_on)])

    def finale_is_playing(self, game: GameScreen) -> None:
        self.ui.shell.screens.push(Skippable(game, cast(AdventureField, game.field)))

    def keep_progress(self, run: Run) -> None:
        for hero in self.progress.keep(run, cast(Down100World, run.world)):
            self.ui.shell.notify(f"{_('A new hero!')} {_(hero.name)}")

    def honours(self) -> list[Honours]:
        return self.progress.honours()

    def unlocked(self) -> list[Character]:
        return self.progress.unlocked

    def how_to_unlock(self) -> str:
        count = self.progress.medal_count
        coming = next((hero for hero in CHARACTERS if hero.medals > count), None)
        line = _("Adventure's medals unlock more: you have {count}, and the next needs {need}.")
        return line.format(count=count, need=coming.medals) if coming else ""
