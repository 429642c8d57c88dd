"""The end of a run: who won, what became of each hero, and the ways to play on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from down100.rules.heroes import Cause, Hero
from down100.rules.platforms import Heat, Kind
from down100.rules.world import Down100World
from down100.view import fittings, platform_looks, poses
from down100.view.field import Down100Field
from down100.view.ghost import Ghost
from down100.view.platform_looks import Moment
from down100.view.scenery import draw_close_up
from down100.view.themes import THEMES, theme_of
from down100.view.words import winner
from resources import palette
from shared.app.game.end import EndScreen
from shared.app.words import clock_time
from shared.desktop.actions import Action
from shared.draw.canvas import Canvas
from shared.players.seats import seat_names
from shared.rules.geometry import Rect
from shared.text.i18n import N_, _
from shared.ui.menu import Row
from shared.ui.screen import Hint, Screen
from shared.world import TICK_RATE, Status

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

_CAUSES = {
    Cause.SPIKES: N_("Landed on spikes"),
    Cause.CEILING: N_("Caught by the ceiling"),
    Cause.FALL: N_("Fell out of the shaft"),
    Cause.ICICLE: N_("Hit by an icicle"),
    Cause.HEAT: N_("Burnt on a hot plate"),
}
_ZOOM = 3
_WINDOW, _CAPTION, _MEDALS = 148, 28, 36  # px tall
_COLUMN = 190  # px for each hero, at the least


class Retries(NamedTuple):
    """What the usual row that starts again is called, and the other ways to, round it."""

    label: str
    before: Sequence[Row] = ()
    after: Sequence[Row] = ()


def _victor(world: Down100World) -> int | None:
    """The seat that beat the others, if they played against each other."""
    if world.match:
        return next(iter(world.winners()), None)
    return None if world.quest else world.survivor


def _title(world: Down100World, names: Sequence[str]) -> str:
    if (victor := _victor(world)) is not None:
        return winner(names[victor])
    if world.status is Status.WON:
        return _("You made it!") if len(names) == 1 else _("You made it together!")
    if len(names) == 1:
        return _(_CAUSES[world.heroes[0].killed_by or Cause.FALL])
    if world.quest:
        return _("Nobody is left!")
    return _("The bots win!") if world.status is Status.PLAYING else _("A draw!")


def _story(world: Down100World, ghost: Ghost | None) -> str:
    facts = {"floor": world.floor, "time": clock_time(world.tick), "seed": world.options.seed}
    if world.match:
        return _("{rounds} rounds · {time}").format(rounds=sum(world.match.wins), **facts)
    if world.quest:
        line = _("{score:,} points · Gems {gems} · Floor {floor} · {time}")
        gems = sum(hero.gems for hero in world.heroes)
        story = line.format(score=world.score, gems=gems, **facts)
    else:
        story = _("Floor {floor} · {time} · Seed {seed}").format(**facts)
    return f"{story}\n{_race_result(world, ghost)}" if ghost else story


def _race_result(world: Down100World, ghost: Ghost) -> str:
    if world.score == ghost.score:
        line = _("You tied with {name} ({score}).")
    elif world.score > ghost.score:
        line = _("You beat {name} ({score})!")
    else:
        line = _("{name} won the race ({score}).")
    return line.format(name=ghost.name, score=world.variant.describe_score(ghost.score))


class Ending(EndScreen):
    def __init__(self, game: GameScreen, field: Down100Field, retries: Retries) -> None:
        self._world = world = field.world
        self._line_up, self._retries = field.line_up, retries
        self._names = seat_names(game.run.seats)
        can_go_on = world.status is Status.WON and not (world.match or world.quest)
        onward = [Row(_("Keep going down"), self._go_on)] if can_go_on else []
        title, story = _title(world, self._names), _story(world, field.ghost)
        super().__init__(game, title, story, onward=onward, retry=retries.label)
        self.width = max(620 if world.quest else 560, _COLUMN * len(self._names) + 48)
        self._captioned = len(self._names) > 1
        self._medals = world.quest.medals if world.quest else ()
        below = _CAPTION * self._captioned + _MEDALS * bool(self._medals)
        self.picture_height = _WINDOW + 12 + below
        if (victor := _victor(world)) is not None:
            self.title_colour = self._line_up[victor].colour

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
                self._draw_fate(canvas, hero, stage.height / _ZOOM)
            if self._captioned:
                caption = Rect(stage.left, stage.bottom - _CAPTION - 4, width, _CAPTION)
                colour = self._line_up[hero.seat].colour
                canvas.text(self._names[hero.seat], caption, colour, align="centre", shorten=True)
            if world.match:
                wins = world.match.wins[hero.seat]
                canvas.picture(f"down100/digit_{wins}", (stage.left + 26, stage.top - 30), 2)
        for place, (zone, medal) in enumerate(self._medals):
            x = box.centre[0] + 36 * (place - (len(self._medals) - 1) / 2)
            canvas.picture(f"down100/medal_{medal}_{THEMES[zone].id}", (x, box.bottom + 24))

    def _draw_fate(self, canvas: Canvas, hero: Hero, height: float) -> None:
        world, ticks = self._world, int(self.age * TICK_RATE)
        theme, cause, victor = theme_of(world), hero.killed_by, _victor(world)
        shared_win = victor is None and world.status is Status.WON and (hero.alive or world.quest)
        if hero.seat == victor or shared_win:
            pose, y = poses.cheering(ticks), 26.0
            canvas.picture("down100/podium", (0, -3))
            canvas.picture("down100/trophy", (21, 18))
        elif world.match or cause is None:
            pose, y = "glum" if world.match else poses.idling(ticks), 21
            platform_looks.draw(canvas, Kind.PLAIN, (0, 5), Moment(), theme)
        elif cause is Cause.CEILING:
            pose, y = "hurt", height - 30
            canvas.tiled("down100/ceiling", Rect(-96, height - 17, 192, 17))
        elif cause is Cause.SPIKES:
            pose, y = "out", 28
            platform_looks.draw(canvas, Kind.SPIKES, (0, 12), Moment(), theme)
        elif cause is Cause.ICICLE:
            pose, y = "out", 17
            fittings.draw_icicle(canvas, (0, 42), 0)
        elif cause is Cause.HEAT:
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


class Skippable(Screen):
    """Lies unseen over the field while Adventure's ending plays, so that a press can skip it."""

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
        self._field.skip_the_finale()
        self.shell.screens.pop()

    def draw(self, canvas: Canvas) -> None:
        pass
