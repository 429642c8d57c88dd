"""Down 100 on screen. All of it follows from the world, so replays and rooms show it too."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from down100.rules import tuning
from down100.rules.heroes import HALF, Hero
from down100.rules.world import Down100World
from down100.view import darkness, fittings, gear, poses, scenery, twists
from down100.view import hud as panels
from down100.view.banner import BANNER_FOOT, Banner, floor_name
from down100.view.body_sprites import BodySprites
from down100.view.cards import Cards
from down100.view.characters import CHARACTERS, LineUp
from down100.view.effects import Effects
from down100.view.gauge import draw_gauge
from down100.view.ghost import Ghost
from down100.view.particles import Particles
from down100.view.themes import theme_on
from resources import palette
from shared.app.words import DIFFICULTY_NAMES, clock_time
from shared.draw.canvas import Canvas
from shared.mode import Twist
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import FieldView, Hud
from shared.ui.shell import Shell
from shared.world import Event, Status

if TYPE_CHECKING:
    from shared.ui.xray import XRay

_WALL = 10  # field px
_LONGEST_RISE = 16  # px in a tick; more is a jump to another shaft
_POINTED_OUT = 80  # ticks for which a hero who was put back wears a tag
_INTO_THE_FINALE = 90  # ticks of it that a seek to the end skips


class Finale(Protocol):
    """What plays in the field after a win. It draws the heroes itself."""

    @property
    def arrived(self) -> float:
        """Goes from 0 at the win to 1 when the shaft's platforms are gone."""

    @property
    def over(self) -> bool: ...

    @property
    def stretches(self) -> list[scenery.Stretch] | None:
        """The finale's own scenery, with no ceiling or pit; None keeps the shaft's."""

    def step(self, sound: Callable[[str], object] | None = None) -> None: ...
    def draw_behind(self, canvas: Canvas) -> None: ...
    def draw(self, canvas: Canvas) -> None: ...


class Down100Field(FieldView[Down100World]):
    """A variant's subclass adds its own HUD and pictures, through the methods at the end."""

    size = (tuning.FIELD_WIDTH, tuning.FIELD_HEIGHT)
    zoom = 2
    fateful = frozenset({"die", "win"})
    effects_type = Effects

    def __init__(self, shell: Shell, world: Down100World, line_up: LineUp = CHARACTERS) -> None:
        super().__init__(shell, world)
        self.line_up = line_up
        self.ghost: Ghost | None = None
        self.sprites = BodySprites(line_up, self.pose)
        self.particles = Particles()
        self.banner: Banner | None = None
        self._news: list[Banner] = []
        """Banners that wait for the present one to end."""
        self.finale: Finale | None = None
        self.hud = Hud()
        """The one last drawn."""
        self._effects = self.effects_type(self, self.particles, line_up)
        self._cards = Cards(line_up, self.pose)
        self._scroll, self._rise, self._scroll_shown = world.scroll, 0.0, world.scroll
        self._tagged_until: dict[int, int] = {}
        self.show(world)

    @property
    def finished(self) -> bool:
        return not self.finale or self.finale.over

    def show(self, world: Down100World) -> None:
        self.world, self._scroll, self._rise = world, world.scroll, 0
        self.particles.all.clear()
        self._tagged_until.clear()
        self.banner = self.finale = None
        self.sprites.follow(world, flashing=self.shell.settings.shake, jump=True)
        self._cards.show(world)
        self._follow_ghost_and_finale()
        for _tick in range(_INTO_THE_FINALE if self.finale else 0):
            self._step_finale(sound=None)

    def rebind(self, world: Down100World) -> None:
        self.world, self._scroll, self._rise = world, world.scroll, 0
        self.sprites.rebind(world, flashing=self.shell.settings.shake)
        self._follow_ghost_and_finale()

    def race(self, ghost: Ghost) -> None:
        self.ghost = ghost
        ghost.keep_up(self.world.tick)

    def seat_x(self, seat: int) -> float | None:
        hero = self.world.heroes[seat]
        return hero.x if hero.alive else None

    def follow(self) -> None:
        world = self.world
        rise, self._scroll = world.scroll - self._scroll, world.scroll
        jump = not 0 <= rise < _LONGEST_RISE
        self._rise = 0 if jump else rise
        self.sprites.follow(world, flashing=self.shell.settings.shake, jump=jump)
        self.particles.lift(self._rise)
        self._follow_ghost_and_finale()
        if not world.variant.is_still(world):
            self._effects.kick_up_dust()
            if (climate := world.course.climate).wind and world.clock % climate.gust == 1:
                self.sound("brawl/gust")

    def play_events(self, events: Sequence[Event]) -> None:
        for event in events:
            self._effects.play(event)
            if event.type == "floor" and self.world.status is Status.PLAYING:
                self.announce(event.amount or 0)
            elif event.type == "rescue" and event.seat is not None:
                self._tagged_until[event.seat] = self.age + _POINTED_OUT

    def animate(self) -> None:
        super().animate()
        self._cards.animate(self.world)
        self._step_finale(self.sound)
        if self.banner:
            self.banner.age += 1
        if not self.banner or self.banner.over:
            self.banner = self._news.pop(0) if self._news else None

    def draw(self, canvas: Canvas, blend: float, hud: Hud, xray: XRay | None = None) -> None:
        self.hud, self._scroll_shown = hud, self._scroll - self._lag(blend)
        super().draw(canvas, blend, hud, xray)

    def draw_field(self, canvas: Canvas, blend: float) -> None:
        world, finale = self.world, self.finale
        blend = blend if world.status is Status.PLAYING else 1
        light = 1 - (1 - darkness.WALL_LIGHT) * world.darkness
        stretches = self.stretches(self._scroll - self._lag(blend))
        scenery.draw_scenery(canvas, stretches, self.age, light)
        banner = None if finale else self.banner
        if banner and banner.gives_way and any(h.y + HALF > BANNER_FOOT for h in world.living):
            banner.draw(canvas)
            banner = None
        if finale:
            finale.draw_behind(canvas)
            self.sprites.draw_platforms(canvas, 1 - finale.arrived)
        else:
            self._draw_play(canvas, blend)
        if not (finale and finale.stretches):
            scenery.draw_ceiling_and_pit(canvas)
        self.particles.draw(canvas)
        if finale:
            finale.draw(canvas)
        elif banner:
            banner.draw(canvas)

    def draw_border(self, canvas: Canvas) -> None:
        box, margin, scroll = self.box, self.box.bottom / self.zoom, self._scroll_shown
        with canvas.zoomed((box.left, box.bottom), self.zoom):
            scenery.draw_walls(canvas, self.stretches(scroll), scroll, _WALL)
            sill = Rect(-_WALL, -margin, scenery.FIELD.width + 2 * _WALL, margin)
            canvas.rect(sill, palette.INK)
            canvas.tiled("down100/girder", sill.moved(0, scenery.FIELD.height + margin))

    def draw_hud(self, canvas: Canvas, hud: Hud) -> None:
        heroes = self.world.heroes
        boxes = panels.draw_left(canvas, hud, self.facts(hud), len(heroes), self.left_twist())
        for hero, card in zip(heroes, boxes, strict=True):
            name = hud.name_of(hero.seat)
            portrait, status = self._cards.draw(canvas, card, hero, self.world, name)
            self.draw_status(canvas, hero, status)
            self.draw_on_portrait(canvas, hero, portrait)
        self.draw_right_panel(canvas, hud)

    def draw_tag(self, canvas: Canvas, seat: int, blend: float, tick: int) -> None:
        """Shows a player which hero is theirs."""
        if seat in self.sprites.sprites and seat not in self.hud.bots:
            at = self.sprites.centre_of(seat, blend)
            gear.draw_tag(canvas, self.tag_of(seat), at, self.line_up[seat].colour, tick)

    def tag_of(self, seat: int) -> str:
        alone = list(self.people) == [seat]
        return _("You") if alone else _("P{number}").format(number=self.colours[seat] + 1)

    def _draw_play(self, canvas: Canvas, blend: float) -> None:
        world, lag, sprites = self.world, self._lag(blend), self.sprites
        heroes = [
            (h, sprites.centre_of(h.seat, blend)) for h in world.heroes if h.seat in sprites.sprites
        ]
        darkness.draw_lamps(canvas, [at for _hero, at in heroes], world.darkness)
        for hero, at in heroes:
            gear.draw_behind(canvas, hero, at)
        if world.has_net:
            self.draw_net(canvas)
        if world.course.climate.wind:
            twists.draw_gale(canvas, scenery.FIELD, world.course.climate, world.clock)
        self.draw_behind_bodies(canvas, lag)
        if self.ghost:
            self.ghost.draw(canvas, blend)
        sprites.draw(canvas, blend)
        for event in self.unconfirmed:
            if event.type == "die" and event.seat is not None:
                at = (event.x or 0, event.y or 0)
                canvas.picture(self.line_up[event.seat].picture("hurt"), at)
        self.draw_over_bodies(canvas, lag)
        for hero, at in heroes:
            if self.is_tagged(hero.seat):
                self.draw_tag(canvas, hero.seat, blend, self.age)
            if not world.variant.is_still(world):
                self.draw_over_hero(canvas, hero, at)

    def _lag(self, blend: float) -> float:
        """How many px below this tick's place the shaft is drawn, between two ticks."""
        return self._rise * (1 - blend) * (self.world.status is Status.PLAYING)

    def _follow_ghost_and_finale(self) -> None:
        if self.ghost:
            self.ghost.keep_up(self.world.tick)
        if self.world.status is not Status.WON:
            self.finale = None  # a rollback may take a win back
        elif not self.finale:
            self.finale = self.new_finale()

    def _step_finale(self, sound: Callable[[str], object] | None) -> None:
        self.particles.step()
        if self.finale:
            self.finale.step(sound)

    # What a variant may change.

    def pose(self, hero: Hero) -> str:
        return poses.hero_pose(hero, self.world)

    def stretches(self, scroll: float) -> list[scenery.Stretch]:
        """The themes in sight."""
        own = self.finale.stretches if self.finale else None
        return own or scenery.stretches_at(scroll, self.world.course.floor_height)

    def new_finale(self) -> Finale | None:
        return None

    def announce(self, floor: int) -> None:
        """The shaft has reached another floor."""
        if floor % tuning.FLOORS_PER_ZONE == 0:
            theme = theme_on(floor)
            self.sound("down100/milestone")
            self.banner = Banner(_(theme.name), floor_name(floor), theme.accent)
        else:
            self.sound("down100/floor")

    def is_tagged(self, seat: int) -> bool:
        return self.age < self._tagged_until.get(seat, 0)

    def draw_net(self, canvas: Canvas) -> None:
        fittings.draw_net(canvas, tuning.FIELD_WIDTH / 2, 6)

    def draw_behind_bodies(self, canvas: Canvas, lag: float) -> None:
        fittings.draw_behind_bodies(canvas, self.world, lag)

    def draw_over_bodies(self, canvas: Canvas, lag: float) -> None:
        fittings.draw_over_bodies(canvas, self.world, lag)

    def draw_over_hero(self, canvas: Canvas, hero: Hero, at: Point) -> None:
        gear.draw_over(canvas, hero, at, poses.hero_stretch(hero, self.world)[1], self.world.tick)

    def draw_on_portrait(self, canvas: Canvas, hero: Hero, box: Rect) -> None:
        """Draws over the close-up on a hero's card."""

    def draw_status(self, canvas: Canvas, hero: Hero, box: Rect) -> None:
        if hero.alive:
            self._cards.draw_gear(canvas, box, hero)
        elif self.world.status is Status.PLAYING:
            canvas.text(self.absence(), box, palette.MIST)

    def absence(self) -> str:
        """What the card of a hero who is out says."""
        return _("Out")

    def facts(self, hud: Hud) -> list[panels.Fact]:
        """The lines under the cards, the most useful first: four heroes leave room for few."""
        world, describe = self.world, self.world.variant.describe_score
        facts = [
            (_(DIFFICULTY_NAMES[world.options.difficulty]), ""),
            (_("Time"), clock_time(world.tick)),
            (_("Best"), "–" if hud.best is None else describe(hud.best)),
            (_("Seed"), str(world.options.seed)),
        ]
        return [*facts, (self.ghost.name, describe(self.ghost.score))] if self.ghost else facts

    def left_twist(self) -> Twist | None:
        """The twist that the left side names."""
        return self.world.variant.twist_of(self.world.options)

    def draw_right_panel(self, canvas: Canvas, hud: Hud) -> None:
        panels.draw_counter(canvas, _("Floor"), self.world.floor, hud.badge)
        if canvas.hud_height >= panels.ROOM_FOR_GAUGE:
            self.draw_gauge(canvas, hud)
        else:  # A phone would show only the first zone, and none of the facts on the left.
            widgets.panel(canvas, panels.BELOW_COUNTER)
            lines = int(canvas.hud_height - panels.COUNTER.height - 14) // panels.LINE
            panels.draw_facts(canvas, panels.BELOW_COUNTER, *self.facts(hud)[: max(0, lines)])

    def draw_gauge(self, canvas: Canvas, hud: Hud) -> None:
        draw_gauge(canvas, panels.BELOW_COUNTER, self.world, self.line_up, hud.best, self.ghost)
