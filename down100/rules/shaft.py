"""The pieces of a shaft, and what any rule may do to them. `world.py` puts the rules in order."""

from down100.rules import tuning
from down100.rules.bodies import Bodies
from down100.rules.course import Course
from down100.rules.dealer import Dealer
from down100.rules.heroes import HALF, USUAL_VIGOUR, Cause, Hero, Vigour
from down100.rules.kinds import KINDS, Kind, Traits
from down100.rules.platforms import Heat, Platform, column_x, heat_at, row_top, swing
from down100.rules.state import State
from down100.rules.things import Thing
from shared.physics.oneway import REST_DEPTH
from shared.rules.geometry import Point
from shared.world import TICK_RATE, Event, World

_HIGHEST_TOP = tuning.FIELD_HEIGHT + tuning.PLATFORM_HEIGHT
_DEALT_UNTIL = _HIGHEST_TOP + tuning.ROW_GAP  # px: things hang below their row, so they outlast it


class Shaft(World):
    def __init__(self, state: State, course: Course) -> None:
        self.events = []
        self.bodies = Bodies(course.climate.gravity)
        self.space = self.bodies.space
        self.adopt(state, course)

    def adopt(self, state: State, course: Course) -> None:
        """Goes on from `state`, which it keeps. Bodies that are still wanted are reused."""
        self.state, self.course, self.heroes = state, course, state.heroes
        self.options, self.tick, self.status = state.options, state.tick, state.status
        self.living = [hero for hero in state.heroes if hero.alive]
        self.floor = course.floor_at(state.scroll)
        self.speed = 0.0 if state.halted else course.speed_on(self.floor)
        self.platforms: dict[int, Platform] = {p.id: p for p in state.platforms}
        """By id, from the top down."""
        self._dealer = Dealer(course, state.deck)
        self._next_turnover = 0.0  # px of scroll before which no row comes or goes
        self.bodies.keep_only({*self.platforms, *(hero.seat for hero in self.living)})
        for hero in self.living:
            self.bodies.place_hero(hero)
        self.homes: dict[int, tuple[Platform, Traits, float, float]] = {}
        """Likewise, each platform with its traits, its x, and its top before any scroll."""
        for platform in state.platforms:
            self._place(platform)
        self._sort_platforms()
        self._deal()

    def current_state(self) -> State:
        """The live state, brought up to date. Copy it to keep it."""
        state = self.state
        state.tick, state.status = self.tick, self.status
        return state

    @property
    def scroll(self) -> float:
        """px that the shaft has risen."""
        return self.state.scroll

    @property
    def things(self) -> list[Thing]:
        return self.state.things

    @property
    def clock(self) -> int:
        """Ticks for which the shaft has run. Carts and plates keep its time."""
        return self.tick - self.state.paused

    @property
    def beat(self) -> int:
        return self.clock % tuning.BEAT

    @property
    def heat(self) -> Heat:
        return heat_at(self.clock)

    @property
    def wind(self) -> int:
        """px/s that it adds to whoever is in the air."""
        return self.course.climate.wind_at(self.clock)

    @property
    def zone(self) -> int:
        return self.course.zone_on(self.floor)

    def zone_of(self, platform: Platform) -> int:
        return self.course.zone_of_row(platform.row)

    def top_of(self, platform: Platform) -> float:
        return row_top(platform.row, self.state.scroll)

    def x_of(self, platform: Platform, ahead: int = 0) -> float:
        """The platform's centre, now or `ahead` ticks from now."""
        if travel := KINDS[platform.kind].travel:
            return platform.x + swing(travel, platform.phase(self.clock + ahead))
        return column_x(platform.column)

    def speed_of(self, platform: Platform) -> float:
        """The platform's speed sideways through the next tick, in px/s."""
        return (self.x_of(platform, 1) - self.x_of(platform)) * TICK_RATE

    def y_of(self, thing: Thing) -> float:
        return row_top(thing.row, self.state.scroll) + thing.lift

    def platform_under(self, hero: Hero) -> Platform | None:
        return None if hero.on is None else self.platforms.get(hero.on)

    def tell(
        self,
        type: str,
        hero: Hero,
        *,
        id: int | None = None,
        kind: str | None = None,
        amount: int | None = None,
    ) -> None:
        self.events.append(Event(type, hero.x, hero.y, hero.seat, id, kind, amount))

    def vigour(self, hero: Hero) -> Vigour:
        return USUAL_VIGOUR

    def comes_straight_back(self, hero: Hero) -> bool:
        return bool(hero.lives)

    def populate(self, platform: Platform, on_route: bool) -> None:
        """Called once for each row, as it is dealt."""

    def heal(self, hero: Hero, life: int) -> None:
        if (healed := min(life, self.vigour(hero).most_life - hero.life)) > 0:
            hero.life += healed
            self.tell("heal", hero, amount=healed)

    def hurt(self, hero: Hero, cause: str, damage: int) -> None:
        damage -= self.vigour(hero).armour.get(cause, 0)
        if damage <= 0:
            self.tell("resist", hero, kind=str(cause))
            return
        hero.blink = tuning.BLINK
        if hero.helmet and cause != Cause.FALL:
            hero.helmet = False
            self.tell("helmet", hero, kind=str(cause))
            return
        hero.life = max(0, hero.life - damage)
        self.tell("hurt", hero, kind=str(cause), amount=damage)
        self.end_chain(hero)
        if not hero.life:
            self.kill(hero, cause)

    def end_chain(self, hero: Hero) -> None:
        if hero.chain > 1:
            self.tell("chain_end", hero)
        hero.chain = hero.chain_left = 0

    def kill(self, hero: Hero, cause: str) -> None:
        """The hero's body stays until `clear_the_dead`, since others may be standing on it."""
        hero.life, hero.killed_by, hero.on = 0, cause, None
        hero.helmet = hero.parachute = hero.chute_open = hero.gliding = False
        hero.chain = hero.chain_left = hero.slide = hero.stun = hero.shove = 0
        self.living = [other for other in self.living if other is not hero]
        if not self.comes_straight_back(hero):
            self.tell("die", hero, kind=str(cause))

    def clear_the_dead(self) -> None:
        for hero in self.heroes:
            if hero.alive or hero.seat not in self.space.bodies:
                continue
            if self.comes_straight_back(hero):
                hero.lives -= 1
                self.rescue(hero, "life")
            else:
                self.bodies.remove(hero.seat)
                self._unload(hero.seat)

    def rescue(self, hero: Hero, by: str) -> None:
        """Stands a hero on a safe floor. A dead one comes back with full life."""
        if not hero.alive:
            hero.killed_by, hero.life = None, self.vigour(hero).most_life
            self.living = [other for other in self.heroes if other.alive]
        platform = self._safe_floor()
        self.put(hero, (platform.x, self.top_of(platform) + HALF - REST_DEPTH))
        hero.on, hero.chute_open = platform.id, False
        hero.stun, hero.blink = tuning.RESCUE_STUN, tuning.BLINK
        self.tell("rescue", hero, kind=by)

    def put(self, hero: Hero, at: Point) -> None:
        """Moves a hero at a stroke, to hang at rest among the platforms."""
        hero.x, hero.y = at
        hero.vy, hero.on, hero.stood, hero.slide, hero.gliding = self.speed, None, 0, 0, False
        self.bodies.place_hero(hero)
        self._unload(hero.seat)

    def set_speed(self, speed: float) -> None:
        # Heroes share the change, so that nobody sinks and no fall changes its shape.
        for hero in self.living:
            hero.vy += speed - self.speed
        self.speed = speed
        for id, platform in self.platforms.items():
            self.space.bodies[id].velocity = (self.speed_of(platform), speed)

    def set_halted(self, halted: bool) -> None:
        self.state.halted = halted
        self.set_speed(0.0 if halted else self.course.speed_on(self.floor))

    def turn_over_rows(self) -> None:
        """Deals at the bottom, and clears away what has left at the top."""
        if self.state.scroll < self._next_turnover:
            return
        self._deal()
        rows = self.state.platforms
        if rows and row_top(rows[0].row, self.state.scroll) > _HIGHEST_TOP:
            self.remove_platform(rows[0])
        to_deal = -row_top(self.state.deck.next_row - self.course.rows_ahead, 0)
        to_clear = _HIGHEST_TOP - row_top(rows[0].row, 0) if rows else to_deal
        self._next_turnover = min(to_deal, to_clear) - 1  # px early, whatever the rounding

    def remove_platform(self, platform: Platform) -> None:
        state = self.state
        self.bodies.remove(platform.id)
        self._unload(platform.id)
        del self.homes[platform.id]
        state.platforms.remove(self.platforms.pop(platform.id))
        state.things = [t for t in state.things if row_top(t.row, state.scroll) < _DEALT_UNTIL]
        self._sort_platforms()

    def _deal(self) -> None:
        state, course = self.state, self.course
        deck, lowest = state.deck, -tuning.ROW_GAP * course.rows_ahead
        while row_top(deck.next_row, state.scroll) > lowest:
            if course.last_row is not None and deck.next_row > course.last_row:
                return
            platform = self._dealer.deal()
            state.platforms.append(platform)
            self.platforms[platform.id] = platform
            self._place(platform)
            if not KINDS[platform.kind].steady:
                self._sort_platforms()
            on_route = self._dealer.is_on_route(platform)
            state.things += course.furnish(platform, on_route, self.platforms)
            self.populate(platform, on_route)

    def _place(self, platform: Platform) -> None:
        """Gives a platform its home and its body."""
        traits = KINDS[platform.kind]
        velocity = (self.speed_of(platform) if traits.travel else 0.0, self.speed)
        self.homes[platform.id] = platform, traits, platform.x, row_top(platform.row, 0.0)
        self.bodies.place_platform(platform, self.x_of(platform), self.top_of(platform), velocity)

    def _sort_platforms(self) -> None:
        """Lists the platforms that need work on every tick."""
        rows = [(p, traits) for p, traits, _x, _top in self.homes.values() if not traits.steady]
        self.travelling = [p for p, traits in rows if traits.travel]
        self.steaming = [p for p, traits in rows if traits.steam]
        self.burning = [p for p, traits in rows if traits.burn]
        self.timed = [p for p, traits in rows if traits.hold]

    def _safe_floor(self) -> Platform:
        """The best floor for a rescue. If no steady one is in sight, one is made plain."""

        def drawbacks(platform: Platform) -> tuple[bool, bool, float]:
            traits, away = KINDS[platform.kind], abs(self.top_of(platform) - tuning.RESCUE_TOP)
            drift = tuning.ROW_GAP if traits.drift else 0
            return away >= 2 * tuning.ROW_GAP, not traits.steady, away + drift

        platform = min(self.state.platforms, key=drawbacks)
        if not KINDS[platform.kind].steady:
            platform.kind, platform.timer = Kind.PLAIN, 0
            self._place(platform)
            self._sort_platforms()
        return platform

    def _unload(self, id: int) -> None:
        """Drops whoever stands on this platform or hero."""
        for hero in self.heroes:
            if hero.on == id:
                hero.on, hero.stood = None, 0
