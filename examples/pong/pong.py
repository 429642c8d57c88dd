"""Pong as a mode. Its figures are whole numbers, so every machine plays the same game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bumpcade import (
    Command,
    Direction,
    Event,
    Mode,
    Options,
    SeatResult,
    Status,
    World,
    from_plain,
    to_plain,
)

WIDTH, HEIGHT, BAT, TO_WIN = 300, 220, 20, 5  # a bat reaches BAT px each way


@dataclass
class Pong(World):
    options: Options
    ball: tuple[int, int, int, int]  # x, y, and its speed along each
    bats: list[int] = field(default_factory=lambda: [HEIGHT // 2] * 2)
    points: list[int] = field(default_factory=lambda: [0, 0])
    tick: int = 0
    status: Status = Status.PLAYING
    events: list[Event] = field(default_factory=list)

    def step(self, commands: Sequence[Command]) -> None:
        self.tick += 1
        for seat, command in enumerate(commands):
            self.bats[seat] = min(HEIGHT - BAT, max(BAT, self.bats[seat] + 3 * command.y))
        x, y, dx, dy = self.ball
        x, y, side = x + dx, y + dy, int(dx > 0)
        if not 0 < y < HEIGHT:
            dy = abs(dy) if y <= 0 else -abs(dy)
        if abs(x - side * WIDTH) <= 10 and abs(off := y - self.bats[side]) <= BAT:
            dx, dy = min(9, abs(dx) + 1) * (1 - 2 * side), dy + off // 6 + (1 if dy >= 0 else -1)
        elif not 0 < x < WIDTH:
            self.points[1 - side] += 1
            x, y, dx, dy = WIDTH // 2, HEIGHT // 2, 4 * side - 2, self.tick % 5 - 2
            self.status = Status.DONE if TO_WIN in self.points else Status.PLAYING
        self.ball = x, y, dx, dy

    def seat_results(self) -> list[SeatResult]:
        ends = [Status.WON if p == TO_WIN else self.status for p in self.points]
        return [SeatResult(ends[seat], self.points[seat], team=seat) for seat in (0, 1)]

    def snapshot(self) -> dict[str, Any]:
        return to_plain(self)

    def report(self) -> dict[str, Any]:
        return {"ball": list(self.ball), "bats": list(self.bats)}


@dataclass
class Chaser:
    seat: int

    def think(self, seen: dict[str, Any]) -> Command:
        return Command(
            Direction.UP if seen["ball"][1] > seen["bats"][self.seat] else Direction.DOWN
        )


class PongMode(Mode):
    id, title, pitch = "pong", "Pong", "Two bats and a ball. The first to five wins."
    players, competitive = range(2, 3), True

    def create(self, options: Options) -> Pong:
        self.check(options)
        return Pong(options, (WIDTH // 2, HEIGHT // 2, 2, options.seed % 5 - 2))

    def restore(self, state: dict[str, Any]) -> Pong:
        return from_plain(state, Pong)

    def bot(self, options: Options, seat: int) -> Chaser:
        return Chaser(seat)

    def front(self) -> Any:
        from pong_view import PongUI

        return PongUI(self)


MODE = PongMode()
