"""Small Adventures, laid out for one test."""

from down100.bot.expert import WALK
from down100.mode import MODE
from down100.rules import tuning
from down100.variants.adventure.course import AdventureCourse
from down100.variants.adventure.creatures import Creature
from down100.variants.adventure.state import change_kit
from shared.commands import Command
from shared.world import Difficulty, Options
from tests.down100.shafts import run_until, shaft

FIRE = Command(fire=True)


def options(seed=0, players=1, difficulty=Difficulty.HARD, **extras):
    return Options(seed, players, difficulty, {"variant": "adventure", **extras})


def adventure(platforms, *heroes, creatures=(), perks=(), difficulty=Difficulty.HARD, **more):
    """The first seat's trait is left out, unless `hero` names one. `creatures` are by platform."""
    world = shaft(platforms, *heroes, variant="adventure", difficulty=difficulty, **more)
    change_kit(world, heroes[0], perks=tuple(perks), hero=more.get("hero", ""))
    pairs = zip(platforms, creatures, strict=False)
    world.state.creatures = tuple(Creature(p.row, kind, p.x) for p, kind in pairs if kind)
    world.adopt(world.state, world.course)
    return world


def about_to_reach(number, players=1, **extras):
    """The heroes stand two rows over a zone's last floor, and the next floor is this one."""
    world = MODE.create(options(players=players, zone=number // 20 - 1, **extras))
    state = world.current_state().copy()
    course = AdventureCourse(state.options)
    course.start_row = course.ends[0] - 2
    state.line_up(course)
    for hero, fresh in zip(state.heroes, world.heroes, strict=True):
        hero.life = fresh.life
    state.creatures = ()
    world.adopt(state, course)
    return world


def in_a_shop(players=1, purse=0, **extras):
    world = about_to_reach(20, players, **extras)
    for hero in world.heroes:
        change_kit(world, hero, purse=purse)
    run_until(world, "checkpoint")
    run_until(world, "land")
    return world


def go_to(world, x, wait=0, seat=0):
    """Walks a hero there, stands still for `wait` ticks, and returns the events."""
    hero, events, turn = world.heroes[seat], [], [WALK[0]] * len(world.heroes)
    while (far := abs(hero.x - x) > tuning.WALK_SPEED / 60) or (wait := wait - 1) >= 0:
        turn[seat] = WALK[(1 if x > hero.x else -1) if far and world.state.quest.shop.wares else 0]
        if far and turn[seat] == WALK[0]:
            break
        world.step(turn)
        events += world.events
    return events


def press(world, command, ticks=1):
    events = []
    for _ in range(ticks):
        world.step([command] * len(world.heroes))
        events += world.events
    return events
