"""The end of a run: who won, what became of each hero, and the ways to play on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from down100.rules.heroes import Cause, Hero
from down100.rules.kinds import Kind
from down100.rules.platforms import Heat
from down100.rules.world import Down100World
from down100.view import fittings, platform_looks, poses
from down100.view.banner import winner
from down100.view.field import Down100Field
from down100.view.ghost import Ghost
from down100.view.platform_looks import Moment
from down100.view.scenery import draw_close_up
from down100.view.themes import theme_of
from resources import palette
from shared.app.game.end import EndScreen
from shared.app.words import clock_time, who_won
from shared.draw.canvas import Canvas
from shared.party.seats import seat_names
from shared.rules.geometry import Point, Rect
from shared.text.i18n import N_, _
from shared.ui.menu import Row
from shared.world import TICK_RATE, Status

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

_CAUSES: Mapping[str, str] = {
    Cause.SPIKES: N_("Landed on spikes"),
    Cause.CEILING: N_("Caught by the ceiling"),
    Cause.FALL: N_("Fell out of the shaft"),
    Cause.ICICLE: N_("Hit by an icicle"),
    Cause.HEAT: N_("Burnt on a hot plate"),
}
_ZOOM = 3
_WINDOW, _CAPTION = 148, 28  # px tall
_COLUMN = 190  # px for each hero, at the least


class Retries(NamedTuple):
    """The label of the row that plays again, and the rows before and after it."""

    label: str
    before: Sequence[Row] = ()
    after: Sequence[Row] = ()


def _race_result(world: Down100World, ghost: Ghost) -> str:
    score = world.variant.describe_score(ghost.score)
    return who_won(world.score - ghost.score, ghost.name, score)


class Ending(EndScreen):
    """A variant's subclass says who won, and adds its own words and pictures."""

    least_width = 560  # px
    causes = _CAUSES
    """The title for a lone hero, by what killed them."""

    def __init__(self, game: GameScreen, field: Down100Field, retries: Retries) -> None:
        self._world = world = field.world
        self._line_up, self._retries = field.line_up, retries
        self._names = seat_names(game.run.seats)
        can_go_on = world.status is Status.WON and world.variant.can_be_endless
        onward = [Row(_("Keep going down"), self._go_on)] if can_go_on else []
        story = self.story() + (f"\n{_race_result(world, field.ghost)}" if field.ghost else "")
        super().__init__(game, self.verdict(), story, onward=onward, retry=retries.label)
        self.width = max(self.least_width, _COLUMN * len(self._names) + 48)
        self._captioned = len(self._names) > 1
        self.picture_height = _WINDOW + 12 + _CAPTION * self._captioned
        if self.victor is not None:
            self.title_colour = self._line_up[self.victor].colour

    @property
    def victor(self) -> int | None:
        """The seat that beat the others, if they played against each other."""
        return self._world.state.survivor

    def verdict(self) -> str:
        world, names = self._world, self._names
        if self.victor is not None:
            return winner(names[self.victor])
        if world.status is Status.WON:
            return _("You made it!") if len(names) == 1 else _("You made it together!")
        if len(names) == 1:
            return _(self.causes.get(world.heroes[0].killed_by or "", _CAUSES[Cause.FALL]))
        return self.verdict_on_several()

    def verdict_on_several(self) -> str:
        """The title when several played, and none of them won."""
        return _("The bots win!") if self._world.status is Status.PLAYING else _("A draw!")

    def story(self) -> str:
        world, line = self._world, _("Floor {floor} · {time} · Seed {seed}")
        return line.format(floor=world.floor, time=clock_time(world.tick), seed=world.options.seed)

    def has_won(self, hero: Hero) -> bool:
        if self.victor is not None:
            return hero.seat == self.victor
        return self._world.seat_results()[hero.seat].status is Status.WON

    def rows(self) -> list[Row]:
        rows, after = super().rows(), 1 + len(self._onward)
        return [*self._retries.before, *rows[:after], *self._retries.after, *rows[after:]]

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        world = self._world
        window = Rect(box.left, box.top + 4 - _WINDOW, box.width, _WINDOW)
        draw_close_up(canvas, window, theme_of(world))
        width = window.width / len(world.heroes)
        for hero in world.heroes:
            stage = Rect(window.left + hero.seat * width, window.bottom, width, window.height)
            with canvas.zoomed((stage.centre[0], stage.bottom), _ZOOM, clip=stage.inset(4, 0)):
                self.draw_fate(canvas, hero, (width / _ZOOM, stage.height / _ZOOM))
            if self._captioned:
                caption = Rect(stage.left, stage.bottom - _CAPTION - 4, width, _CAPTION)
                colour = self._line_up[hero.seat].colour
                canvas.text(self._names[hero.seat], caption, colour, align="centre", shorten=True)

    def draw_fate(self, canvas: Canvas, hero: Hero, size: Point) -> None:
        """Acts out how a hero ended. The origin is the middle of the foot of a stage of `size`."""
        world, ticks, height = self._world, int(self.age * TICK_RATE), size[1]
        theme, cause = theme_of(world), hero.killed_by
        if self.has_won(hero):
            pose, y = poses.cheering(ticks), 26.0
            canvas.picture("down100/podium", (0, -3))
            canvas.picture("down100/trophy", (21, 18))
        elif world.variant.competitive or cause is None:
            pose, y = "glum" if world.variant.competitive else poses.idling(ticks), 21
            platform_looks.draw(canvas, Kind.PLAIN, (0, 5), Moment(), theme)
        elif cause == Cause.CEILING:
            pose, y = "hurt", height - 30
            canvas.tiled("down100/ceiling", Rect(-96, height - 17, 192, 17))
        elif cause == Cause.SPIKES:
            pose, y = "out", 28
            platform_looks.draw(canvas, Kind.SPIKES, (0, 12), Moment(), theme)
        elif cause == Cause.ICICLE:
            pose, y = "out", 17
            fittings.draw_icicle(canvas, (0, 42), 0)
        elif cause == Cause.HEAT:
            pose, y = "hurt", 28
            platform_looks.draw(canvas, Kind.PLATE, (0, 11), Moment(heat=Heat.HOT), theme)
            fittings.draw_heat(canvas, (0, 11), Heat.HOT, ticks)
        else:
            pose, y = poses.falling(ticks), height / 2
            for index, x in enumerate((-38, -26, 24, 34, -52, 48)):
                streak = Rect(x, (ticks * 3 + 23 * index) % (height + 14) - 14, 1, 14)
                canvas.rect(streak, palette.ASH)
        canvas.picture(self._line_up[hero.seat].picture(pose), (0, y))

    def _go_on(self) -> None:
        self.game.go_on(self._world.endless())
