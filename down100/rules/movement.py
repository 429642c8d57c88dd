"""How heroes and platforms move through one tick, and what each kind of footing does."""

from collections.abc import Sequence

from down100.rules import tuning
from down100.rules.heroes import HALF, HALF_FEET, Cause, Hero, jostle, toward, within_walls
from down100.rules.kinds import KINDS, Traits
from down100.rules.platforms import FIRST_ID, Heat, Platform, row_top
from down100.rules.shaft import Shaft
from shared.commands import Command
from shared.physics.oneway import Edge
from shared.world import TICK, Event

ON_HERO = "hero"  # the `kind` of a landing on another hero's head
_WALK_SPEED = round(tuning.WALK_SPEED)
_ROW_GAP, _FIRST_TOP = float(tuning.ROW_GAP), row_top(0, 0.0)
_WARNINGS = {tuning.WARM_FROM: Heat.WARM, tuning.HOT_FROM: Heat.HOT}


def move(shaft: Shaft, heroes: list[Hero], commands: Sequence[Command]) -> None:
    """`heroes` run from the bottom up, so that a carrier comes before its rider."""
    for platform in shaft.travelling:
        shaft.space.bodies[platform.id].velocity = (shaft.speed_of(platform), shaft.speed)
    _aim(shaft, heroes, _walk(shaft, heroes, commands))
    shaft.bodies.step()
    shaft.tick += 1
    shaft.state.scroll += shaft.speed * TICK
    _run_timers(shaft)
    for hero in heroes:
        on = shaft.bodies.one_way.standing.get(hero.seat, -1)
        _settle(shaft, hero, None if on < 0 else on)  # nobody stays on a prop


def stride(walk: int, slide: int, footing: Traits | None) -> tuple[float, int]:
    """px that a hero moves sideways in a tick, and what is left of the slide."""
    if footing and footing.grip:
        slide = toward(slide, walk * _WALK_SPEED, footing.grip if walk else tuning.ICE_DRAG)
        return (slide + footing.drift) * TICK, slide
    move = walk * tuning.WALK_SPEED * TICK
    if footing:
        move += footing.drift * TICK
    if slide:
        move += slide * TICK
        slide = toward(slide, 0, tuning.GROUND_DRAG if footing else tuning.AIR_DRAG)
    return move, slide


def slide_onto_ice(walk: int, slide: int) -> int:
    """On landing on ice, a hero's walking speed becomes part of the slide."""
    return slide + walk * _WALK_SPEED


def slide_off_ice(walk: int, slide: int) -> int:
    """On leaving ice, the part of the slide that the held key gave becomes walking again."""
    return toward(slide, 0, _WALK_SPEED) if walk * slide > 0 else slide


def _walk(shaft: Shaft, heroes: list[Hero], commands: Sequence[Command]) -> dict[int, float]:
    """Where each hero will be across the shaft after this tick, by seat."""
    goals: dict[int, float] = {}
    for hero in heroes:
        on, hero.walk = hero.on, 0
        if hero.stun:
            hero.stun -= 1
        elif walk := commands[hero.seat].x:
            hero.walk = hero.facing = 1 if walk > 0 else -1
        platform = None if on is None else shaft.platforms.get(on)
        footing = KINDS[platform.kind] if platform else None
        move, hero.slide = stride(hero.walk, hero.slide, footing)
        if platform and footing and footing.travel:
            move += shaft.speed_of(platform) * TICK
        elif on is not None and on in goals:
            move += goals[on] - shaft.heroes[on].x
        elif on is None and shaft.course.climate.wind:
            move += shaft.wind * TICK
        goals[hero.seat] = goal = within_walls(hero.x + move)
        if hero.slide and goal != hero.x + move:
            hero.slide = 0
    if len(heroes) > 1 and not shaft.state.halted:
        _push(shaft, heroes, goals)
    return goals


def _push(shaft: Shaft, heroes: list[Hero], goals: dict[int, float]) -> None:
    meant = goals.copy()
    pair = jostle(heroes, goals)
    if pair and not shaft.state.pushing:
        a, b = pair
        shaft.events.append(Event("bump", (a.x + b.x) / 2, (a.y + b.y) / 2))
    shaft.state.pushing = pair is not None
    if pair and any(hero.on in goals for hero in heroes):
        for hero in heroes:  # A rider goes where its carrier is pushed.
            if hero.on is not None and hero.on in goals:
                pushed = goals[hero.on] - meant[hero.on]
                goals[hero.seat] = within_walls(goals[hero.seat] + pushed)
        jostle(heroes, goals)


def _aim(shaft: Shaft, heroes: list[Hero], goals: dict[int, float]) -> None:
    """Gives each body the velocity that ends the step on the first top in its way."""
    bodies = shaft.bodies
    heads: list[Edge] = []
    for hero in heroes:
        seat = hero.seat
        x = goals[seat]
        feet = Edge(seat, x - HALF_FEET, x + HALF_FEET, hero.y - HALF, hero.vy)
        tops = _tops_near(shaft, feet) + heads + bodies.prop_tops
        vy = bodies.one_way.aim(feet, (x - hero.x) / TICK, tops, TICK)
        if hero is not heroes[-1] and not shaft.state.halted:
            heads.append(Edge(seat, x - HALF, x + HALF, hero.y + HALF, vy))


def _tops_near(shaft: Shaft, feet: Edge) -> list[Edge]:
    tops, first_top = [], _FIRST_TOP + shaft.state.scroll
    row = -int((feet.y + 1.0 - first_top) // _ROW_GAP)  # the first at or under the feet
    lowest = feet.y + (feet.speed - shaft.speed) * TICK - 1.0
    while (top := first_top - row * _ROW_GAP) >= lowest:
        if home := shaft.homes.get(id := FIRST_ID + row):
            platform, traits, x, _top = home
            if not (platform.timer and platform.is_open):
                x, half = shaft.x_of(platform, 1) if traits.travel else x, traits.width / 2
                tops.append(Edge(id, x - half, x + half, top, shaft.speed))
        row += 1
    return tops


def _run_timers(shaft: Shaft) -> None:
    for platform in shaft.timed:
        if not platform.timer:
            continue
        traits = KINDS[platform.kind]
        if platform.timer < traits.hold + traits.recovery:
            platform.timer += 1
            if traits.opens and platform.timer == traits.hold + 1:
                x, top = shaft.x_of(platform), shaft.top_of(platform)
                shaft.events.append(Event(traits.opens, x, top, id=platform.id))
        elif not traits.breaks:
            platform.timer = 0
    if shaft.burning and (heat := _WARNINGS.get(shaft.beat)) and shaft.top_of(shaft.burning[0]) > 0:
        shaft.events.append(Event("heat", kind=heat.value))


def _settle(shaft: Shaft, hero: Hero, on: int | None) -> None:
    """Reads back the hero's body. `on` is the contact that the engine accepted, if any."""
    body = shaft.space.bodies[hero.seat]
    hero.x, hero.y = body.position
    if hero.blink:
        hero.blink -= 1
    was_on, hero.on = hero.on, on
    if hero.slide and was_on is not None and on != was_on:
        left = shaft.platforms.get(was_on)
        if left and KINDS[left.kind].grip:
            hero.slide = slide_off_ice(hero.walk, hero.slide)
    if on is None:
        hero.vy, hero.stood = body.velocity[1], 0
        if shaft.steaming or hero.gliding or hero.parachute or hero.chute_open:
            _float(shaft, hero)
        return
    platform = shaft.platforms.get(on)
    # The solver arrives at this speed too, but its last digits depend on earlier steps.
    carried_at = shaft.speed if platform else shaft.heroes[on].vy
    impact, hero.vy = carried_at - hero.vy, carried_at
    if on != was_on:
        _land(shaft, hero, platform, impact)
        return
    hero.stood += 1
    if platform and not KINDS[platform.kind].steady:
        _stand(shaft, hero, platform)


def _float(shaft: Shaft, hero: Hero) -> None:
    """Steam and a parachute each put a limit on the speed of a fall."""
    was_gliding = hero.gliding
    hero.gliding = hero.vy < shaft.speed and any(
        0 <= hero.feet - shaft.top_of(vent) <= KINDS[vent.kind].steam
        and abs(hero.x - shaft.x_of(vent)) < KINDS[vent.kind].width / 2 + HALF_FEET
        for vent in shaft.steaming
    )
    if hero.gliding:
        hero.vy = max(hero.vy, shaft.speed - tuning.GLIDE_SPEED)
        if not was_gliding:
            shaft.tell("glide", hero)
    if hero.parachute and hero.feet < 0 and hero.vy < 0:
        hero.parachute, hero.chute_open = False, True
        shaft.tell("chute", hero)
    if hero.chute_open and shaft.speed:
        hero.vy = max(hero.vy, shaft.speed * (1 - tuning.CHUTE_SINK))


def _land(shaft: Shaft, hero: Hero, platform: Platform | None, impact: float) -> None:
    hero.stood, hero.gliding, hero.chute_open = 0, False, False
    kind = platform.kind.value if platform else ON_HERO
    shaft.tell("land", hero, id=hero.on, kind=kind, amount=max(0, round(impact)))
    if not platform:
        shaft.heal(hero, shaft.vigour(hero).landing_heal)
        return
    traits = KINDS[platform.kind]
    if traits.grip:
        hero.slide = slide_onto_ice(hero.walk, hero.slide)
    if traits.throw or (traits.hold and not platform.timer):
        platform.timer = 1
    if traits.damage:
        shaft.hurt(hero, Cause.SPIKES, traits.damage)
    elif traits.burn and shaft.heat is Heat.HOT:
        shaft.hurt(hero, Cause.HEAT, traits.burn)
    else:
        shaft.heal(hero, shaft.vigour(hero).landing_heal)


def _stand(shaft: Shaft, hero: Hero, platform: Platform) -> None:
    traits = KINDS[platform.kind]
    if traits.throw and hero.stood >= traits.hold:
        shaft.tell(
            "spring", hero, id=platform.id, kind=platform.kind.value if traits.fling else None
        )
        hero.vy, hero.on, hero.stood = shaft.speed + traits.throw, None, 0
        hero.slide = traits.fling or hero.slide
    elif traits.burn and shaft.beat == tuning.HOT_FROM:
        shaft.hurt(hero, Cause.HEAT, traits.burn)
