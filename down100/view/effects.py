"""A sound and a picture for each of the world's events: a method, named `_on_` and its type."""

from collections.abc import Mapping
from typing import ClassVar, Protocol

from down100.rules import tuning
from down100.rules.heroes import HALF, Cause
from down100.rules.kinds import Kind
from down100.rules.platforms import Heat
from down100.rules.things import ThingKind
from down100.rules.world import Down100World
from down100.view.characters import LineUp
from down100.view.particles import HEART, IMPACT, SHARD, SPARK, SPLINTER, STAR, Particle, Particles
from down100.view.platform_looks import look_of
from resources import palette
from shared.rules.geometry import Point
from shared.text.i18n import N_, _
from shared.world import TICK, Event

_HARD_LANDING = 500  # px/s
_STRIDE = 12  # ticks between a runner's puffs of dust
_HURT_SOUNDS: dict[str, str] = {Cause.CEILING: "down100/ceiling", Cause.HEAT: "down100/burn"}
_PICKUP_NAMES = {
    ThingKind.HEART: N_("Heart"),
    ThingKind.HELMET: N_("Helmet"),
    ThingKind.PARACHUTE: N_("Parachute"),
}


class Field(Protocol):
    """What effects need of the field that they play on."""

    world: Down100World

    def sound(self, name: str, volume: float = 1.0, pitch: float = 1.0) -> None: ...
    def jolt(self, pixels: float, seat: int | None = None) -> None: ...


class Effects:
    """A variant's subclass adds its own events."""

    sounds: ClassVar[Mapping[str, str]] = {
        "glide": "down100/steam",
        "icicle": "down100/icicle",
        "shiver": "down100/shiver",
    }
    """The sound of each type of event whose picture is drawn from the world's state."""

    def __init__(self, field: Field, particles: Particles, line_up: LineUp) -> None:
        self._field, self._particles, self._line_up = field, particles, line_up
        self._sound, self._jolt = field.sound, field.jolt

    def play(self, event: Event) -> None:
        if name := self.sounds.get(event.type):
            self._sound(name)
        elif react := getattr(self, f"_on_{event.type}", None):
            world = self._field.world
            age = world.tick - (event.tick or world.tick)  # the shaft has risen since
            react(event, (event.x or 0, (event.y or 0) + age * world.speed * TICK))

    def kick_up_dust(self) -> None:
        world = self._field.world
        for hero in world.heroes:
            if not hero.alive or hero.on is None:
                continue
            if hero.slide and world.tick % 4 == 0:
                back, under = -1 if hero.slide > 0 else 1, world.platform_under(hero)
                dust = look_of(under.kind if under else None).dust
                self._particles.puff((hero.x + 8 * back, hero.feet + 2), back, dust)
            elif hero.walk and world.tick % _STRIDE == 0:
                self._particles.puff((hero.x - 8 * hero.walk, hero.feet + 2), -0.5 * hero.walk)

    def _on_land(self, event: Event, at: Point) -> None:
        force = min(1, (event.amount or 0) / _HARD_LANDING)
        self._sound("down100/land", 0.5 + 0.5 * force, 1.15 - 0.25 * force)
        look = look_of(event.kind)
        if look.sound:
            self._sound(look.sound)
        for side in (-1, 1):
            for reach in (0.6, 1.4):
                foot = (at[0] + 9 * side, at[1] - HALF + 2)
                self._particles.puff(foot, side * reach * (1 + force), look.dust)

    def _on_heal(self, _event: Event, at: Point) -> None:
        self._sound("down100/heal")
        self._particles.add(Particle(HEART, at[0], at[1] + 22, dy=1.5, life=30, drag=0.08))

    def _on_hurt(self, event: Event, at: Point) -> None:
        cause, (x, y) = event.kind or Cause.SPIKES, at
        self._sound(_HURT_SOUNDS.get(cause, "down100/hurt"))
        self._jolt(7, event.seat)
        from_above = cause in (Cause.CEILING, Cause.ICICLE)
        wound = (x, max(0, y + (HALF if from_above else -HALF)))
        self._particles.add(Particle(IMPACT, *wound, life=8))
        self._particles.burst(STAR, wound, 5, 3, gravity=0.08)
        beside = 30 if x < tuning.FIELD_WIDTH / 2 else -30
        self._particles.say(
            f"-{event.amount}", (x + beside, max(8, y - 28 * from_above)), palette.CORAL
        )

    def _on_die(self, event: Event, at: Point) -> None:
        character, (x, y) = self._line_up[event.seat or 0], at
        self._jolt(12, event.seat)
        if event.kind == Cause.FALL:
            self._sound("down100/fall")
            self._particles.burst(STAR, (x, 0), 12, 5, life=36, gravity=0.06)
        else:
            away = 1 if x < tuning.FIELD_WIDTH / 2 else -1
            body = (character.picture("out"),)
            self._particles.add(
                Particle(body, x, y, away, 3.5, 120, gravity=0.22, spin=-0.14 * away)
            )
            self._particles.burst(SPARK, at, 14, 4, character.colour, life=28)
        self._sound("down100/die")

    def _on_spring(self, event: Event, at: Point) -> None:
        mushroom = event.kind in (Kind.MUSHROOM_LEFT, Kind.MUSHROOM_RIGHT)
        self._sound("down100/mushroom" if mushroom else "down100/spring")
        colour = palette.MINT if mushroom else palette.PINK
        self._particles.burst(SPARK, (at[0], at[1] - HALF), 7, 2.2, colour, life=14)

    def _on_flip(self, _event: Event, at: Point) -> None:
        self._sound("down100/flip")
        for dx in (-36, -18, 0, 18, 36):
            self._particles.puff((at[0] + dx, at[1] - 12), dx / 40, palette.SAND)

    def _on_crumble(self, _event: Event, at: Point) -> None:
        self._sound("down100/crumble")
        for dx in range(-42, 43, 7):
            hop, spin = self._particles.rng.uniform(-1, 1), dx / 150 + 0.1
            x, y = at[0] + dx, at[1] - 5
            self._particles.add(Particle(SPLINTER, x, y, dx / 60, hop, 50, gravity=0.2, spin=spin))

    def _on_shatter(self, _event: Event, at: Point) -> None:
        self._sound("down100/shatter")
        self._particles.burst(SHARD, at, 9, 2.6, gravity=0.15)

    def _on_heat(self, event: Event, _at: Point) -> None:
        self._sound("down100/hot" if event.kind == Heat.HOT else "down100/warm")

    def _on_bump(self, _event: Event, at: Point) -> None:
        self._sound("down100/bump")
        self._particles.burst(SPARK, at, 5, 1.8, palette.CREAM, life=12)

    def _on_pickup(self, event: Event, at: Point) -> None:
        self._sound("down100/pickup")
        self._particles.burst(SPARK, at, 12, 3, palette.CREAM, life=18)
        x = min(tuning.FIELD_WIDTH - 44, max(44, at[0]))
        name = _(_PICKUP_NAMES[ThingKind(event.kind or ThingKind.HEART)])
        self._particles.say(name, (x, at[1] + 26), palette.CREAM)

    def _on_helmet(self, event: Event, at: Point) -> None:
        self._sound("down100/helmet")
        self._jolt(4, event.seat)
        x, y = at[0], at[1] + HALF
        self._particles.add(Particle(IMPACT, x, y, life=8))
        self._particles.add(Particle(("down100/helmet",), x, y, 1.5, 2, 70, gravity=0.2, spin=0.3))

    def _on_chute(self, _event: Event, at: Point) -> None:
        self._sound("down100/chute")
        self._particles.burst(SPARK, (at[0], max(8, at[1] + 24)), 8, 2.4, palette.WHITE, life=14)

    def _on_rescue(self, event: Event, at: Point) -> None:
        self._sound("down100/rescue")
        self._particles.burst(SPARK, at, 16, 3.6, self._line_up[event.seat or 0].colour, life=26)

    def _on_win(self, _event: Event, _at: Point) -> None:
        self._sound("down100/win")
        self._jolt(6)
