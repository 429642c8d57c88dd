"""The rules of Down 100, one tick at a time."""

from collections.abc import Sequence

from down100.rules import tuning
from down100.rules.bodies import Bodies
from down100.rules.dealer import Dealer
from down100.rules.depth import floor_at, speed_on
from down100.rules.heroes import HALF, HALF_FEET, Cause, Hero, jostle, within_walls
from down100.rules.observation import Observation, SeenHero, SeenPlatform
from down100.rules.platforms import DRIFT, THROW, Kind, Platform, row_top
from down100.rules.state import State, first_state, read_state
from shared.commands import Command
from shared.overlay import Figure
from shared.physics.oneway import Edge
from shared.plain import Plain, to_plain
from shared.world import TICK, Event, Options, Status, World

ON_HERO = "hero"  # the `kind` of a landing on the other hero's head
_TIMER_LENGTH = {
    Kind.SPRING: tuning.SPRING_HOLD + tuning.SPRING_SETTLE,
    Kind.FLIP: tuning.FLIP_HOLD + tuning.FLIP_OPEN,
}
# A row exists from before it could catch a hero who is still partly in sight.
_LOWEST_TOP = -tuning.ROW_GAP
_HIGHEST_TOP = tuning.FIELD_HEIGHT + tuning.PLATFORM_HEIGHT


class Down100World(World):
    def __init__(self, state: State) -> None:
        self._state = state
        self.options, self.tick, self.status = state.options, state.tick, state.status
        self.events = []
        self.heroes = state.heroes
        self.platforms: dict[int, Platform] = {}
        """By id, from the top down."""
        self.floor = floor_at(state.scroll, self.options.difficulty)
        self.speed = speed_on(self.floor, self.options.difficulty)
        self._dealer = Dealer(self.options, state.deck)
        self._living = [hero for hero in self.heroes if hero.alive]
        self._bodies = Bodies()
        self.space = self._bodies.space
        for hero in self._living:
            self._bodies.add_hero(hero)
        for platform in state.platforms:
            self._add_platform(platform)
        self._deal_rows()

    @classmethod
    def create(cls, options: Options) -> "Down100World":
        return cls(first_state(options))

    @classmethod
    def restore(cls, plain: Plain) -> "Down100World":
        return cls(read_state(plain))

    def endless(self) -> "Down100World":
        """A copy that plays on past the goal."""
        state = read_state(self.snapshot())
        state.endless = True
        if state.status is Status.WON:
            state.status = Status.PLAYING
        return Down100World(state)

    @property
    def scroll(self) -> float:
        """px that the shaft has risen."""
        return self._state.scroll

    @property
    def progress(self) -> float:
        """From 0 at the start to 1 at the goal."""
        goal = (tuning.GOAL_FLOOR - 1) * tuning.FLOOR_HEIGHT[self.options.difficulty]
        return min(1.0, self.scroll / goal)

    @property
    def is_endless(self) -> bool:
        return self._state.endless

    @property
    def survivor(self) -> int | None:
        """With two players, the seat that outlived the other."""
        return self._state.survivor

    @property
    def score(self) -> int:
        return self.floor

    def top_of(self, platform: Platform) -> float:
        return row_top(platform.row, self._state.scroll)

    def platform_under(self, hero: Hero) -> Platform | None:
        return None if hero.on is None else self.platforms.get(hero.on)

    def step(self, commands: Sequence[Command]) -> None:
        self.events = []
        if self.status is not Status.PLAYING:
            return
        self.tick += 1
        heroes = self._living
        if len(heroes) > 1:
            heroes = sorted(heroes, key=lambda hero: hero.y)  # a carrier before his rider
        self._aim(heroes, self._walk(heroes, commands))
        self._bodies.step()
        self._state.scroll += self.speed * TICK
        self._run_timers()
        for hero in heroes:
            self._settle(hero)
        for hero in heroes:
            self._meet_dangers(hero)
        self._deal_rows()
        self._count_floors()
        self._judge(started_with=len(heroes))

    def remove_platform(self, platform: Platform) -> None:
        self._remove(platform.id)
        del self.platforms[platform.id]

    def snapshot(self) -> Plain:
        state = self._state
        state.tick, state.status = self.tick, self.status
        state.platforms = list(self.platforms.values())
        return to_plain(state)

    def report(self) -> Plain:
        half_height = tuning.PLATFORM_HEIGHT / 2
        return {
            "floor": self.floor,
            "heroes": [
                {"x": h.x, "y": h.y, "life": h.life, "on": h.on if h.on in self.platforms else None}
                for h in self.heroes
            ],
            "platforms": [
                {"id": p.id, "kind": p.kind.value, "x": p.x, "y": self.top_of(p) - half_height}
                for p in self.platforms.values()
            ],
        }

    def observe(self, seat: int) -> Observation:
        seen = {
            h.seat: SeenHero(h.x, h.feet, h.vy - self.speed, h.life, h.on, h.stood)
            for h in self._living
        }
        platforms = [
            SeenPlatform(id, p.kind, p.x, top, p.is_open)
            for id, p in self.platforms.items()
            if (top := self.top_of(p)) > 0
        ]
        return Observation(seen.get(seat), seen.get(1 - seat), platforms, self.speed, self.floor)

    def overlay(self) -> list[Figure]:
        return self._bodies.figures()

    def _walk(self, heroes: list[Hero], commands: Sequence[Command]) -> dict[int, float]:
        """Where each hero will be across the shaft after this tick, by seat."""
        goals: dict[int, float] = {}
        for hero in heroes:
            walk = commands[hero.seat].x
            hero.walk = 0
            if walk:
                hero.walk = hero.facing = 1 if walk > 0 else -1
            move = hero.walk * tuning.WALK_SPEED * TICK
            if platform := self.platform_under(hero):
                move += DRIFT.get(platform.kind, 0) * TICK
            elif hero.on is not None and hero.on in goals:
                move += goals[hero.on] - self.heroes[hero.on].x
            goals[hero.seat] = within_walls(hero.x + move)
        if len(heroes) > 1:
            a, b = heroes
            was_pushing, self._state.pushing = self._state.pushing, jostle(a, b, goals)
            if self._state.pushing and not was_pushing:
                self.events.append(Event("bump", (a.x + b.x) / 2, (a.y + b.y) / 2))
        return goals

    def _aim(self, heroes: list[Hero], goals: dict[int, float]) -> None:
        """Gives each body the velocity that ends the step on the first top in its way."""
        heads: list[Edge] = []
        for hero in heroes:
            x = goals[hero.seat]
            feet = Edge(hero.seat, x - HALF_FEET, x + HALF_FEET, hero.y - HALF, hero.vy)
            vy = self._bodies.one_way.aim(feet, self._tops_near(feet) + heads, TICK)
            self.space.bodies[hero.seat].velocity = ((x - hero.x) / TICK, vy)
            if hero is not heroes[-1]:
                heads.append(Edge(hero.seat, x - HALF, x + HALF, hero.head, vy))

    def _tops_near(self, feet: Edge) -> list[Edge]:
        tops = []
        highest, lowest = feet.y + 1, feet.y + (feet.speed - self.speed) * TICK - 1
        first_top = row_top(0, self._state.scroll)
        for id, platform in self.platforms.items():
            top = first_top - platform.row * tuning.ROW_GAP
            if top < lowest:
                break
            if top < highest and not platform.is_open:
                left = platform.left
                tops.append(Edge(id, left, left + tuning.PLATFORM_WIDTH, top, self.speed))
        return tops

    def _run_timers(self) -> None:
        for platform in self.platforms.values():
            if platform.timer:
                running = platform.timer < _TIMER_LENGTH.get(platform.kind, 0)
                platform.timer = platform.timer + 1 if running else 0
                if platform.kind is Kind.FLIP and platform.timer == tuning.FLIP_HOLD + 1:
                    top = self.top_of(platform)
                    self.events.append(Event("flip", platform.x, top, id=platform.id))

    def _settle(self, hero: Hero) -> None:
        """Takes in what the engine did with a hero, and what his footing does to him."""
        body = self.space.bodies[hero.seat]
        hero.x, hero.y = body.position
        if hero.blink:
            hero.blink -= 1
        was_on, hero.on = hero.on, self._bodies.one_way.standing.get(hero.seat)
        if hero.on is None:
            hero.vy, hero.stood = body.velocity[1], 0
            return
        platform = self.platforms.get(hero.on)
        # The solver arrives at this speed too, but its last digits depend on earlier steps.
        carried_at = self.speed if platform else self.heroes[hero.on].vy
        impact, hero.vy = carried_at - hero.vy, carried_at
        if hero.on != was_on:
            self._land(hero, platform, impact)
            return
        hero.stood += 1
        if platform and platform.kind is Kind.SPRING and hero.stood >= tuning.SPRING_HOLD:
            self._tell("spring", hero, id=platform.id)
            hero.vy, hero.on, hero.stood = self.speed + THROW, None, 0

    def _land(self, hero: Hero, platform: Platform | None, impact: float) -> None:
        hero.stood = 0
        kind = platform.kind.value if platform else ON_HERO
        self._tell("land", hero, id=hero.on, kind=kind, amount=max(0, round(impact)))
        if platform and platform.kind is Kind.SPIKES:
            self._hurt(hero, Cause.SPIKES, tuning.SPIKE_DAMAGE)
            return
        if healed := min(tuning.LANDING_HEAL, tuning.MAX_LIFE - hero.life):
            hero.life += healed
            self._tell("heal", hero, amount=healed)
        if platform and (
            platform.kind is Kind.SPRING or (platform.kind is Kind.FLIP and not platform.timer)
        ):
            platform.timer = 1

    def _meet_dangers(self, hero: Hero) -> None:
        if hero.seat in self._bodies.at_ceiling and hero.alive:
            # This puts his feet under whatever he stood on, so the one-way rule lets him through.
            hero.y = tuning.FIELD_HEIGHT - tuning.CEILING_DEPTH - HALF
            hero.vy, hero.on, hero.stood = 0.0, None, 0
            self.space.bodies[hero.seat].position = (hero.x, hero.y)
            self._hurt(hero, Cause.CEILING, tuning.CEILING_DAMAGE)
        elif hero.y < -HALF and hero.alive:
            self._kill(hero, Cause.FALL)

    def _hurt(self, hero: Hero, cause: Cause, damage: int) -> None:
        hero.life, hero.blink = max(0, hero.life - damage), tuning.BLINK
        self._tell("hurt", hero, kind=cause.value, amount=damage)
        if not hero.life:
            self._kill(hero, cause)

    def _kill(self, hero: Hero, cause: Cause) -> None:
        hero.life, hero.killed_by, hero.on = 0, cause, None
        self._living = [other for other in self._living if other is not hero]
        self._tell("die", hero, kind=cause.value)

    def _deal_rows(self) -> None:
        state = self._state
        while row_top(state.deck.next_row, state.scroll) > _LOWEST_TOP:
            self._add_platform(self._dealer.deal())
        highest = next(iter(self.platforms.values()), None)
        if highest and self.top_of(highest) > _HIGHEST_TOP:
            self.remove_platform(highest)

    def _count_floors(self) -> None:
        floor = floor_at(self._state.scroll, self.options.difficulty)
        if floor == self.floor:
            return
        self.floor = floor
        self.events.append(Event("floor", amount=floor))
        speed = speed_on(floor, self.options.difficulty)
        if speed != self.speed:
            # Heroes share the change, so that nobody sinks and no fall changes its shape.
            for hero in self._living:
                hero.vy += speed - self.speed
            for id in self.platforms:
                self.space.bodies[id].velocity = (0, speed)
            self.speed = speed
            self.events.append(Event("speed_up", amount=round(speed)))

    def _judge(self, started_with: int) -> None:
        if len(self._living) < started_with:
            for hero in self.heroes:
                if not hero.alive and hero.seat in self.space.bodies:
                    self._remove(hero.seat)
            if self._living:
                self._state.survivor = self._living[0].seat
                self._tell("last_alive", self._living[0])
        if not self._living:
            self.status = Status.LOST
        elif self.floor >= tuning.GOAL_FLOOR and not self._state.endless:
            self.status = Status.WON
            self.events.append(Event("win", amount=self.floor))

    def _add_platform(self, platform: Platform) -> None:
        self.platforms[platform.id] = platform
        self._bodies.add_platform(platform, self.top_of(platform), self.speed)

    def _remove(self, id: int) -> None:
        self._bodies.remove(id)
        for hero in self.heroes:
            if hero.on == id:
                hero.on, hero.stood = None, 0

    def _tell(
        self,
        type: str,
        hero: Hero,
        *,
        id: int | None = None,
        kind: str | None = None,
        amount: int | None = None,
    ) -> None:
        self.events.append(Event(type, hero.x, hero.y, hero.seat, id, kind, amount))
