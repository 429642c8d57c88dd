"""The set-up screen. Play has the focus, and left and right there choose the way to play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from resources import palette
from shared.app.game_ui import GameUI
from shared.app.party.joining import describe, join_hint
from shared.app.replays.held_games import continue_game, continue_note
from shared.app.setup.choices import (
    check_choices,
    chosen_options,
    chosen_run,
    difficulty_row,
    start_seated,
)
from shared.app.setup.live_preview import LivePreview
from shared.draw.canvas import Canvas
from shared.mode import Variant
from shared.plain import Plain
from shared.rules.geometry import Rect
from shared.storage.tables import Table, best_for
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu import Row, choice_row, switch_row
from shared.ui.menu_screens import MenuScreen
from shared.ui.screen import Hint
from shared.ui.twists import offers_twists, twist_row
from shared.world import MAX_SEATS, Options

_CARD = Rect(0, 418, 288, 216)
_CARD_PITCH = 304  # px
_CARDS_SHOWN = 4
_PICTURE_HEIGHT = 176  # px
_LIST = Rect(40, 46, 540, 364)
_NOTE = Rect(584, 46, 260, 364)
_PREVIEW = Rect(852, 52, 384, 352)
_RECORDS_SHOWN = 3
_UNCHOSEN_LIGHT = 0.7


class SetupScreen(MenuScreen):
    open_to_phones = True
    animated = True

    def __init__(
        self,
        ui: GameUI,
        choose: Callable[[Options], object] | None = None,
        players: int | None = None,
    ) -> None:
        """A room passes its number of seats, and `choose`, which takes the place of Play."""
        super().__init__(ui.shell)
        self._ui, self._choose, self._players = ui, choose, players
        check_choices(ui)
        self.choices: Plain = ui.shell.settings.choices(ui.mode.id)
        self._variants = list(ui.mode.variants().values())
        self._preview = LivePreview(ui, players)
        self._held: bool | None = None
        self._held_note = ""

    def on_show_view(self) -> None:
        """Someone alone is offered their saved game first, and a party a new one."""
        saved = None if self._choose else self._ui.profile.replays.suspended(self._ui.mode.id)
        self._held_note = continue_note(self._ui, saved) if saved else ""
        if (held := bool(saved)) != self._held:
            self._held = held
            self.menu.index = int(held and self.shell.devices.party.gathered)

    def hints(self) -> list[Hint]:
        *hints, back = super().hints()
        # It has no key, so only a phone shows it: there the Play row looks like a mere choice.
        start = [] if self._choose else [Hint(_("Start"), self._play)]
        return [*hints, join_hint(self.shell), *start, back]

    @property
    def _variant(self) -> Variant | None:
        return self._ui.mode.variants().get(self._ui.chosen_variant())

    def title(self) -> str:
        return _(self._ui.mode.title)

    def subtitle(self) -> str:
        mode, options = self._ui.mode, self._preview.options
        words = [_("Practice")] if self.choices.get("practice") and not self._choose else []
        if best := best_for(self._ui.profile.records, mode, options):
            words.append(_("Best: {score}").format(score=mode.score_text(options, best.score)))
        return " · ".join(words)

    def rows(self) -> list[Row]:
        choices, ui, variant = self.choices, self._ui, self._ui.chosen_variant()
        way, note = self._variant, self._held_note
        return [
            *[Row(_("Continue"), partial(continue_game, ui), note=note)] * bool(self._held),
            self._play_row(),
            *([] if self._choose else [self._players_row()]),
            twist_row(choices, way) if way and offers_twists(way) else difficulty_row(ui),
            *own_rows(ui.setup_rows(choices), in_a_room=self._choose is not None),
            Row(_("More options"), self._more, note=_("Practice, records and rarer choices.")),
            Row(
                _("How to play"), partial(ui.show_help, variant), note=_("The rules, in pictures.")
            ),
        ]

    def _play_row(self) -> Row:
        label, variant = _("Choose this game") if self._choose else _("Play"), self._variant
        if not variant or len(self._variants) == 1:
            return Row(label, self._play, note=_(self._ui.mode.pitch))
        titles = {each.id: _(each.title) for each in self._variants}
        choose = partial(self.choices.__setitem__, "variant")
        return replace(
            choice_row(label, titles, variant.id, choose, _(variant.pitch)), do=self._play
        )

    def _players_row(self) -> Row:
        party = self.shell.devices.party
        people = len(party.people)

        def change(step: int) -> None:
            party.set_bots((len(party.members) - people + step) % (MAX_SEATS - people + 1))

        note = _("Change it to add bots. Select it for friends, heroes and names.")
        open_party = self._ui.navigator.party
        return Row(
            _("Players"), open_party, describe(party), change if people < MAX_SEATS else None, note
        )

    def on_update(self, seconds: float) -> None:
        self._preview.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        widgets.page(canvas, self.title(), self.subtitle())
        chosen = self._variants.index(self._variant) if self._variant else 0
        shown = self._variants[max(0, chosen - _CARDS_SHOWN + 1) :][:_CARDS_SHOWN]
        first = widgets.BODY.centre[0] - (len(shown) * _CARD_PITCH - 16) / 2
        for place, variant in enumerate(shown):
            self._draw_card(canvas, variant, _CARD.moved(first + place * _CARD_PITCH, 0))
        widgets.panel(canvas, _LIST)
        self.menu.draw(canvas, _LIST.inset(10, 6))
        widgets.panel(canvas, _NOTE, palette.NIGHT)
        self._draw_note(canvas, _NOTE.inset(16))
        self._preview.draw(canvas, _PREVIEW)

    def _draw_note(self, canvas: Canvas, box: Rect) -> None:
        """Draws the focused row's note. Play adds the runs to beat, or else the controls."""
        widgets.note(canvas, self.menu.focused.note if self.menu.focused else "", box)
        options = self._preview.options
        if self.menu.index != bool(self._held) or canvas.large_text:
            return
        if self._ui.mode.is_ranked(options):
            self._draw_records(canvas, box, options)
            return
        groups = self._ui.seat_controls(self._ui.mode.variant_id(options))
        lines = self.shell.prompts.controls(groups)
        foot = Rect(box.left, box.bottom, box.width, widgets.controls_height(lines))
        widgets.controls(canvas, lines, foot)

    def _draw_records(self, canvas: Canvas, box: Rect, options: Options) -> None:
        table = Table.of(self._ui.mode, options)
        best = self._ui.profile.records.top(table.id, options.difficulty)
        for place in range(_RECORDS_SHOWN):
            line = Rect(box.left, box.bottom + (_RECORDS_SHOWN - 1 - place) * 56, box.width, 52)
            widgets.plate(canvas, line, palette.DUSK)
            canvas.picture(f"pages/medal_{place + 1}", (line.left + 22, line.centre[1]), 2)
            words = Rect(line.left + 46, line.bottom + 4, line.width - 50, line.height - 8)
            if place >= len(best):
                canvas.text("—" if place else _("No records yet"), words, palette.STONE)
                continue
            score, name = table.describe_score(best[place].score), best[place].name
            canvas.text(score, words, palette.GOLD, valign="top", shorten=True)
            canvas.text(name or _("Anonymous"), words, palette.ASH, valign="bottom", shorten=True)

    def _draw_card(self, canvas: Canvas, variant: Variant, card: Rect) -> None:
        chosen, light = variant is self._variant, canvas.light
        widgets.panel(canvas, card, *((palette.GOLD, palette.CREAM) if chosen else ()))
        picture = Rect(
            card.left + 8, card.top - 8 - _PICTURE_HEIGHT, card.width - 16, _PICTURE_HEIGHT
        )
        canvas.set_light(light if chosen else light * _UNCHOSEN_LIGHT)
        with canvas.zoomed((0, 0), 1, clip=picture):
            self._ui.draw_variant(canvas, variant.id, picture)
        canvas.set_light(light)
        name = Rect(card.left, card.bottom + 3, card.width, picture.bottom - card.bottom - 3)
        colour = palette.INK if chosen else palette.MIST
        canvas.text(_(variant.title), name, colour, align="centre", shadow=not chosen)
        canvas.hotspot(card, partial(self._click, variant))

    def closed(self) -> None:
        self.shell.settings.save()

    def _click(self, variant: Variant) -> None:
        self.shell.audio.play("ui/tick")
        self.choices["variant"], self.menu.index = variant.id, int(bool(self._held))

    def _play(self) -> None:
        if self._choose:
            self._choose(chosen_options(self._ui, self._players))
        else:
            start_seated(self._ui, chosen_run(self._ui))

    def _more(self) -> None:
        in_a_room = self._choose is not None
        self.shell.screens.push(MoreOptionsScreen(self._ui, self._preview, in_a_room=in_a_room))


def own_rows(rows: list[Row], *, in_a_room: bool) -> list[Row]:
    """In a room a game's rows only change a value, since their screens start a local game."""
    return [replace(row, do=None) for row in rows if row.change] if in_a_room else rows


class MoreOptionsScreen(MenuScreen):
    """The options that few players change."""

    animated = True

    def __init__(self, ui: GameUI, preview: LivePreview, *, in_a_room: bool) -> None:
        super().__init__(ui.shell)
        self._ui, self._preview, self._in_a_room = ui, preview, in_a_room

    def title(self) -> str:
        return _("More options")

    def subtitle(self) -> str:
        variant = self._ui.mode.variants().get(self._ui.chosen_variant())
        return " · ".join(_(each.title) for each in (self._ui.mode, variant) if each)

    def rows(self) -> list[Row]:
        choices = self.shell.settings.choices(self._ui.mode.id)
        practice = switch_row(
            _("Practice"),
            choices.get("practice") is True,
            partial(choices.__setitem__, "practice"),
            _("Rewind up to 10 seconds, even after dying. Practice runs set no records."),
        )
        records = Row(_("Records"), self._records, note=_("The best ten runs, and their replays."))
        own = own_rows(self._ui.more_rows(choices), in_a_room=self._in_a_room)
        if offers_twists(self._ui.mode.variants().get(self._ui.chosen_variant())):
            own.insert(0, difficulty_row(self._ui))  # the twist has its place in the set-up
        done = Row(_("Done"), self.back, note=_("These choices are remembered."))
        return [*own, done] if self._in_a_room else [practice, *own, records, done]

    def on_update(self, seconds: float) -> None:
        self._preview.update(seconds)

    def draw_aside(self, canvas: Canvas, box: Rect) -> None:
        window = _PREVIEW.moved(box.centre[0] - _PREVIEW.centre[0], box.top - _PREVIEW.top)
        self._preview.draw(canvas, window)
        below = Rect(box.left, box.bottom, box.width, box.height - _PREVIEW.height - 20)
        widgets.note(canvas, self.menu.focused.note if self.menu.focused else "", below)

    def _records(self) -> None:
        self._ui.navigator.records(self._ui.mode.id, chosen_options(self._ui))
