"""Versus on screen: its poster, set-up row and ending."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from down100.rules.heroes import Hero
from down100.rules.kinds import Kind
from down100.rules.options import ROUNDS
from down100.rules.tuning import Graded
from down100.variants.versus import help as own_help
from down100.variants.versus.field import VersusField
from down100.variants.versus.state import state_of
from down100.view import help, platform_looks
from down100.view.characters import LineUp
from down100.view.choices import Choices
from down100.view.ending import Ending
from down100.view.platform_looks import Moment
from down100.view.screens import VariantScreens
from down100.view.themes import THEMES, Theme
from shared.app.words import clock_time
from shared.draw.canvas import Canvas
from shared.plain import Plain
from shared.rules.geometry import Point
from shared.text.i18n import N_, _
from shared.ui.help import Page
from shared.ui.menu import Row, choice_row
from shared.world import MAX_SEATS, Options

_OFFERED = ROUNDS[:2]  # single rounds are the Cup's


class VersusEnding(Ending):
    @property
    def victor(self) -> int | None:
        return next(iter(self._world.winners()), None)

    def story(self) -> str:
        rounds, time = sum(state_of(self._world).match.wins), clock_time(self._world.tick)
        return _("{rounds} rounds · {time}").format(rounds=rounds, time=time)

    def draw_fate(self, canvas: Canvas, hero: Hero, size: Point) -> None:
        super().draw_fate(canvas, hero, size)
        wins, corner = state_of(self._world).match.wins, (26 / 3 - size[0] / 2, size[1] - 10)
        canvas.picture(f"down100/digit_{wins[hero.seat]}", corner, 2 / 3)


class VersusScreens(VariantScreens):
    field_type = VersusField
    ending_type = VersusEnding
    poster_theme = THEMES[4]
    difficulty_notes = Graded(
        N_("Each round starts slowly."),
        N_("Each round starts at a fair pace."),
        N_("Fast from the first second. Rounds are short."),
    )

    def draw_poster(self, canvas: Canvas, theme: Theme, heroes: LineUp) -> None:
        platform_looks.draw(canvas, Kind.PLAIN, (38, 16), Moment(), theme)
        canvas.picture(heroes[2].picture("wind_up"), (17, 32))
        canvas.picture(heroes[3].picture("cheer_1"), (20, 63))
        canvas.picture(heroes[0].picture("shove"), (58, 32))
        canvas.picture("down100/impact_0", (88, 34))
        canvas.picture(heroes[1].picture("hurt"), (110, 36), (-1, 1), angle=-0.4)
        for place in range(3):
            canvas.picture("down100/trophy", (68 + 25 * place, 74))

    def help_pages(self) -> list[Page]:
        return [
            own_help.versus(),
            own_help.crates(),
            help.basics(),
            help.upper_zones(),
            help.lower_zones(),
        ]

    def controls(self) -> list[tuple[Sequence[str], str]]:
        return [*super().controls(), (("fire",), _("Shove"))]

    def check_choices(self, check: Callable[..., object]) -> None:
        check("rounds", ROUNDS[0], _OFFERED)

    def setup_rows(self, choices: Choices) -> list[Row]:
        names = {rounds: _("{rounds} rounds").format(rounds=rounds) for rounds in _OFFERED}
        note = _("The last hero alive takes a round. This many win the match.")
        chosen = choices.one_of("rounds", _OFFERED)
        return [choice_row(_("First to"), names, chosen, choices.chooser("rounds"), note)]

    def extras(self, choices: Choices) -> Plain:
        rounds = choices.one_of("rounds", _OFFERED)
        return {} if rounds == ROUNDS[0] else {"rounds": rounds}

    def preview_options(self, usual: Options) -> Options:
        return replace(usual, players=MAX_SEATS)
