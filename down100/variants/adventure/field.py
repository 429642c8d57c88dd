"""Adventure's field and HUD: gems, checkpoints, medals and the chest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product
from math import ceil, sin
from typing import ClassVar

from down100.rules import tuning
from down100.rules.heroes import HALF, Hero
from down100.rules.things import ThingKind
from down100.rules.world import Down100World
from down100.variants.adventure.homecoming import Homecoming
from down100.variants.adventure.progress import Progress, zone_reached
from down100.variants.adventure.state import TUNING, Medal, Quest, medals_for, state_of
from down100.view import fittings, gear
from down100.view import hud as panels
from down100.view.banner import Banner
from down100.view.characters import LineUp
from down100.view.effects import Effects, Field
from down100.view.field import Down100Field, Finale
from down100.view.gauge import STRATUM, draw_gauge
from down100.view.particles import SPARK, Particle, Particles
from down100.view.themes import ZONES
from resources import palette
from shared.app.words import DIFFICULTY_NAMES, clock_time
from shared.draw.canvas import UNTINTED, Canvas, remembered
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import Hud
from shared.world import TICK_RATE, Event

_TALLY_TICKS = 24  # within which a gem's points are added to the last one's
_CHAIN_PITCHES = (1, 1, 1.122, 1.26, 1.498, 1.682)  # by multiplier: up a pentatonic scale
_HELMET_RISE, _CANOPY_RISE = 5, 18  # px that each stands over a head
_DUE, _NOT_WON = (170, 165, 185, 255), (24, 22, 44, 255)

_Medals = tuple[tuple[int, Medal], ...]  # each after its zone


class AdventureEffects(Effects):
    sounds: ClassVar[Mapping[str, str]] = {
        **Effects.sounds,
        "chain_end": "down100/chain_end",
        "medal": "down100/medal",
    }

    def __init__(self, field: Field, particles: Particles, line_up: LineUp) -> None:
        super().__init__(field, particles, line_up)
        self._tallies: dict[int | None, Particle] = {}
        """By seat: the points last shown for a gem."""

    def _on_gem(self, event: Event, at: Point) -> None:
        chain = self._field.world.heroes[event.seat or 0].chain
        self._sound("down100/gem", pitch=_CHAIN_PITCHES[min(chain, len(_CHAIN_PITCHES) - 1)])
        self._particles.burst(SPARK, at, 7, 2.4, palette.ICE, life=14)
        beside = 34 if at[0] < tuning.FIELD_WIDTH / 2 else -34
        points, shown = event.amount or 0, self._tallies.get(event.seat)
        if shown and shown.age < _TALLY_TICKS and shown in self._particles.all:
            points += int(shown.text)
            self._particles.all.remove(shown)
        said = self._particles.say(f"+{points}", (at[0] + beside, at[1]), palette.WHITE)
        self._tallies[event.seat] = said

    def _on_vault(self, _event: Event, _at: Point) -> None:
        self._sound("down100/thud")
        self._jolt(12)


class AdventureField(Down100Field):
    fateful = Down100Field.fateful | {"chest"}
    once_per_id = frozenset({"gem", "pickup"})
    effects_type = AdventureEffects
    progress: Progress | None = None
    """Where live play stores checkpoints and medals as they are won."""

    @property
    def quest(self) -> Quest:
        return state_of(self.world).quest

    def show(self, world: Down100World) -> None:
        super().show(world)
        self.zone_reached = zone_reached(world)

    def follow(self) -> None:
        super().follow()
        if (zone := zone_reached(self.world)) > self.zone_reached:
            self.zone_reached = zone
            self._store_progress()

    def play_events(self, events: Sequence[Event]) -> None:
        super().play_events(events)
        if any(event.type == "medal" for event in events):
            self._store_progress()

    def _store_progress(self) -> None:
        for hero in self.progress.keep(self.run, self.world) if self.run and self.progress else ():
            news = Banner(_("A new hero!"), _(hero.name), hero.colour, [hero.picture("cheer_1")])
            if self.banner:
                self.banner.then = news
            else:
                self.banner = news

    def new_finale(self) -> Finale:
        return Homecoming(self.world, self.particles, self.line_up)

    def announce(self, floor: int) -> None:
        super().announce(floor)
        if self.banner and floor % tuning.FLOORS_PER_ZONE == 0:
            won = [medal for zone, medal in self.quest.medals if zone == self.world.zone - 1]
            self.banner.pictures = [f"down100/medal_{medal}" for medal in won]
            at_vault = floor >= tuning.GOAL_FLOOR
            self.banner.line = _("Open the chest!") if at_vault else _("Checkpoint")

    def draw_behind_bodies(self, canvas: Canvas, lag: float) -> None:
        world = self.world
        if seam := self.stretches(world.scroll - lag)[0][2].bottom:
            for side, x in ((1, 14), (-1, tuning.FIELD_WIDTH - 14)):
                canvas.picture("down100/flag", (x, seam), (2 * side, 2))
        super().draw_behind_bodies(canvas, lag)
        for chest in (thing for thing in world.things if thing.kind is ThingKind.CHEST):
            y = world.y_of(chest) - lag
            fittings.draw_chest(canvas, (chest.x, y))
            canvas.picture("down100/pointer", (chest.x, y + 28 + round(2 * sin(world.tick / 6))), 2)

    def draw_over_bodies(self, canvas: Canvas, lag: float) -> None:
        super().draw_over_bodies(canvas, lag)
        for chest in (thing for thing in self.world.things if thing.kind is ThingKind.CHEST):
            if self.quest.vault_ticks:  # The chest will open by itself.
                seconds = ceil((TUNING.vault_ticks - self.quest.vault_ticks) / TICK_RATE)
                under = (chest.x, self.world.y_of(chest) - 40)
                widgets.plate(canvas, Rect.around(*under, 34, 22), palette.INK)
                canvas.label(str(seconds), under)

    def draw_over_hero(self, canvas: Canvas, hero: Hero, at: Point) -> None:
        super().draw_over_hero(canvas, hero, at)
        x, y = at
        if hero.chain > 1:
            top = y + HALF + (_CANOPY_RISE if hero.chute_open else _HELMET_RISE * hero.helmet)
            # On a plate, or it is lost among spikes.
            canvas.rect(Rect.around(x, top + 16, 22, 14), palette.faded(palette.INK, 0.7))
            canvas.label(f"×{hero.chain}", (x, top + 17), palette.ICE, 1.5)
            gear.draw_bar(canvas, (x, top + 8), hero.chain_left / TUNING.chain_ticks, palette.ICE)

    def absence(self) -> str:
        if self.world.floor >= tuning.GOAL_FLOOR:
            return super().absence()
        return _("Back at {floor}").format(floor=(self.world.zone + 1) * tuning.FLOORS_PER_ZONE)

    def facts(self, hud: Hud) -> list[panels.Fact]:
        world, in_all = self.world, sum(hero.gems for hero in self.world.heroes)
        gems = f"{self.quest.gems} / {TUNING.rich_gems}" if world.zone < len(ZONES) else str(in_all)
        facts = [
            (_("Score"), f"{world.score:,}"),
            (_("Gems"), gems),
            (_("Best"), "–" if hud.best is None else f"{hud.best:,}"),
            (_(DIFFICULTY_NAMES[world.options.difficulty]), clock_time(world.tick)),
        ]
        return [*facts, (self.ghost.name, f"{self.ghost.score:,}")] if self.ghost else facts

    def draw_right_panel(self, canvas: Canvas, hud: Hud) -> None:
        world, quest = self.world, self.quest
        panels.draw_counter(canvas, _("Floor"), world.floor, hud.badge)
        legend = draw_gauge(canvas, panels.BELOW_COUNTER, world, self.line_up, None, self.ghost)
        due = tuple((world.zone, medal) for medal in medals_for(quest))
        _draw_medals(canvas, (legend.right - 60, legend.top - 20), quest.medals, due)


@remembered
def _draw_medals(canvas: Canvas, first: Point, won: _Medals, due: _Medals) -> None:
    """Draws the medals won in this run, and faintly those that getting through now would bring."""
    for zone, (place, medal) in product(range(len(ZONES)), enumerate(Medal)):
        tint = UNTINTED if (zone, medal) in won else _DUE if (zone, medal) in due else _NOT_WON
        at = (first[0] + 24 * place, first[1] - STRATUM * zone)
        canvas.picture(f"down100/medal_{medal}", at, tint=tint)
