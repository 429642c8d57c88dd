"""Down 100, one tick at a time, in the order in which things happen."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

import msgspec

from down100.rules import tuning, xray
from down100.rules.course import Course
from down100.rules.encounters import meet_ends, meet_things
from down100.rules.heroes import HALF, Hero, Vigour
from down100.rules.movement import move
from down100.rules.observation import Observation, SeenHero, SeenPlatform, SeenThing
from down100.rules.platforms import FIRST_ID, Platform, row_top
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.things import ThingKind
from down100.rules.variant import ShaftVariant
from shared.commands import Command
from shared.plain import Plain, to_plain
from shared.rules.overlay import Figure
from shared.world import TICK, Event, Options, SeatResult, Status

Saved = tuple[State, ShaftVariant, Course, list[Event]]

_PLAYING = Status.PLAYING
_HEIGHT = attrgetter("y", "place")
_pack = msgspec.json.Encoder(order="sorted").encode


class Down100World(Shaft):
    def __init__(self, state: State, variant: ShaftVariant) -> None:
        self.variant = variant
        super().__init__(state, variant.course(state))

    @classmethod
    def create(cls, options: Options, variant: ShaftVariant) -> "Down100World":
        return cls(variant.set_up(options), variant)

    def restart(self, options: Options) -> None:
        """Begins another game of the same variant and twist, with the bodies that it has."""
        state, self.events = self.variant.set_up(options), []
        self.adopt(state, self.variant.course(state))

    def endless(self) -> "Down100World":
        """A copy that plays on past the goal, if its variant allows that."""
        state = self.current_state().copy()
        if self.variant.can_be_endless:
            state.endless = True
            if state.status is Status.WON:
                state.status = Status.PLAYING
        return Down100World(state, self.variant)

    def adopt(self, state: State, course: Course) -> None:
        super().adopt(state, course)
        self.bodies.place_props(self.variant.props(self))

    def vigour(self, hero: Hero) -> Vigour:
        return self.variant.vigour(self, hero)

    def comes_straight_back(self, hero: Hero) -> bool:
        return bool(hero.lives) and self.variant.spends_lives_at_once

    def populate(self, platform: Platform, on_route: bool) -> None:
        self.variant.populate(self, platform, on_route)

    def step(self, commands: Sequence[Command]) -> None:
        self.events = []
        if self.status is not _PLAYING:
            return
        if self.variant.is_still(self):
            self.tick += 1
            self.state.paused += 1
        else:
            self._play(commands)
        self.variant.judge(self)
        self.bodies.place_props(self.variant.props(self))
        if self.events:
            self.stamp_events()

    def _play(self, commands: Sequence[Command]) -> None:
        self.variant.act(self, commands)
        heroes = sorted(self.living, key=_HEIGHT) if len(self.living) > 1 else self.living
        move(self, heroes, commands)
        self.variant.meet(self)
        for hero in heroes:
            if hero.chain_left:
                hero.chain_left -= 1
                if not hero.chain_left:
                    self.end_chain(hero)
            if (self.bodies.at_ceiling or hero.y < -HALF) and hero.alive:
                meet_ends(self, hero, self.has_net)
        if self.state.things:
            meet_things(self, self.variant.take)
        self.turn_over_rows()
        if (floor := self.course.floor_at(self.state.scroll)) != self.floor:
            self._reach(floor)
        if len(self.living) < len(heroes):
            self.clear_the_dead()

    def _reach(self, floor: int) -> None:
        self.floor = floor
        self.events.append(Event("floor", amount=floor))
        speed = self.course.speed_on(floor)
        if speed > self.speed:
            self.events.append(Event("speed_up", amount=round(speed)))
        if speed != self.speed:
            self.set_speed(speed)

    @property
    def score(self) -> int:
        return self.variant.score(self)

    @property
    def reached(self) -> int:
        return self.variant.reached(self)

    @property
    def progress(self) -> float:
        """How far play has got, from 0 at the start to 1 at the goal."""
        return self.variant.progress(self)

    @property
    def has_net(self) -> bool:
        return self.variant.has_net(self)

    @property
    def darkness(self) -> float:
        """From 0 to 1. Only a blackout hides anything, so otherwise every edge glows."""
        return 1.0 if self.course.climate.glimpse else self.course.darkness_at(self.scroll)

    def seat_results(self) -> list[SeatResult]:
        return [self.variant.result(self, seat) for seat in range(self.options.players)]

    def snapshot(self) -> Plain:
        return to_plain(self.current_state())

    def packed_state(self) -> bytes:
        return _pack(self.current_state())

    def save(self) -> Saved:
        return self.current_state().copy(), self.variant, self.course, self.events.copy()

    def load(self, saved: Saved) -> None:
        state, self.variant, course, events = saved
        self.adopt(state.copy(), course)
        self.events = events.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets `pickle` and `deepcopy` work, though they cannot copy the engine's callbacks."""
        return type(self), (self.current_state().copy(), self.variant), {"events": self.events}

    def overlay(self) -> list[Figure]:
        return xray.figures(self, self.has_net) + self.variant.figures(self)

    def report(self) -> Plain:
        half = tuning.PLATFORM_HEIGHT / 2
        report: Plain = {
            "floor": self.floor,
            "heroes": [
                {"x": h.x, "y": h.y, "life": h.life, "on": h.on if h.on in self.platforms else None}
                for h in self.heroes
            ],
            "platforms": [
                {"id": p.id, "kind": p.kind.value, "x": self.x_of(p), "y": self.top_of(p) - half}
                for p in self.platforms.values()
            ],
        }
        return report | self.variant.report(self)

    def observe(self, seat: int) -> Observation:
        me, others = None, []
        for hero in self.living:
            if hero.seat == seat:
                me = self._seen_hero(hero)
            else:
                others.append(self._seen_hero(hero))
        other = others[0] if others else None
        if me and len(others) > 1:
            x, feet = me.x, me.feet
            other = min(others, key=lambda h: abs(h.x - x) + abs(h.feet - feet))
        seen = Observation(
            me,
            other,
            self._seen_platforms(),
            self.speed,
            self.floor,
            others,
            self._seen_things(),
            self.beat,
            self.zone,
            self.has_net,
            self.score,
            self.tick,
            seat,
            self.course.extras.twist,
            self.wind,
        )
        return self.variant.observe(self, seen)

    def _seen_hero(self, h: Hero) -> SeenHero:
        return SeenHero(
            h.x, h.y - HALF, h.vy - self.speed, h.life, h.on, h.stood,
            h.seat, h.facing, h.slide, h.stun, h.shove, h.chute_open,
            h.helmet, h.parachute, h.lives, h.gems, h.score, h.chain, h.chain_left,
        )  # fmt: skip

    def _seen_platforms(self) -> list[SeenPlatform]:
        seen, scroll = [], self.state.scroll
        for id, (p, traits, x, top) in self.homes.items():
            if (top := top + scroll) <= 0.0:
                break
            if p.timer or traits.travel:
                phase = p.phase(self.clock) if traits.travel else None
                seen.append(SeenPlatform(id, p.kind, self.x_of(p), top, p.is_open, p.timer, phase))
            else:
                seen.append(SeenPlatform(id, p.kind, x, top, False))
        return self._glimpsed(seen) if self.course.climate.glimpse else seen

    def _glimpsed(self, platforms: list[SeenPlatform]) -> list[SeenPlatform]:
        """A blackout hides the rows that have risen since the last glimpse, but for a lamp."""
        risen = self.clock % self.course.climate.glimpse * self.speed * TICK
        lit = min((hero.y for hero in self.living), default=risen) - tuning.LAMP_RADIUS
        return [platform for platform in platforms if platform.top > min(risen, lit)]

    def _seen_things(self) -> list[SeenThing]:
        seen, scroll = [], self.state.scroll
        for t in self.state.things:
            if (y := row_top(t.row, scroll) + t.lift) > 0:
                row = t.row + (tuning.ICICLE_ROWS if t.kind is ThingKind.ICICLE else 0)
                seen.append(SeenThing(t.kind, t.x, y, FIRST_ID + row, t.timer))
        return seen
