"""Adventure's ending: the chest opens, and a balloon lifts it and the heroes back up the shaft."""

from collections.abc import Callable
from math import cos, pi, sin

from down100.rules import tuning
from down100.rules.heroes import HALF
from down100.rules.things import ThingKind
from down100.rules.world import Down100World
from down100.variants.adventure.state import state_of
from down100.view import fittings, poses, scenery
from down100.view.banner import draw_headline, draw_plaque
from down100.view.characters import LineUp
from down100.view.particles import COIN, GEM, Particle, Particles
from down100.view.scenery import FIELD
from down100.view.themes import THEMES, ZONES
from resources import palette
from shared.draw.canvas import Canvas
from shared.text.i18n import _

_BOARDING, _LIFT_OFF = 130, 170  # ticks from the win
_CLIMB = 480  # ticks
_HOME = _LIFT_OFF + _CLIMB
_LENGTH = _HOME + 170
_SHORT_FLOOR = 22  # px; the way up is drawn far shorter than it was
_DECK = 104  # px: the height at which they ride
_PLACES = (-42, 42, -76, 76)  # px from the chest


def _eased(share: float) -> float:
    return (1 - cos(pi * min(1, max(0, share)))) / 2


class Homecoming:
    def __init__(self, world: Down100World, particles: Particles, line_up: LineUp) -> None:
        chest = next((t for t in world.things if t.kind is ThingKind.CHEST), None)
        self._floor = world.y_of(chest) - HALF if chest else _DECK
        self._heroes = list(world.heroes)
        self._medals = state_of(world).quest.medals
        self._particles, self._line_up = particles, line_up
        self._age = 0

    @property
    def arrived(self) -> float:
        """Goes from 0 at the win to 1 when the vault's platforms are gone."""
        return min(1, self._age / _LIFT_OFF) ** 4

    @property
    def over(self) -> bool:
        return self._age >= _LENGTH

    @property
    def stretches(self) -> list[scenery.Stretch] | None:
        """The scenery on the way up; None while they are still in the vault."""
        if self._age < _LIFT_OFF:
            return None
        return scenery.stretches_at(self._scroll, _SHORT_FLOOR)

    def skip(self) -> None:
        self._age = max(self._age, _LENGTH)

    def step(self, sound: Callable[[str], object] | None = None) -> None:
        self._age += 1
        rng, heard = self._particles.rng, ""
        if self._age < _HOME and self._age % (2 if self._age < _BOARDING else 9) == 0:
            frames, dx, dy = (
                rng.choice((COIN, COIN, GEM)),
                rng.uniform(-2.2, 2.2),
                rng.uniform(3, 6),
            )
            x, y = FIELD.centre[0], self._deck + 24
            self._particles.add(Particle(frames, x, y, dx, dy, 110, gravity=0.14, frame_ticks=4))
        if self._age == _BOARDING:
            heard = "down100/chute"
        elif self._age == _HOME:
            heard = "down100/milestone"
        elif self._age > _HOME and self._particles.rejoice(self._age):
            heard = "down100/firework"
        if heard and sound and not self.over:
            sound(heard)

    def draw_behind(self, canvas: Canvas) -> None:
        if 0 < (sunk := self._age - _LIFT_OFF + 1) < 60:
            canvas.picture(
                "down100/vault_floor", (FIELD.centre[0], self._floor - 32 - sunk**2 / 20)
            )

    def draw(self, canvas: Canvas) -> None:
        middle, deck = FIELD.centre[0], self._deck
        boarded = _eased((self._age - _BOARDING + 40) / 40)
        if filled := _eased((self._age - _BOARDING) / 24):
            neck = deck + 52 * filled
            for side in (-1, 1):
                canvas.line([(middle + 90 * side, deck), (middle + 10 * side, neck)], palette.SAND)
                canvas.picture("down100/plain_vault", (middle + 47 * side, deck - 8))
            canvas.picture("down100/balloon", (middle, neck + 38 * filled), filled)
        fittings.draw_chest(canvas, (middle, deck + HALF), opened=True)
        for hero in self._heroes:
            if hero.alive or boarded:
                stand = middle + _PLACES[hero.seat]
                x, y = (hero.x, hero.y) if hero.alive else (stand, FIELD.top + HALF)
                x += (stand - x) * boarded
                y += (deck + HALF - y) * boarded + 30 * sin(pi * boarded)
                picture = self._line_up[hero.seat].picture(
                    poses.cheering(self._age + 6 * hero.seat)
                )
                canvas.picture(picture, (x, y), (-1 if x > middle else 1, 1))
        if not self.over:
            self._draw_words(canvas)

    @property
    def _scroll(self) -> float:
        climbed = _eased((self._age - _LIFT_OFF) / _CLIMB)
        return (tuning.GOAL_FLOOR - 1) * _SHORT_FLOOR * (1 - climbed)

    @property
    def _deck(self) -> float:
        risen = _eased((self._age - _LIFT_OFF) / 90)
        return round(self._floor + (_DECK - self._floor + 3 * sin(self._age / 20)) * risen)

    def _draw_words(self, canvas: Canvas) -> None:
        height = FIELD.top - 46
        zone = int((1 + (self._scroll + FIELD.height / 2) / _SHORT_FLOOR) // tuning.FLOORS_PER_ZONE)
        if self._age >= _HOME:
            line = _("A hundred floors, and back by supper.")
            draw_plaque(canvas, _("Home!"), line, height)
        elif zone >= len(ZONES):
            draw_plaque(canvas, _("Treasure!"), _("The vault is yours."), height)
        else:
            draw_headline(canvas, _(THEMES[zone].name), "", height, THEMES[zone].accent, 3)
            medals = [medal for where, medal in self._medals if where == zone]
            for place, medal in enumerate(medals):
                x = FIELD.centre[0] + 28 * (place - (len(medals) - 1) / 2)
                canvas.picture(f"down100/medal_{medal}", (x, height - 32))
