"""Pong's picture. It has a file of its own, so that `sim` never loads arcade."""

from typing import Any

from pong import BAT, HEIGHT, WIDTH, Pong

from bumpcade.view import SEAT_COLOURS, Canvas, FieldView, GameUI, Rect


class Court(FieldView[Pong]):
    size, zoom = (WIDTH, HEIGHT), 3

    def draw_field(self, canvas: Canvas, blend: float) -> None:
        canvas.rect(Rect(0, 0, WIDTH, HEIGHT), (21, 61, 60))
        canvas.line([(WIDTH / 2, 0), (WIDTH / 2, HEIGHT)], (38, 112, 63))
        for seat, y in enumerate(self.world.bats):
            canvas.rect(Rect.around(6 + seat * (WIDTH - 12), y, 4, 2 * BAT), SEAT_COLOURS[seat][0])
        canvas.circle(self.world.ball[:2], 3, (247, 245, 234))


class PongUI(GameUI):
    def field(self, shell: Any, world: Pong) -> Court:
        return Court(shell, world)
