"""The end of a Cup: the steps rise from last place to first, and everyone gets an award."""

from collections.abc import Callable, Sequence
from math import sin

from resources import palette
from shared.app.cup.arena import Entrant, draw_bunting, draw_crowd, draw_trophy, eased
from shared.app.mode_ui import Navigator
from shared.desktop.actions import Action
from shared.draw.canvas import SCREEN, Canvas
from shared.party.awards import Won, awards
from shared.party.cup import Cup
from shared.rules.geometry import Rect
from shared.rules.rng import Rng
from shared.text.i18n import N_, _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

_FLOOR = 176  # px; the awards stand beneath it
_STEP_WIDTH, _PITCH = 232, 264  # px
_HEIGHTS = (184, 136, 104, 76)  # px, by place
_PLACES = (
    N_("1st · {points} pts"),
    N_("2nd · {points} pts"),
    N_("3rd · {points} pts"),
    N_("4th · {points} pts"),
)
_ORDER = (1, 0, 2, 3)  # the lines of the table, from left to right
_RISE_EVERY = 0.9  # seconds
_CONFETTI = 90


class PodiumScreen(Screen):
    animated = appears_by_itself = open_to_phones = True
    music = None

    def __init__(
        self,
        shell: Shell,
        navigator: Navigator,
        cup: Cup,
        entrants: Sequence[Entrant],
        again: Callable[[], object],
        leave: Callable[[], object],
    ) -> None:
        super().__init__(shell)
        self.cup, self._entrants, self._again, self._leave = cup, entrants, again, leave
        self._awards = awards(cup, navigator.modes)
        self._ranked = sorted(range(cup.players), key=lambda seat: -cup.points[seat])
        self._crowning = _RISE_EVERY * cup.players + 0.3
        self.age = 0.0
        dice = Rng.seeded(cup.seed)
        self._confetti = [[dice.uniform(0, 1) for _axis in range(3)] for _piece in range(_CONFETTI)]

    @property
    def _crowned(self) -> bool:
        return self.age >= self._crowning

    def hints(self) -> list[Hint]:
        if not self._crowned:
            return [Hint(_("Skip"), self._skip, Action.CONFIRM)]
        leave = Hint(_("Leave"), self._leave, Action.BACK)
        return [Hint(_("Another Cup"), self._again, Action.CONFIRM), leave]

    def _skip(self) -> None:
        self.on_update(self._crowning - self.age + 1e-6)

    def on_update(self, seconds: float) -> None:
        before, self.age = self.age, self.age + seconds
        if before < self._crowning <= self.age:
            self.shell.audio.play("cup/fanfare")
        elif (not before or before // _RISE_EVERY < self.age // _RISE_EVERY) and self._rising:
            self.shell.audio.play("cup/rise", pitch=1 + self.age / 12)
        self.music = "cup" if self.age > self._crowning + 3 else None

    @property
    def _rising(self) -> bool:
        return self.age < _RISE_EVERY * self.cup.players

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(SCREEN, palette.INK)
        draw_crowd(canvas, Rect(0, _FLOOR, SCREEN.width, 240), int(self.age * 5 * self._crowned))
        lines = [line for line in _ORDER if line < self.cup.players]
        middles = {
            n: SCREEN.centre[0] + (lines.index(n) - (len(lines) - 1) / 2) * _PITCH for n in lines
        }
        if self._crowned:
            for line in range(len(self.cup.winners)):
                self._draw_spotlights(canvas, middles[line])
        for side in (0, SCREEN.width - 96):
            canvas.tiled("cup/curtain", Rect(side, _FLOOR, 96, SCREEN.height - _FLOOR), 4)
        draw_bunting(canvas, SCREEN.height, int(3 * self.age) % 2)
        for line, x in middles.items():
            self._draw_step(canvas, line, x)
        canvas.tiled("cup/boards", Rect(0, 40, SCREEN.width, _FLOOR - 40), 4)
        canvas.rect(Rect(0, _FLOOR - 4, SCREEN.width, 4), palette.SAND)
        if self._crowned:
            self._draw_confetti(canvas)
            for line, x in middles.items():
                seat = self._ranked[line]
                _draw_award(canvas, x, self._awards[seat], self._entrants[seat])
        self._draw_title(canvas)

    def _draw_title(self, canvas: Canvas) -> None:
        box = Rect(110, 612, SCREEN.width - 220, 60)
        if not self._crowned:
            canvas.text(_("And the Cup goes to..."), box, palette.MIST, 4, align="centre")
            return
        winners = [self._entrants[seat] for seat in self.cup.winners]
        words = _("{name} wins the Cup!").format(name=winners[0].name)
        if winners[1:]:
            words = _("The Cup is shared!")
        canvas.text(words, box, winners[0].colour, 5, align="centre", shorten=True)

    def _draw_spotlights(self, canvas: Canvas, x: float) -> None:
        for side in (-1, 1):
            lamp, aim = x + 420 * side, x + 30 * side * sin(1.3 * self.age)
            beam = [(lamp - 8, 720), (aim - 130, _FLOOR), (aim + 130, _FLOOR), (lamp + 8, 720)]
            canvas.polygon(beam, palette.faded(palette.CREAM, 0.1))

    def _draw_step(self, canvas: Canvas, line: int, x: float) -> None:
        seat, points = self._ranked[line], self.cup.points
        entrant, place = self._entrants[seat], sum(other > points[seat] for other in points)
        risen = eased(self.age, _RISE_EVERY * (self.cup.players - 1 - line), _RISE_EVERY)
        if not risen:
            return
        top = _FLOOR + 4 * round((_HEIGHTS[place] * risen - 128 * (1 - risen)) / 4)
        step = Rect(x - _STEP_WIDTH / 2, top - _HEIGHTS[place], _STEP_WIDTH, _HEIGHTS[place])
        wins = self._crowned and seat in self.cup.winners
        hop = 4 * round(5 * abs(sin(6 * self.age))) if wins else 0
        with canvas.zoomed((0, 0), 1, clip=Rect(0, _FLOOR, SCREEN.width, SCREEN.height)):
            canvas.rect(step.inset(-4), palette.INK)
            canvas.tiled("cup/stone", step, 4)
            cloth = Rect(step.left, top - 36, step.width, 36)
            canvas.rect(cloth, entrant.colour)
            canvas.rect(Rect(step.left, top - 4, step.width, 4), palette.WHITE)
            face = cloth.inset(8, 0).moved(0, -2)
            canvas.text(entrant.name, face, palette.INK, align="centre", shorten=True, shadow=False)
            plaque = Rect.around(x, (cloth.bottom + step.bottom) / 2, 192, 36)
            widgets.plate(canvas, plaque, palette.NIGHT)
            words = _(_PLACES[place]).format(points=points[seat])
            canvas.text(words, plaque, palette.CREAM, align="centre")
            canvas.picture(entrant.picture, (x, top + 64 + hop), 4)
        if wins:
            drop = 4 * round(60 * (1 - eased(self.age, self._crowning, 0.5)))
            draw_trophy(canvas, (x, top + 176 + hop + drop), 3, self.age)

    def _draw_confetti(self, canvas: Canvas) -> None:
        seconds, fall = self.age - self._crowning, SCREEN.height - _FLOOR
        for number, (across, delay, pace) in enumerate(self._confetti):
            if (fallen := (90 + 90 * pace) * seconds - delay * fall) > 0:
                x = across * SCREEN.width + 18 * sin(3 * seconds + number)
                width = 4 + 4 * (int(8 * seconds + number) % 2)
                piece = Rect(x, SCREEN.height - fallen % fall, width, 12 - width)
                canvas.rect(piece, widgets.SEAT_COLOURS[number % 4][0])


def _draw_award(canvas: Canvas, x: float, won: Won, entrant: Entrant) -> None:
    card = Rect.around(x, 106, _PITCH - 12, 112)
    widgets.panel(canvas, card)
    widgets.frame(canvas, card, entrant.colour)
    canvas.picture("cup/rosette", (card.left + 30, card.top - 32), 3)
    title = Rect(card.left + 56, card.top - 56, card.width - 62, 48)
    canvas.text(_(won.award.title), title, palette.GOLD)
    line = Rect(card.left + 12, card.bottom + 6, card.width - 24, 48)
    canvas.text(_(won.award.line).format(count=won.times), line, palette.MIST)
