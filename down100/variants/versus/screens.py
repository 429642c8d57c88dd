"""Versus on screen: its field, poster, set-up row and ending."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from down100.rules import tuning
from down100.rules.heroes import HALF, Hero
from down100.rules.kinds import Kind
from down100.rules.options import ROUNDS
from down100.rules.tuning import Graded
from down100.rules.world import Down100World
from down100.variants.versus import help as own_help
from down100.variants.versus import scoreboard
from down100.variants.versus.shove import is_winding_up
from down100.variants.versus.state import TUNING, Match, Phase, state_of
from down100.view import fittings, gear, help, platform_looks, poses, scenery
from down100.view import hud as panels
from down100.view.characters import LineUp
from down100.view.choices import Choices
from down100.view.effects import Effects
from down100.view.ending import Ending
from down100.view.field import Down100Field
from down100.view.particles import IMPACT, Particle
from down100.view.platform_looks import Moment
from down100.view.screens import VariantScreens
from down100.view.themes import THEMES, Theme, theme_of
from resources import palette
from shared.app.words import clock_time
from shared.draw.canvas import UNTINTED, Canvas
from shared.plain import Plain
from shared.rules.geometry import Point
from shared.text.i18n import N_, _
from shared.ui.field import Hud
from shared.ui.help import Page
from shared.ui.menu import Row, choice_row
from shared.world import MAX_SEATS, Event, Options, Status

_LAST_BOARD = 170  # ticks for which a match's final score stands
_CONTROL_LINES = 10  # under four cards
_FOLLOW_THROUGH = 12  # ticks for which a shove's arms stay out
_NET_WARNING = 150  # ticks before a round's net is taken away
_FADING = palette.faded(UNTINTED, 0.35)


class VersusEffects(Effects):
    sounds: ClassVar[Mapping[str, str]] = {
        **Effects.sounds,
        "go": "down100/go",
        "shove": "down100/shove",
        "wind_up": "down100/wind_up",
    }

    def _on_shoved(self, event: Event, at: Point) -> None:
        self._sound("down100/shoved")
        self._jolt(5, event.seat)
        shover = self._field.world.heroes[event.id or 0]
        side = HALF if shover.x > at[0] else -HALF  # where the hands land, clear of his face
        self._particles.add(Particle(IMPACT, at[0] + side, at[1] - 4, life=6))

    def _on_round_over(self, event: Event, _at: Point) -> None:
        if event.seat is not None:
            self._sound("down100/round")

    def _on_round(self, _event: Event, _at: Point) -> None:
        self._particles.all.clear()


class VersusField(Down100Field):
    fateful = Down100Field.fateful | {"round_over"}
    effects_type = VersusEffects

    @property
    def match(self) -> Match:
        return state_of(self.world).match

    @property
    def finished(self) -> bool:
        return self._since_end >= _LAST_BOARD

    @property
    def control_lines(self) -> int:
        return _CONTROL_LINES

    def show(self, world: Down100World) -> None:
        super().show(world)
        self._since_end = 0 if world.status is Status.PLAYING else _LAST_BOARD // 2

    def follow(self) -> None:
        super().follow()
        if self.match.phase is Phase.READY and self.match.clock % scoreboard.BEAT == 1:
            self.sound("ui/move")

    def animate(self) -> None:
        super().animate()
        self._since_end = 0 if self.world.status is Status.PLAYING else self._since_end + 1
        if self._since_end:
            self.particles.rejoice(self._since_end)

    def draw_field(self, canvas: Canvas, blend: float) -> None:
        super().draw_field(canvas, blend)
        under_a_dialog = self.run and self.finished
        if not (under_a_dialog or self.unconfirmed):
            scoreboard.draw_match(canvas, self.world, self.line_up, self.hud, self._since_end)

    def pose(self, hero: Hero) -> str:
        usual = super().pose(hero)
        if hero.alive and self.match.phase is Phase.SCORE:
            return poses.cheering(self.world.tick)
        if usual == "hurt":
            return usual
        return "shove" if _is_striking(hero) else "wind_up" if is_winding_up(hero) else usual

    def stretches(self, scroll: float) -> list[scenery.Stretch]:
        return [(theme_of(self.world), scroll, scenery.FIELD)]

    def announce(self, floor: int) -> None:
        """Floors count for nothing in a match."""

    def is_tagged(self, seat: int) -> bool:
        return self.match.phase is Phase.READY or super().is_tagged(seat)

    def draw_net(self, canvas: Canvas) -> None:
        if (left := TUNING.net_ticks - self.match.clock) >= _NET_WARNING:
            super().draw_net(canvas)
            return
        fittings.draw_net(
            canvas, tuning.FIELD_WIDTH / 2, 6, _FADING if left // 15 % 2 else UNTINTED
        )
        for x in range(48, tuning.FIELD_WIDTH, 96):
            canvas.picture("down100/warning", (x, 18))

    def draw_over_hero(self, canvas: Canvas, hero: Hero, at: Point) -> None:
        (x, y), struck = at, hero.shove - TUNING.shove_wind_up
        if _is_striking(hero):
            reach = HALF + min(TUNING.shove_reach - 4, 8 + 4 * struck)
            canvas.picture("down100/swoosh", (x + reach * hero.facing, y - 5), (hero.facing, 1))
        elif is_winding_up(hero):
            canvas.picture("down100/warning", (x, y + HALF + 8))
        elif hero.shove:
            gear.draw_bar(canvas, (x, y + HALF + 5), struck / TUNING.shove_wait, palette.MIST)
        super().draw_over_hero(canvas, hero, at)

    def facts(self, hud: Hud) -> list[panels.Fact]:
        """They stand under the standings."""
        return []

    def draw_right_panel(self, canvas: Canvas, hud: Hud) -> None:
        scoreboard.draw_standings(canvas, self.world, self.line_up, hud)


def _is_striking(hero: Hero) -> bool:
    return 0 <= hero.shove - TUNING.shove_wind_up < _FOLLOW_THROUGH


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
        return [own_help.versus(), help.basics(), help.upper_zones(), help.lower_zones()]

    def controls(self) -> list[tuple[Sequence[str], str]]:
        return [*super().controls(), (("fire",), _("Shove"))]

    def check_choices(self, check: Callable[..., object]) -> None:
        check("rounds", ROUNDS[0], ROUNDS)

    def setup_rows(self, choices: Choices) -> list[Row]:
        names = {rounds: _("{rounds} rounds").format(rounds=rounds) for rounds in ROUNDS}
        note = _("The last hero alive takes a round. This many win the match.")
        chosen = choices.one_of("rounds", ROUNDS)
        return [choice_row(_("First to"), names, chosen, choices.chooser("rounds"), note)]

    def extras(self, choices: Choices) -> Plain:
        rounds = choices.one_of("rounds", ROUNDS)
        return {} if rounds == ROUNDS[0] else {"rounds": rounds}

    def preview_options(self, usual: Options) -> Options:
        return replace(usual, players=MAX_SEATS)
