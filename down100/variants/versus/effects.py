"""The sounds and particles of Versus's events."""

from collections.abc import Mapping
from typing import ClassVar

from down100.rules import tuning
from down100.rules.heroes import HALF
from down100.variants.versus import looks
from down100.variants.versus.state import Item, Missile
from down100.view.effects import Effects
from down100.view.particles import IMPACT, SPARK, SPLINTER, STAR, Particle
from resources import palette
from resources.palette import Colour
from shared.rules.geometry import Point
from shared.text.i18n import _
from shared.world import Event

_MARGIN = 64  # px that floating words keep from the walls


class VersusEffects(Effects):
    sounds: ClassVar[Mapping[str, str]] = {
        **Effects.sounds,
        "go": "down100/go",
        "shove": "down100/shove",
        "wind_up": "down100/wind_up",
        "haunt": "brawl/haunt",
        "drop": "brawl/drop",
        "resist": "brawl/boink",
    }

    def _say(self, words: str, at: Point, colour: Colour) -> None:
        x = min(tuning.FIELD_WIDTH - _MARGIN, max(_MARGIN, at[0]))
        self._particles.say(words, (x, min(tuning.FIELD_HEIGHT - 60, max(16, at[1] + 28))), colour)

    def _streak(self, start: Point, end: Point, colour: Colour) -> None:
        """Sparks along the line between two heroes, so that all can see who did it."""
        for step in range(13):
            x, y = (a + (b - a) * step / 12 for a, b in zip(start, end, strict=True))
            self._particles.add(Particle(SPARK, x, y, life=14 + step, tint=colour))

    def _on_shoved(self, event: Event, at: Point) -> None:
        gloved = event.kind == Item.GLOVE
        self._sound("brawl/glove" if gloved else "down100/shoved")
        self._jolt(10 if gloved else 5, event.seat)
        shover = self._field.world.heroes[event.id or 0]
        side = HALF if shover.x > at[0] else -HALF  # where the hands land, clear of his face
        self._particles.add(Particle(IMPACT, at[0] + side, at[1] - 4, life=6))
        if gloved:
            self._particles.burst(STAR, at, 8, 4)
            self._particles.add(
                Particle(("down100/item_glove",), *at, 0, 3, 50, gravity=0.2, spin=0.3)
            )

    def _on_crate(self, event: Event, at: Point) -> None:
        item = Item(event.kind or Item.GLOVE)
        self._sound("brawl/crate")
        if item in (Item.BUBBLE, Item.LIFE):
            self._sound(f"brawl/{item}")
        self._particles.burst(SPLINTER, at, 8, 3, gravity=0.2)
        self._say(_(looks.ITEM_NAMES[item]), at, palette.CREAM)

    def _on_use(self, event: Event, _at: Point) -> None:
        if event.kind == Item.QUAKE:
            self._sound("brawl/rumble")
            self._jolt(3)

    def _on_stuck(self, event: Event, at: Point) -> None:
        bomber = self._field.world.heroes[event.id or 0]
        self._sound("brawl/stuck")
        self._streak((bomber.x, bomber.y), at, palette.ORANGE)
        self._say(_("Pass it on!"), (at[0], at[1] + 14), palette.ORANGE)

    def _on_blast(self, event: Event, at: Point) -> None:
        self._sound("brawl/blast")
        self._jolt(12, event.seat)
        self._particles.add(Particle(looks.BLAST, *at, life=20))

    def _on_swapped(self, event: Event, at: Point) -> None:
        swapper = self._field.world.heroes[event.id or 0]
        self._sound("brawl/swap")
        self._jolt(4, event.seat)
        self._streak((swapper.x, swapper.y), at, palette.PINK)
        for place in (at, (swapper.x, swapper.y)):
            self._particles.burst(SPARK, place, 14, 3.4, palette.PINK)
        self._say(_("Swapped!"), at, palette.PINK)

    def _on_quake(self, _event: Event, _at: Point) -> None:
        self._sound("brawl/quake")
        self._jolt(12)

    def _on_quaked(self, _event: Event, at: Point) -> None:
        for dx in (-24, -12, 0, 12, 24):
            self._particles.puff((at[0] + dx, at[1] - HALF), dx / 12, palette.SAND)

    def _on_haunted(self, event: Event, at: Point) -> None:
        self._sound(f"brawl/{event.kind}")
        x, y = at[0], at[1] + HALF
        if event.kind == Missile.ANVIL:
            anvil = ("down100/missile_anvil",)
            self._particles.add(Particle(anvil, x, y, 1.2, 2, 60, gravity=0.25, spin=0.2))
        else:
            self._particles.burst(SPARK, (x, y), 16, 3.6, palette.ORANGE, gravity=0.15)

    def _on_knockout(self, event: Event, at: Point) -> None:
        self._say(_("K.O.!"), at, self._line_up[event.id or 0].colour)

    def _on_rescue(self, event: Event, at: Point) -> None:
        super()._on_rescue(event, at)
        if event.kind == "revenge":
            self._sound("brawl/revenge")
            self._say(_("Back from the dead!"), at, self._line_up[event.seat or 0].colour)

    def _on_round_over(self, event: Event, _at: Point) -> None:
        if event.seat is not None:
            self._sound("down100/round")

    def _on_round(self, _event: Event, _at: Point) -> None:
        self._particles.all.clear()
