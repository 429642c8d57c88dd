"""Arcade on screen: its field, poster and set-up rows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import cast

from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.rules.options import Layout
from down100.rules.tuning import Graded
from down100.rules.world import Down100World
from down100.variants.arcade.celebration import Celebration
from down100.view import hud as panels
from down100.view import platform_looks
from down100.view.banner import Banner, floor_name, winner
from down100.view.characters import LineUp
from down100.view.choices import Choices
from down100.view.field import Down100Field, Finale
from down100.view.platform_looks import Moment
from down100.view.screens import VariantScreens
from down100.view.themes import Theme
from resources import palette
from shared.draw.canvas import Canvas
from shared.plain import Plain
from shared.rules.geometry import Rect
from shared.run import Run
from shared.text.i18n import N_, _
from shared.ui.field import Hud
from shared.ui.menu import Row, choice_row, switch_row
from shared.world import Event

_LAYOUT_NAMES = {Layout.FAIR: N_("Fair"), Layout.CLASSIC: N_("Classic")}
_LAYOUTS = [layout.value for layout in Layout]
_LAYOUT_NOTES = {
    Layout.FAIR: N_("There is always a way down that costs no life. Finding it is up to you."),
    Layout.CLASSIC: N_("Pure chance. Some shafts cannot be survived."),
}
_SWITCHES = {"belts": N_("Belts"), "springs": N_("Springs"), "flips": N_("Flip floors")}


class ArcadeField(Down100Field):
    fateful = Down100Field.fateful | {"last_alive"}

    def new_finale(self) -> Finale:
        return Celebration(self.world, self.particles, self.line_up)

    def play_events(self, events: Sequence[Event]) -> None:
        super().play_events(events)
        for seat in (event.seat for event in events if event.type == "last_alive"):
            if seat is not None and seat not in self.hud.bots:
                title, colour = winner(self.hud.name_of(seat)), self.line_up[seat].colour
                self.banner = Banner(title, _("How deep can you go?"), colour)

    def announce(self, floor: int) -> None:
        ranked = self.run and self.run.counts_for_records
        if ranked and floor - 1 == self.best and floor % tuning.FLOORS_PER_ZONE:
            self.sound("down100/milestone", pitch=1.335)
            self.banner = Banner(_("Your deepest yet!"), floor_name(floor), palette.GOLD)
        else:
            super().announce(floor)

    def facts(self, hud: Hud) -> list[panels.Fact]:
        (difficulty, _blank), *rest = super().facts(hud)
        return [(difficulty, _(_LAYOUT_NAMES[self.world.course.extras.layout])), *rest]


class ArcadeScreens(VariantScreens):
    field_type = ArcadeField
    difficulty_notes = Graded(
        N_("Platforms rise slowly, and most are plain."),
        N_("Faster, with more tricks and spikes."),
        N_("Too fast to take one platform at a time. Learn to skip."),
    )

    def draw_poster(self, canvas: Canvas, theme: Theme, heroes: LineUp) -> None:
        platform_looks.draw(canvas, Kind.SPRING, (-14, 42), Moment(), theme)
        platform_looks.draw(canvas, Kind.SPIKES, (2, 8), Moment(), theme)
        platform_looks.draw(canvas, Kind.PLAIN, (112, 14), Moment(), theme)
        canvas.tiled("down100/ceiling", Rect(0, 74, 136, 17))
        canvas.picture(heroes[0].picture("fall_0"), (60, 44))
        for place, digit in enumerate("100"):
            canvas.picture(f"down100/digit_{digit}", (92 + 15 * place, 48))

    def check_choices(self, check: Callable[..., object]) -> None:
        check("layout", _LAYOUTS[0], _LAYOUTS)
        for switch in _SWITCHES:
            check(switch, True)

    def setup_rows(self, choices: Choices) -> list[Row]:
        return [choices.zone_row()] if choices.practising else []

    def more_rows(self, choices: Choices) -> list[Row]:
        layout = Layout(choices.one_of("layout", _LAYOUTS))
        names = {value.value: _(name) for value, name in _LAYOUT_NAMES.items()}
        about = _(_LAYOUT_NOTES[layout])
        note = _("Switch them off, and plain platforms take their place.")
        return [
            choice_row(_("Layout"), names, layout.value, choices.chooser("layout"), about),
            *(
                switch_row(_(name), choices.is_on(switch), choices.chooser(switch), note)
                for switch, name in _SWITCHES.items()
            ),
        ]

    def extras(self, choices: Choices) -> Plain:
        switches = {switch: choices.is_on(switch) for switch in _SWITCHES}
        return {"layout": choices.one_of("layout", _LAYOUTS), **switches, **choices.zone()}

    def is_decided(self, run: Run) -> bool:
        """Bots that outlive the people have won: the floors to come would be nobody's."""
        people = [h for h in cast(Down100World, run.world).heroes if h.seat not in run.bots]
        return bool(people) and not any(hero.alive for hero in people)
