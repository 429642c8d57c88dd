"""The end of a run: what killed you or who won, and the way on past floor 100."""

from __future__ import annotations

from typing import TYPE_CHECKING

from down100.rules.heroes import Cause, Hero
from down100.rules.world import Down100World
from down100.view import poses
from down100.view.scenery import draw_close_up
from down100.view.themes import theme_on
from down100.view.words import clock, player_name, winner
from resources import palette
from shared.app.game.end import EndScreen
from shared.draw.canvas import Canvas
from shared.geometry import Rect
from shared.i18n import N_, _
from shared.ui.menu import Row
from shared.world import TICK_RATE, Status

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

_CAUSES = {
    Cause.SPIKES: N_("Landed on spikes"),
    Cause.CEILING: N_("Caught by the ceiling"),
    Cause.FALL: N_("Fell out of the shaft"),
}
_ZOOM = 3


def _title(world: Down100World, bots: tuple[int, ...]) -> str:
    if world.survivor is not None:
        return winner(world.survivor, bots)
    if world.status is Status.WON:
        return _("You made it!") if len(world.heroes) == 1 else _("You both made it!")
    if len(world.heroes) > 1:
        return _("A draw!")
    return _(_CAUSES[world.heroes[0].killed_by or Cause.FALL])


def _story(world: Down100World, bots: tuple[int, ...]) -> str:
    facts = _("Floor {floor} · {time} · Seed {seed}")
    lines = [facts.format(floor=world.floor, time=clock(world.tick), seed=world.options.seed)]
    for hero in world.heroes if len(world.heroes) > 1 else ():
        if hero.killed_by:
            fate = _("{player}: {fate}")
            name = player_name(hero.seat, bots)
            lines.append(fate.format(player=name, fate=_(_CAUSES[hero.killed_by])))
    return "\n".join(lines)


class Ending(EndScreen):
    picture_height = 160

    def __init__(self, game: GameScreen, world: Down100World, retry: str, other_shaft: Row) -> None:
        """`other_shaft` offers the same shaft if retrying deals a new one, and the reverse."""
        self._world, self._other_shaft = world, other_shaft
        onward = [Row(_("Keep going down"), self._go_on)] if world.status is Status.WON else []
        bots = game.run.bots
        super().__init__(game, _title(world, bots), _story(world, bots), onward=onward, retry=retry)
        if world.survivor is not None:
            self.title_colour = poses.SEAT_COLOURS[world.survivor]

    def rows(self) -> list[Row]:
        rows = super().rows()
        rows.insert(1 + len(self._onward), self._other_shaft)
        return rows

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        window = Rect(box.left, box.bottom + 16, box.width, box.height - 12)
        draw_close_up(canvas, window, theme_on(self._world.floor))
        heroes = self._world.heroes
        width = window.width / len(heroes)
        for hero in heroes:
            stage = Rect(window.left + hero.seat * width, window.bottom, width, window.height)
            with canvas.zoomed((stage.centre[0], stage.bottom), _ZOOM, clip=stage):
                self._draw_fate(canvas, hero, stage.height / _ZOOM)

    def _draw_fate(self, canvas: Canvas, hero: Hero, height: float) -> None:
        ticks = int(self.age * TICK_RATE)
        if hero.killed_by is Cause.CEILING:
            pose, y = "hurt", height - 30
            canvas.tiled("down100/ceiling", Rect(-96, height - 17, 192, 17))
        elif hero.killed_by is Cause.SPIKES:
            pose, y = "out", 28
            canvas.picture("down100/spikes", (0, 8))
        elif hero.killed_by is Cause.FALL:
            pose, y = f"fall_{ticks // 5 % 2}", height / 2
            for index, x in enumerate((-38, -26, 24, 34, -52, 48)):
                streak = Rect(x, (ticks * 3 + 23 * index) % (height + 14) - 14, 1, 14)
                canvas.rect(streak, palette.ASH)
        else:
            pose, y = poses.cheering(ticks), 26
            canvas.picture("down100/podium", (0, -3))
            canvas.picture("down100/trophy", (30, 18))
        canvas.picture(poses.hero_picture(hero.seat, pose), (0, y))

    def _go_on(self) -> None:
        self.game.go_on(self._world.endless())
