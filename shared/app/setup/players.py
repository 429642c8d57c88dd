"""Each of the four seats: a person and their name, a bot and its skill, or nobody."""

from functools import partial

from resources import palette
from shared.app.game_ui import GameUI
from shared.app.setup import lineup
from shared.app.setup.choices import chosen_lineup, seats_allowed
from shared.app.setup.lineup import EMPTY, PERSON, SITTERS
from shared.draw.canvas import Canvas
from shared.players.seats import Seat, seat_name
from shared.rules.geometry import Rect
from shared.skill import Skill
from shared.text.i18n import N_, _
from shared.ui import widgets
from shared.ui.menu import Row
from shared.ui.menu_screens import MenuScreen
from shared.ui.text_entry import TextEntryScreen
from shared.world import MAX_SEATS

_NOTES = {
    PERSON: N_("A person, on a gamepad or half of the keyboard. Select to give the seat a name."),
    Skill.NOVICE: N_("A bot that is new to the game: slow to see, and often early or late."),
    Skill.CASUAL: N_("A bot with the reactions of someone who plays now and then."),
    Skill.EXPERT: N_("A bot that sees at once and never mistimes a key."),
    EMPTY: N_("Nobody. Change it to add a person or a bot."),
}
_CARD_HEIGHT = 270  # px


class PlayersScreen(MenuScreen):
    LIST = Rect(widgets.BODY.left, widgets.BODY.bottom, 620, 276)
    ASIDE = Rect(LIST.right + 20, LIST.bottom, widgets.BODY.width - 640, LIST.height)

    def __init__(self, ui: GameUI) -> None:
        super().__init__(ui.shell)
        self._ui, self._settings = ui, ui.shell.settings
        self._sitters = [*chosen_lineup(ui), *[EMPTY] * MAX_SEATS][:MAX_SEATS]

    def title(self) -> str:
        return _("Players")

    def subtitle(self) -> str:
        return lineup.describe(chosen_lineup(self._ui))

    def rows(self) -> list[Row]:
        rows = [
            Row(
                _("Seat {number}").format(number=seat + 1),
                partial(self._ask_name, seat) if who == PERSON else None,
                self._name(seat),
                partial(self._change, seat),
                _(_NOTES[who]),
            )
            for seat, who in enumerate(self._sitters)
        ]
        return [*rows, Row(_("Done"), self.back, note=_("The seats and names are remembered."))]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        width = (widgets.BODY.width + 16) / MAX_SEATS
        for seat, who in enumerate(self._sitters):
            left = widgets.BODY.left + seat * width
            card = Rect(left, widgets.BODY.top - _CARD_HEIGHT, width - 16, _CARD_HEIGHT)
            widgets.panel(canvas, card, palette.NIGHT if who == EMPTY else palette.DUSK)
            if seat == self.menu.index:
                widgets.frame(canvas, card.inset(-2), palette.GOLD, 4)
            canvas.picture(f"pages/sitter_{who}", (card.centre[0], card.top - 112), 8)
            canvas.text(f"P{seat + 1}", card.inset(16), palette.ASH, 3, valign="top")
            colour = palette.STONE if who == EMPTY else palette.WHITE
            name = Rect(card.left + 12, card.bottom + 20, card.width - 24, 40)
            canvas.text(self._name(seat), name, colour, 3, align="centre", shorten=True)
            canvas.hotspot(card, partial(self._click, seat))

    def _name(self, seat: int) -> str:
        who = self._sitters[seat]
        if who == EMPTY:
            return _("Empty")
        sitter = Seat(self._settings.seat_name(seat)) if who == PERSON else Seat(bot=Skill(who))
        return seat_name(sitter, seat)

    def _click(self, seat: int) -> None:
        self.menu.index = seat
        self.shell.audio.play("ui/tick")
        self._change(seat, 1)

    def _change(self, seat: int, step: int) -> None:
        """Seats fill from the first, so only the last that is taken can be emptied."""
        sitters = self._sitters
        may_empty = seat >= seats_allowed(self._ui)[0] and set(sitters[seat + 1 :]) <= {EMPTY}
        offered = SITTERS if may_empty else SITTERS[:-1]
        sitters[seat] = offered[(offered.index(sitters[seat]) + step) % len(offered)]
        sitters[:seat] = [Skill.CASUAL.value if who == EMPTY else who for who in sitters[:seat]]
        taken = [who for who in sitters if who != EMPTY]
        lineup.store_lineup(self._settings.choices(self._ui.mode.id), taken)

    def _ask_name(self, seat: int) -> None:
        title = _("Name for seat {number}").format(number=seat + 1)
        name, keep = self._settings.seat_name(seat), partial(self._settings.name_seat, seat)
        self.shell.screens.push(TextEntryScreen(self.shell, title, name, keep))

    def closed(self) -> None:
        self._settings.save()
