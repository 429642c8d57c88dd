"""Where each player's score came from, after a stage is won or a run is lost."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from resources import palette
from shared.app.game.end import EndScreen
from shared.app.game.screen import GameScreen
from shared.app.words import clock_time, who_won
from shared.desktop.actions import Action, Pointer
from shared.draw.canvas import SCREEN, UNTINTED, Canvas
from shared.party.seats import seat_names
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.world import TICK_RATE
from tanks.kinds import KINDS
from tanks.rules.state import Kind
from tanks.rules.tally import Medal, Tally
from tanks.view import looks
from tanks.view.campaign import world_of
from tanks.view.progress import MEDAL_NAMES, Bests, earned

LEAD_IN_SECONDS = 0.7
BEAT_SECONDS = 0.09
REST_BEATS = 2  # after each line
LONGEST_LINE = 12  # beats
MOST_KINDS = 4  # lines; the rest share the last
HEAD = 32  # px
LABELS, COLUMN = 240, 184  # px wide


class Line(NamedTuple):
    picture: str
    label: str
    points: Sequence[int]
    """By seat, like `counts`."""
    counts: Sequence[int] = ()


def lines_of(tallies: Sequence[Tally]) -> list[Line]:
    """The table's lines, which between them hold every point of each score."""

    def kills(picture: str, label: str, kinds: Sequence[Kind]) -> Line:
        points = [sum(t.kills.get(k, 0) * KINDS[k].score for k in kinds) for t in tallies]
        counts = [sum(t.kills.get(k, 0) for k in kinds) for t in tallies]
        return Line(picture, label, points, counts)

    by_kind = {
        kind: kills(looks.icon(kind, "right"), _(KINDS[kind].title), [kind])
        for kind in KINDS
        if any(tally.kills.get(kind) for tally in tallies)
    }
    richest = sorted(by_kind, key=lambda kind: -sum(by_kind[kind].points))
    others = richest[MOST_KINDS - 1 :] if len(richest) > MOST_KINDS else []
    lines = [line for kind, line in by_kind.items() if kind not in others]
    if others:
        lines.append(kills(looks.icon(others[0], "right"), _("Other enemies"), others))
    taken = [t.powerup_points for t in tallies], [t.powerups for t in tallies]
    lines.append(Line("tanks/powerup_star", _("Power-ups"), *taken))
    extras = (
        Line("tanks/icon_crown", _("Most kills"), [t.bonus for t in tallies]),
        Line("tanks/icon_flag", _("Earlier stages"), [t.carried for t in tallies]),
    )
    return lines + [line for line in extras if any(line.points)]


class Count:
    """Counts up each line in turn, for all the players at once."""

    def __init__(self, game: GameScreen, row_height: int) -> None:
        run, self._row, self._colours = game.run, row_height, game.field.colours
        self._names = seat_names(run.seats)
        self._lines = lines_of([world_of(run).tally(seat) for seat in range(len(run.seats))])
        self._spans: list[tuple[int, int]] = []  # each line's first beat, and how many it takes
        self.beats = 0
        for line in self._lines:
            length = min(LONGEST_LINE, max(1, *line.counts, 0))
            self._spans.append((self.beats, length))
            self.beats += length + REST_BEATS
        self.width = LABELS + COLUMN * max(2, len(self._names))
        self.height = HEAD + row_height * (len(self._lines) + 1) + 4

    def shown(self, seat: int, beat: int) -> list[tuple[int | None, int]]:
        """The count and the points that each line has got to."""
        figures: list[tuple[int | None, int]] = []
        for line, (start, length) in zip(self._lines, self._spans, strict=True):
            done = min(length, max(0, beat - start))
            if not line.counts:
                figures.append((None, line.points[seat] * done // length))
                continue
            count = line.counts[seat] * done // length
            figures.append((count, line.points[seat] * count // max(1, line.counts[seat])))
        return figures

    def total(self, beat: int) -> int:
        return sum(p for seat in range(len(self._names)) for _count, p in self.shown(seat, beat))

    def draw(self, canvas: Canvas, box: Rect, beat: int) -> None:
        def cell(row: int, left: float = box.left, width: float = box.width) -> Rect:
            return Rect(left, box.top - HEAD - (row + 1) * self._row, width, self._row)

        for row, line in enumerate(self._lines):
            reached = beat >= self._spans[row][0]
            widgets.plate(canvas, cell(row).inset(0, 1), palette.NIGHT)
            at = (box.left + 26, cell(row).centre[1])
            canvas.picture(line.picture, at, 2, tint=UNTINTED if reached else looks.DIMMED)
            colour = palette.MIST if reached else palette.STONE
            canvas.text(line.label, cell(row, box.left + 56, LABELS - 56), colour)
        last = len(self._lines)
        canvas.text(_("Total"), cell(last, box.left + 56, LABELS - 56), palette.WHITE)
        for seat, name in enumerate(self._names):
            left = box.right - COLUMN * (len(self._names) - seat)
            colour = looks.SEAT_COLOURS[self._colours[seat]]
            head = Rect(left + 4, box.top - HEAD, COLUMN - 40, HEAD - 4)
            canvas.picture(looks.tag(self._colours[seat]), (head.right + 16, head.centre[1]), 2)
            canvas.text(name, head, colour, align="right", shorten=True)
            figures = self.shown(seat, beat)
            for row, (count, points) in enumerate(figures):
                lit = (palette.WHITE, colour) if points or count else (palette.STONE,) * 2
                if count is not None:
                    canvas.text(f"×{count}", cell(row, left + 8, 64), lit[0], align="right")
                canvas.text(f"{points:,}", cell(row, left, COLUMN - 12), lit[1], align="right")
            total = sum(points for _count, points in figures)
            canvas.text(f"{total:,}", cell(last, left, COLUMN - 12), colour, 3, align="right")


class TallyScreen(Screen):
    open_to_phones = True
    overlay = appears_by_itself = animated = hushed = True

    def __init__(
        self, game: GameScreen, before: Bests | None, onward: Callable[[], object]
    ) -> None:
        """`before` is what the stage's bests were, if this run can better them."""
        super().__init__(game.shell)
        self._game, self._before, self._onward = game, before, onward
        self._world, self._count = world_of(game.run), Count(game, row_height=36)
        self._age = 0.0
        self._rung = False
        self.shell.audio.play("tanks/stage_clear")

    @property
    def beat(self) -> int:
        return min(self._count.beats, int((self._age - LEAD_IN_SECONDS) // BEAT_SECONDS))

    @property
    def counted(self) -> bool:
        return self.beat == self._count.beats

    def hints(self) -> list[Hint]:
        return [
            Hint(_("Continue") if self.counted else _("Skip"), self._confirm, Action.CONFIRM),
            Hint(_("Pause"), self._game.pause, Action.PAUSE),
        ]

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "down":
            self._confirm()

    def on_update(self, seconds: float) -> None:
        before = self._count.total(self.beat)
        self._age += seconds
        self._game.animate(seconds)
        if self._count.total(self.beat) > before:
            self.shell.audio.play("tanks/tally", pitch=1 + self.beat / self._count.beats / 2)
        if self.counted and self._before and not self._rung:
            self._rung = True
            self.shell.audio.play("tanks/medal")

    def draw(self, canvas: Canvas) -> None:
        world, count = self._world, self._count
        height = 108 + count.height + 76 * bool(self._before or world.stage.author_time) + 132
        box = Rect.around(SCREEN.centre[0], 380, max(720, count.width + 56), height)
        widgets.panel(canvas, box)
        inside = box.inset(28)
        title = _("Stage {number} clear!").format(number=world.stage_number)
        canvas.label(title, (box.centre[0], box.top - 44), palette.GOLD, 5)
        name = Rect(inside.left, box.top - 102, inside.width, 28)
        words = f"{looks.stage_name(world)} · {clock_time(world.tick, round_up=True)}"
        canvas.text(words, name, palette.MIST, align="centre", shorten=True)
        table = Rect(inside.left, name.bottom - 4 - count.height, inside.width, count.height)
        count.draw(canvas, table, self.beat)
        if not self.counted:
            return
        if self._before:
            self._draw_medals(canvas, Rect(inside.left, table.bottom - 74, inside.width, 66))
        elif world.stage.author_time:
            self._draw_race(canvas, Rect(inside.left, table.bottom - 74, inside.width, 66))
        score = _("Score: {score:,}").format(score=world.score)
        canvas.label(score, (box.centre[0], box.bottom + 100), palette.WHITE, 4)
        button = Rect.around(box.centre[0], box.bottom + 42, 280, 44)
        widgets.button(canvas, button, _("Continue"), focused=True)
        if before := self._before:
            beside = Rect(inside.left, button.bottom, inside.width, button.height)
            if 0 < before.score < earned(world):
                canvas.text(_("★ Best score"), beside, palette.GOLD)
            if world.tick < before.ticks:
                canvas.text(_("★ Best time"), beside, palette.GOLD, align="right")

    def _draw_race(self, canvas: Canvas, box: Rect) -> None:
        """Times are compared in the whole seconds that are shown."""
        world, words, lead = self._world, looks.author_time(self._world.stage), 0
        if time := looks.time_to_beat(world):
            lead = (time - world.tick) // TICK_RATE
            words = who_won(
                lead, _("the author") if lead >= 0 else _("The author"), clock_time(time)
            )
        widgets.plate(canvas, box, palette.NIGHT)
        canvas.text(words, box, palette.MINT if lead > 0 else palette.PINK, 3, align="centre")

    def _draw_medals(self, canvas: Canvas, box: Rect) -> None:
        world, width = self._world, box.width / len(Medal)
        terms = {
            Medal.CLEARED: _("Stage won"),
            Medal.SWIFT: _("Within {time}").format(time=clock_time(world.par_ticks, round_up=True)),
            Medal.UNHURT: _("No life lost"),
        }
        for place, medal in enumerate(Medal):
            card = Rect(box.left + place * width, box.bottom, width, box.height).inset(3, 0)
            won = medal in world.medals()
            widgets.plate(canvas, card, palette.NIGHT)
            at, tint = (card.left + 30, card.centre[1]), UNTINTED if won else looks.DIMMED
            canvas.picture(f"tanks/medal_{medal}", at, 3, tint=tint)
            words = Rect(card.left + 58, card.centre[1], card.width - 60, 26)
            canvas.text(_(MEDAL_NAMES[medal]), words, palette.GOLD if won else palette.STONE)
            canvas.text(terms[medal], words.moved(0, -26), palette.MIST if won else palette.STONE)

    def _confirm(self) -> None:
        if self.counted:
            self.shell.audio.play("ui/confirm")
            self._onward()
        else:
            self._age = LEAD_IN_SECONDS + BEAT_SECONDS * (self._count.beats + 1)


class GameOver(EndScreen):
    hushed = True

    def __init__(self, game: GameScreen, title: str = "") -> None:
        world = world_of(game.run)
        self._count = Count(game, row_height=32)
        self.width, self.picture_height = self._count.width + 64, self._count.height + 4
        points = sum(player.score for player in world.state.players)
        words = f"{looks.cause_of_loss(world)} · {_('Score: {score:,}').format(score=points)}"
        retry = _("Continue from stage {number}").format(number=world.stage_number)
        going_on = world.variant.is_campaign and world.stage_number > 1
        super().__init__(game, title or _("Game over"), words, retry=retry * going_on)
        self.shell.audio.play("tanks/game_over")

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        self._count.draw(canvas, box, int(self.age / BEAT_SECONDS))
