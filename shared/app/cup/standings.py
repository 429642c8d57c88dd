"""The table between rounds, beside a card that explains the next."""

from collections.abc import Sequence
from functools import partial

from resources import palette
from shared.app.cup.arena import Entrant, draw_bunting, draw_trophy, eased
from shared.app.game_ui import game_ui_of
from shared.app.mode_ui import Navigator
from shared.desktop.actions import Action
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.party.cup import Cup
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

_TABLE = Rect(40, 56, 728, 528)
_CARD = Rect(784, 56, 456, 528)
_PICTURE, _PICTURE_ZOOM = Rect(0, 0, 272, 176), 1.5
_ROW_PITCH, _BAR_WIDTH = 132, 400  # px
_COUNT_FROM, _COUNT_FOR, _SORT_FOR = 0.5, 0.9, 0.6  # seconds


class StandingsScreen(Screen):
    """It counts the last round's points in, and then moves the rows into their new order."""

    animated = open_to_phones = True
    music = "cup"

    def __init__(self, shell: Shell, navigator: Navigator, cup: Cup) -> None:
        super().__init__(shell)
        self.navigator = navigator
        self.show(cup)

    def show(self, cup: Cup) -> None:
        self.cup, self.fixture = cup, cup.fixture(self.navigator.modes)
        self._ui = game_ui_of(self.navigator, self.fixture.mode)
        self.age = 0.0
        self._counted = cup.points_after(len(cup.rounds) - 1)
        self.appears_by_itself = bool(cup.rounds)
        self.wait_for_silence()

    def entrants(self) -> list[Entrant]:
        """Called on each frame, since a friend may take a bot's seat meanwhile."""
        raise NotImplementedError

    def go(self) -> None:
        """Someone is ready for the next round."""
        raise NotImplementedError

    def button_label(self) -> str:
        raise NotImplementedError

    def more_hints(self) -> list[Hint]:
        return []

    def hints(self) -> list[Hint]:
        show_help = partial(self._ui.show_help, self.fixture.variant.id)
        return [
            Hint(_("Next round"), self.go, Action.CONFIRM),
            Hint(_("How to play"), show_help, key="h", button="y"),
            *self.more_hints(),
            *super().hints(),
        ]

    def on_update(self, seconds: float) -> None:
        self.age += seconds
        before, share = self.cup.points_after(len(self.cup.rounds) - 1), self._counting
        counted = [round(a + (b - a) * share) for a, b in zip(before, self.cup.points, strict=True)]
        if counted != self._counted:
            self._counted = counted
            self.shell.audio.play("cup/point", pitch=1 + share / 2)

    @property
    def _counting(self) -> float:
        return min(1.0, max(0.0, (self.age - _COUNT_FROM) / _COUNT_FOR))

    def draw(self, canvas: Canvas) -> None:
        widgets.page(canvas, "")
        draw_bunting(canvas, widgets.HEADER.bottom - 2, int(2 * self.age) % 2)
        draw_trophy(canvas, (72, widgets.HEADER.centre[1] + 2), 2, self.age)
        canvas.text(_("The Cup"), widgets.HEADER.inset(120, 0), palette.GOLD, 4)
        self._draw_rounds(canvas)
        self._draw_table(canvas)
        self._draw_card(canvas)

    def _draw_rounds(self, canvas: Canvas) -> None:
        """A lamp for each round, in the colour of whoever won it."""
        cup, entrants = self.cup, self.entrants()
        count = max(cup.length, len(cup.rounds) + 1)
        for number in range(count):
            lamp = Rect.around(1224 - 36 * (count - 1 - number), widgets.HEADER.centre[1], 28, 28)
            places = cup.rounds[number].places if number < len(cup.rounds) else ()
            colour = palette.ASH if places else palette.DUSK
            if places.count(0) == 1:
                colour = entrants[places.index(0)].colour
            widgets.plate(canvas, lamp, colour, 4)
            if number == len(cup.rounds):
                widgets.frame(canvas, lamp.inset(-2), palette.WHITE)

    def _draw_table(self, canvas: Canvas) -> None:
        cup = self.cup
        before, after = cup.points_after(len(cup.rounds) - 1), cup.points
        sorting = eased(self.age, _COUNT_FROM + _COUNT_FOR, _SORT_FOR)
        top = _TABLE.centre[1] + cup.players * _ROW_PITCH / 2
        for seat, entrant in reversed(list(enumerate(self.entrants()))):
            line = _line_of(before, seat) * (1 - sorting) + _line_of(after, seat) * sorting
            bottom = round(top - (line + 1) * _ROW_PITCH) + 6
            row = Rect(_TABLE.left, bottom, _TABLE.width, _ROW_PITCH - 12)
            self._draw_row(canvas, row, seat, entrant, after if sorting else before)

    def _draw_row(
        self, canvas: Canvas, row: Rect, seat: int, entrant: Entrant, ranked: Sequence[int]
    ) -> None:
        cup, points = self.cup, self._counted[seat]
        rank = 1 + sum(other > ranked[seat] for other in ranked)
        leads = rank == 1 and ranked[seat] > 0
        widgets.panel(canvas, row)
        widgets.frame(canvas, row, entrant.colour if leads else palette.INK, 2 + 2 * leads)
        tab = Rect(row.left + 10, row.bottom + 10, 44, row.height - 20)
        widgets.plate(canvas, tab, entrant.colour)
        place = str(rank) if any(ranked) else "–"
        canvas.text(place, tab, palette.INK, 4, align="centre", shadow=False)
        hop = 4 * (leads and int(4 * self.age) % 2)
        canvas.picture(entrant.picture, (row.left + 112, row.centre[1] + hop), 3)
        name = Rect(row.left + 172, row.top - 56, _BAR_WIDTH - 48, 44)
        canvas.text(entrant.name, name, entrant.colour, 3, shorten=True)
        if leads:
            x = name.left + min(name.width, typeset.width(entrant.name, 3)) + 30
            canvas.picture("cup/crown", (x, name.centre[1] + 2), 3)
        bar = Rect(name.left, row.bottom + 22, _BAR_WIDTH, 28)
        if (steps := cup.head_starts[seat]) and self._counting == 1:
            bar, words = bar.moved(0, 12), self.fixture.variant.describe_head_start(steps)
            canvas.text(words, bar.moved(0, -28), palette.CREAM)
        full = max(*cup.points, cup.players * (cup.length + 1) * 2 // 3)
        widgets.meter(canvas, bar, points / full, entrant.colour)
        total = Rect(row.right - 104, row.bottom, 88, row.height)
        canvas.text(str(points), total, palette.WHITE, 6 if points < 100 else 4, align="right")
        if gain := cup.rounds and cup.rounds[-1].points[seat]:
            canvas.label(f"+{gain}", (bar.right + 10, bar.centre[1]), palette.MINT, 3, align="left")

    def _draw_card(self, canvas: Canvas) -> None:
        cup, (mode, variant, options, twist) = self.cup, self.fixture
        widgets.panel(canvas, _CARD)
        inside = _CARD.inset(24, 0)
        heading = _("Round {number} of {count}").format(
            number=len(cup.rounds) + 1, count=cup.length
        )
        fill = palette.NAVY
        if cup.next_is_play_off:
            heading, fill = _("Play-off for the leaders!"), palette.CRIMSON
        elif cup.next_is_double:
            heading, fill = _("Last round: double points!"), palette.CRIMSON
        banner = Rect(_CARD.left + 8, _CARD.top - 54, _CARD.width - 16, 46)
        widgets.plate(canvas, banner, fill)
        canvas.text(heading, banner, palette.CREAM, 3, align="centre")
        height = _PICTURE.height * _PICTURE_ZOOM
        window = Rect(inside.left, banner.bottom - 10 - height, inside.width, height)
        canvas.rect(window.inset(-4), palette.INK)
        with canvas.zoomed((window.left, window.bottom), _PICTURE_ZOOM, clip=window):
            if twist:
                self._ui.draw_twist(canvas, variant.id, twist, _PICTURE)
            else:
                self._ui.draw_variant(canvas, variant.id, _PICTURE)
        game = " · ".join(filter(None, (_(mode.title), mode.describe_setting(options))))
        row = variant.twists[twist] if twist else None
        title, line = (row.title, row.line) if row else (variant.title, variant.pitch)
        words = Rect(inside.left, window.bottom - 34, inside.width, 26)
        canvas.text(game, words, palette.ASH, shorten=True)
        canvas.text(_(title), words.moved(0, -32).inset(0, -3), palette.GOLD, 3)
        button = Rect(inside.left, _CARD.bottom + 14, inside.width, 44)
        widgets.note(canvas, _(line), Rect(inside.left, button.top + 2, inside.width, 68))
        widgets.button(canvas, button, self.button_label(), focused=True)
        canvas.hotspot(button, self.go)


def _line_of(points: Sequence[int], seat: int) -> int:
    return sorted(range(len(points)), key=lambda each: -points[each]).index(seat)
