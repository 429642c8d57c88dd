"""The count of what each player destroyed, after a stage is won or lost."""

from collections.abc import Callable

from resources import palette
from shared.app.game.end import EndScreen
from shared.app.game.screen import GameScreen
from shared.desktop.actions import Action, Pointer
from shared.draw.canvas import SCREEN, UNTINTED, Canvas
from shared.geometry import Rect
from shared.i18n import _
from shared.run import Run
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from tanks.rules import tuning
from tanks.rules.state import Kind
from tanks.view import looks
from tanks.view.campaign import world_of

LEAD_IN_SECONDS = 0.7
BEAT_SECONDS = 0.09
REST_BEATS = 3  # after each kind
ROW = 52  # px
TABLE_HEIGHT = 36 + 4 * ROW + 44  # px


class Count:
    """Counts each kind in turn, one tank a beat, for both players at once."""

    def __init__(self, run: Run) -> None:
        self._bots, self._players = run.bots, world_of(run).state.players
        self._starts: dict[Kind, int] = {}
        self.beats = 0
        for kind in looks.ENEMY_NAMES:
            self._starts[kind] = self.beats
            self.beats += max(player.kills.get(kind, 0) for player in self._players) + REST_BEATS

    def shown(self, seat: int, kind: Kind, beat: int) -> int:
        return min(self._players[seat].kills.get(kind, 0), max(0, beat - self._starts[kind]))

    def total(self, seat: int, beat: int) -> int:
        return sum(self.shown(seat, kind, beat) for kind in self._starts)

    def draw(self, canvas: Canvas, box: Rect, beat: int) -> None:
        def line(row: int, left: float = box.left, width: float = box.width) -> Rect:
            return Rect(left, box.top - 36 - (row + 1) * ROW, width, ROW)

        for row, (kind, name) in enumerate(looks.ENEMY_NAMES.items()):
            reached = beat >= self._starts[kind]
            widgets.plate(canvas, line(row).inset(0, 1), palette.NIGHT)
            at = (box.left + 32, line(row).centre[1])
            canvas.picture(
                f"tanks/{kind}_right_0", at, 3, tint=UNTINTED if reached else looks.DIMMED
            )
            colour = palette.MIST if reached else palette.STONE
            canvas.text(_(name), line(row, box.left + 68, 170), colour)
        canvas.text(_("Total"), line(4, box.left + 68, 170), palette.ASH)
        for seat in range(len(self._players)):
            left = box.right - 176 * (len(self._players) - seat)
            colour, name = looks.SEAT_COLOURS[seat], looks.seat_name(seat, bot=seat in self._bots)
            canvas.text(name, Rect(left, box.top - 32, 164, 28), colour, align="right")
            counts = [self.shown(seat, kind, beat) for kind in self._starts]
            points = [n * tuning.MODELS[k].score for n, k in zip(counts, self._starts, strict=True)]
            rows = [*zip(counts, points, strict=True), (sum(counts), sum(points))]
            for row, (count, score) in enumerate(rows):
                lit = (palette.WHITE, colour) if count else (palette.STONE,) * 2
                canvas.text(str(count), line(row, left, 64), lit[0], 3, align="right")
                canvas.text(f"{score:,}", line(row, left + 68, 96), lit[1], align="right")


class Tally(Screen):
    overlay = appears_by_itself = animated = hushed = True
    BOX = Rect.around(SCREEN.centre[0], 380, 680, 584)

    def __init__(self, game: GameScreen, onward: Callable[[], object]) -> None:
        super().__init__(game.shell)
        self._game, self._onward = game, onward
        self._world, self._count = world_of(game.run), Count(game.run)
        self._age = 0.0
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
        before = self._tanks_counted()
        self._age += seconds
        self._game.animate(seconds)
        if (now := self._tanks_counted()) > before:
            self.shell.audio.play("tanks/tally", pitch=1 + min(now, 25) / 50)

    def draw(self, canvas: Canvas) -> None:
        box, world = self.BOX, self._world
        widgets.panel(canvas, box)
        inside = box.inset(28)
        title = _("Stage {number} clear!").format(number=world.stage_number)
        canvas.label(title, (box.centre[0], box.top - 46), palette.GOLD, 5)
        name = Rect(inside.left, box.top - 104, inside.width, 28)
        canvas.text(looks.stage_name(world), name, palette.MIST, align="centre", shorten=True)
        table = Rect(inside.left, name.bottom - 8 - TABLE_HEIGHT, inside.width, TABLE_HEIGHT)
        self._count.draw(canvas, table, self.beat)
        if not self.counted:
            return
        for seat, player in enumerate(world.state.players):
            if player.bonus:
                bonus = _("Most kills: {name}, +{points:,}").format(
                    name=looks.seat_name(seat, bot=seat in self._game.run.bots), points=player.bonus
                )
                canvas.label(bonus, (box.centre[0], table.bottom - 20), looks.SEAT_COLOURS[seat])
        score = _("Score: {score:,}").format(score=world.score)
        canvas.label(score, (box.centre[0], box.bottom + 104), palette.WHITE, 4)
        button = Rect.around(box.centre[0], box.bottom + 44, 280, 44)
        widgets.button(canvas, button, _("Continue"), focused=True)

    def _tanks_counted(self) -> int:
        seats = range(self._world.options.players)
        return sum(self._count.total(seat, self.beat) for seat in seats)

    def _confirm(self) -> None:
        if self.counted:
            self.shell.audio.play("ui/confirm")
            self._onward()
        elif self._age > LEAD_IN_SECONDS:  # until then, it is a player still firing
            self._age = LEAD_IN_SECONDS + BEAT_SECONDS * (self._count.beats + 1)


class GameOver(EndScreen):
    hushed = True
    width = 672
    picture_height = TABLE_HEIGHT + 12

    def __init__(self, game: GameScreen) -> None:
        world = world_of(game.run)
        retry = _("Continue from stage {number}").format(number=world.stage_number)
        score = _("Score: {score:,}").format(score=world.score)
        words = f"{looks.cause_of_loss(world)} · {score}"
        super().__init__(game, _("Game over"), words, retry=retry if world.stage_number > 1 else "")
        self._count = Count(game.run)
        self.shell.audio.play("tanks/game_over")

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        self._count.draw(canvas, box, int(self.age / BEAT_SECONDS))
