"""Adventure's poster, set-up rows and ending."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, cast

from down100.rules.heroes import Hero
from down100.rules.kinds import Kind
from down100.rules.options import HERO_KEYS, Extras
from down100.rules.tuning import Graded
from down100.rules.world import Down100World
from down100.variants.adventure import help as own_help
from down100.variants.adventure.builds import DEPTHS
from down100.variants.adventure.creatures import SPECIES
from down100.variants.adventure.field import AdventureField
from down100.variants.adventure.homecoming import Homecoming
from down100.variants.adventure.pause import BuildPause
from down100.variants.adventure.progress import Progress, depth_name, describe_trait
from down100.variants.adventure.state import Foe, state_of
from down100.view import help, platform_looks
from down100.view.characters import CHARACTERS, Character, LineUp
from down100.view.choices import Choices
from down100.view.ending import Ending, Retries
from down100.view.field import Down100Field
from down100.view.platform_looks import Moment
from down100.view.screens import VariantScreens
from down100.view.themes import THEMES, ZONES, Theme
from resources import palette
from shared.app.game.pause import PauseScreen
from shared.app.game_ui import Honours
from shared.app.words import clock_time
from shared.desktop.actions import Action
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.plain import Plain
from shared.rules.geometry import Point, Rect
from shared.run import Run
from shared.text.i18n import N_, _
from shared.ui import widgets
from shared.ui.help import Page
from shared.ui.menu import Row, choice_row
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell
from shared.world import MAX_SEATS, Options, Status

if TYPE_CHECKING:
    from shared.app.game.screen import GameScreen

_MEDALS = 36  # px tall


class AdventureEnding(Ending):
    least_width = 620
    causes = MappingProxyType(
        {
            **Ending.causes,
            Foe.CREATURE: N_("Bitten by a creature"),
            Foe.GUARDIAN: N_("Crushed by the Warden"),
        }
    )

    def __init__(self, game: GameScreen, field: Down100Field, retries: Retries) -> None:
        super().__init__(game, field, retries)
        self._medals = state_of(field.world).quest.medals
        self.picture_height += _MEDALS * bool(self._medals)

    def verdict_on_several(self) -> str:
        return _("Nobody is left!")

    def story(self) -> str:
        world, line = self._world, _("{score:,} points · Gems {gems} · Floor {floor} · {time}")
        gems, time = sum(hero.gems for hero in world.heroes), clock_time(world.tick)
        return line.format(score=world.score, gems=gems, floor=world.floor, time=time)

    def draw_fate(self, canvas: Canvas, hero: Hero, size: Point) -> None:
        if self.has_won(hero) or hero.killed_by not in (Foe.CREATURE, Foe.GUARDIAN):
            super().draw_fate(canvas, hero, size)
            return
        frame, zone = int(self.age * 4) % 2, self._world.zone
        native = next((id for id, row in SPECIES.items() if zone in row.habits.floors), "slime")
        foe = "warden_face" if hero.killed_by == Foe.GUARDIAN else f"{native}_{frame}"
        canvas.picture(self._line_up[hero.seat].picture("out"), (-14, 18))
        canvas.picture(f"down100/{foe}", (16, 16 + frame), (-1, 1))

    def draw_picture(self, canvas: Canvas, box: Rect) -> None:
        super().draw_picture(canvas, box)
        for place, (zone, medal) in enumerate(self._medals):
            x = box.centre[0] + 36 * (place - (len(self._medals) - 1) / 2)
            canvas.picture(f"down100/medal_{medal}_{THEMES[zone].id}", (x, box.bottom + 24))


class Skippable(Screen):
    """Lies over the field while the homecoming plays, so that a press can skip it."""

    open_to_phones = True
    overlay = animated = appears_by_itself = True
    light_beneath = 1.0
    hint_bar = False  # It would cover the foot of the side panels.

    def __init__(self, game: GameScreen, field: Down100Field) -> None:
        super().__init__(game.shell)
        self._game, self._field = game, field
        self.music = THEMES[-1].tune

    def hints(self) -> list[Hint]:
        skip = _("Skip")
        return [
            Hint(skip, self.back, Action.CONFIRM),
            Hint(skip, self.back, Action.BACK, hidden=True),
        ]

    def on_update(self, seconds: float) -> None:
        self._game.animate(seconds)
        if self._field.finished:
            self.back()

    def back(self) -> None:
        if isinstance(self._field.finale, Homecoming):
            self._field.finale.skip()
        self.shell.screens.pop()

    def draw(self, canvas: Canvas) -> None:
        hint, field = self.hints()[0], self._field.box
        keys = widgets.key_caps_width(caps := self.caps(hint)) + 8
        width = keys + typeset.width(hint.label) + 24
        box = Rect(field.right - width - 12, field.bottom + 8, width, 40)
        widgets.plate(canvas, box, palette.INK)
        widgets.key_caps(canvas, caps, (box.left + 10, box.centre[1]))
        canvas.text(hint.label, Rect(box.left + 10 + keys, box.bottom, width, 40), palette.MIST)
        canvas.hotspot(box, self.back)


class AdventureScreens(VariantScreens):
    ending_type = AdventureEnding
    poster_theme = THEMES[1]
    offered_first = True
    difficulty_notes = Graded(
        N_("A gentle pace, and a net: a fall costs life, then puts you back."),
        N_("A brisker pace. The net ends on floor 10."),
        N_("Fast from the first floor, with little room for a slip."),
    )

    @property
    def progress(self) -> Progress:
        return Progress(self.ui.profile.records)

    def field(self, shell: Shell, world: Down100World, line_up: LineUp) -> Down100Field:
        """Heroes have traits here, so the game says who they are. Their colours stay the seats'."""
        by_id = {hero.id: hero for hero in CHARACTERS}
        pairs = zip(world.course.extras.heroes, line_up, strict=False)
        heroes = tuple(replace(by_id[id], colour=seat.colour) for id, seat in pairs)
        field = AdventureField(shell, world, heroes)
        field.progress = self.progress
        return field

    def draw_poster(self, canvas: Canvas, theme: Theme, heroes: LineUp) -> None:
        canvas.picture("down100/rail", (14, 8))
        platform_looks.draw(canvas, Kind.CART, (26, 31), Moment(), theme)
        platform_looks.draw(canvas, Kind.GOLD, (134, 10), Moment(), theme)
        canvas.picture("down100/chest_open", (111, 31))
        canvas.picture(heroes[0].picture("cheer_1"), (40, 47))
        for frame, at in enumerate(((66, 68), (86, 75), (106, 68))):
            canvas.picture(f"down100/gem_{frame}", at)
        canvas.picture("down100/bat_0", (18, 74))

    def help_pages(self) -> list[Page]:
        zones = [help.upper_zones(), help.lower_zones()]
        return [
            help.basics(),
            own_help.adventure(),
            own_help.medals(),
            own_help.creatures(),
            *zones,
            own_help.perks(),
        ]

    def controls(self) -> list[tuple[Sequence[str], str]]:
        return [*super().controls(), (("fire",), _("Dive"))]

    def check_choices(self, check: Callable[..., object]) -> None:
        check("depth", 0, range(len(DEPTHS) + 1))

    def _depths(self, choices: Choices) -> range:
        return range(1 + (len(DEPTHS) if choices.practising else self.progress.deepest))

    def setup_rows(self, choices: Choices) -> list[Row]:
        depths = self._depths(choices)
        depth = choices.one_of("depth", depths)
        note = _("Each win opens a harder descent, with one more rule.")
        if depth:
            note = _("{rule} The rules of the depths above it hold too.")
            note = note.format(rule=_(DEPTHS[depth - 1].line))
        names = {each: depth_name(each) for each in depths}
        depth_row = choice_row(_("Depth"), names, depth, choices.chooser("depth"), note)
        return [choices.zone_row(self.progress.checkpoint(depth)), *[depth_row] * (len(depths) > 1)]

    def more_rows(self, choices: Choices) -> list[Row]:
        """A room's host chooses the whole game, and so the guests' heroes too."""
        own = self.ui.shell.devices.party.room_seats
        guests = [] if own is None else [seat for seat in range(MAX_SEATS) if seat not in own]
        return [
            replace(
                choices.hero_row(seat, describe_trait),
                label=_("P{number}'s hero").format(number=seat + 1),
            )
            for seat in guests
        ]

    def extras(self, choices: Choices) -> Plain:
        """A hero is named only where it is not the seat's usual one, to keep a code short."""
        depth = choices.one_of("depth", self._depths(choices))
        extras = choices.zone(self.progress.checkpoint(depth)) | ({"depth": depth} if depth else {})
        for key, hero in zip(HERO_KEYS, choices.line_up, strict=True):
            if Extras(**extras).heroes[HERO_KEYS.index(key)] != hero.id:
                extras[key] = hero.id
        return extras

    def describe_hero(self, hero: Character) -> str:
        return describe_trait(hero)

    def pause_screen(self, game: GameScreen) -> PauseScreen:
        return BuildPause(game)

    def preview_options(self, usual: Options) -> Options:
        """The preview starts below the first zone, which has nothing of Adventure's own."""
        return replace(usual, extras=usual.extras | {"zone": 1 + usual.seed % (len(ZONES) - 1)})

    def retries(self, game: GameScreen, usual: Retries) -> Retries:
        run, field = game.run, cast(AdventureField, game.field)
        depth, won = field.quest.depth, run.world.status is Status.WON
        zone = min(field.zone_reached, self.progress.checkpoint(depth))

        def restart(zone: int, depth: int) -> None:
            options = self.ui.retry_options(run)
            extras = options.extras | {"zone": zone, "depth": depth}
            named = {
                key: value for key, value in extras.items() if value or key not in ("zone", "depth")
            }
            game.restart(replace(options, extras=named))

        if won and depth < self.progress.deepest and not game.daily:
            label = _("Go deeper: {rule}").format(rule=_(DEPTHS[depth].name))
            return usual._replace(before=[Row(label, partial(restart, 0, depth + 1))])
        if game.daily or won or zone <= run.options.extras.get("zone", 0):
            return usual
        label = _("Go on from {zone}").format(zone=_(ZONES[zone].name))
        return Retries(_("Start again"), [Row(label, partial(restart, zone, depth))])

    def finale_is_playing(self, game: GameScreen) -> None:
        self.ui.shell.screens.push(Skippable(game, cast(AdventureField, game.field)))

    def keep_progress(self, run: Run) -> None:
        for hero in self.progress.keep(run, cast(Down100World, run.world)):
            self.ui.shell.notify(f"{_('A new hero!')} {_(hero.name)}")

    def honours(self) -> list[Honours]:
        return self.progress.honours()

    def unlocked(self) -> list[Character]:
        return self.progress.unlocked

    def how_to_unlock(self) -> str:
        count = self.progress.medal_count
        coming = next((hero for hero in CHARACTERS if hero.medals > count), None)
        line = _("Adventure's medals unlock more: you have {count}, and the next needs {need}.")
        return line.format(count=count, need=coming.medals) if coming else ""
