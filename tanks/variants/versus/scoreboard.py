"""The end of a match of Versus. A rematch has the focus."""

from __future__ import annotations

from functools import partial

from resources import palette
from shared.app.game.end import EndScreen
from shared.app.game.screen import GameScreen
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import N_, _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.ui.menu import Row
from shared.world import Options
from tanks.rules.world import TankWorld
from tanks.variants.versus.state import state_of
from tanks.view import looks
from tanks.view.campaign import on_stage, world_of

TEAM_NAMES = (N_("Team Sun"), N_("Team Moon"))
WINS_NOTE = "wins"
"""In `Run.notes`: the matches that each seat had won before this one."""
HEAD, ROW, COLUMN = 32, 56, 120  # px


def verdict_of(world: TankWorld, hud: Hud) -> str:
    """Who won the match."""
    if not (winners := world.winners()):
        return _("A draw")
    name, team = hud.name_of(winners[0]), _(TEAM_NAMES[winners[0] % 2])
    return _("{name} wins!").format(name=team if world.in_teams else name)


def wins_so_far(game: GameScreen) -> list[int]:
    """Each seat's wins, with this match. The notes may be a stranger's."""
    world, before = world_of(game.run), game.run.notes.get(WINS_NOTE)
    seats = range(world.options.players)
    known = isinstance(before, list) and [type(wins) for wins in before] == [int] * len(seats)
    earlier = before if known and before else [0] * len(seats)
    return [min(max(earlier[seat], 0), 998) + (seat in world.winners()) for seat in seats]


class Scoreboard(EndScreen):
    hushed = True
    width = 760

    def __init__(self, game: GameScreen) -> None:
        self._world, self._hud = world_of(game.run), Hud(game.run.seats, colours=game.field.colours)
        self._wins = wins_so_far(game)
        self.picture_height = HEAD + ROW * self._world.options.players + 16
        verdict = verdict_of(self._world, self._hud)
        super().__init__(game, verdict)
        self.title_colour = palette.GOLD
        self.shell.audio.play("tanks/stage_clear")

    def rows(self) -> list[Row]:
        _try_again, *others = super().rows()
        rematch, variant = self.game.flow.retry_options(self.game.run), self._world.variant
        rows = [Row(_("Rematch"), partial(self._play, rematch))]
        if self._world.is_ours:
            arena = on_stage(rematch, None, self._world.stage_number % variant.stages + 1)
            rows.append(Row(_("Next arena"), partial(self._play, arena)))
        return rows + others

    def _play(self, options: Options) -> None:
        self.game.run.notes[WINS_NOTE] = self._wins  # the next run takes its notes from this one
        self.game.restart(options)

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        world, match, winners = (
            self._world,
            state_of(self._world.battle).match,
            self._world.winners(),
        )
        columns = {_("Points"): match.frags, _("Deaths"): match.deaths, _("Wins"): self._wins}
        first = box.right - COLUMN * len(columns)
        for place, heading in enumerate(columns):
            head = Rect(first + place * COLUMN, box.top - HEAD, COLUMN, HEAD)
            canvas.text(heading, head, palette.ASH, align="centre")
        order = sorted(range(world.options.players), key=world.variant.places(world).__getitem__)
        for rank, seat in enumerate(order):
            row = Rect(box.left, box.top - HEAD - (rank + 1) * ROW, box.width, ROW).inset(0, 2)
            y, colour = row.centre[1], self._hud.colours[seat]
            widgets.plate(canvas, row, palette.NIGHT)
            if seat in winners:
                widgets.frame(canvas, row, palette.GOLD)
                canvas.picture("tanks/icon_crown", (row.left + 26, y), 3)
            tread = int(self.age * 12) * (seat in winners)
            canvas.picture(looks.player_picture(colour, 0, "right", tread), (row.left + 78, y), 3)
            name = Rect(row.left + 116, row.bottom, first - row.left - 150, row.height)
            canvas.text(self._hud.name_of(seat), name, looks.SEAT_COLOURS[colour], shorten=True)
            if world.in_teams:
                canvas.picture(f"tanks/team_{seat % 2}", (first - 14, y), 3)
            for place, figures in enumerate(columns.values()):
                cell = Rect(first + place * COLUMN, row.bottom, COLUMN, row.height)
                canvas.text(str(figures[seat]), cell, palette.WHITE, 3, align="centre")
