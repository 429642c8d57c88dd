"""The dive, and what happens when a hero meets a creature or the Warden.

Each is a kinematic body. A stomp is a contact that the one-way rule accepted. Any other contact
is a bite, if the hero is well inside.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.bodies import Prop
from down100.rules.heroes import HALF_FEET, Hero
from down100.rules.kinds import KINDS, Kind
from down100.rules.observation import SeenCreature
from down100.rules.platforms import FIRST_ID, row_top
from down100.rules.shaft import Shaft
from down100.variants.adventure.creatures import SPECIES, Creature, is_spiny
from down100.variants.adventure.guardian import WARDEN, Act, Guardian, is_on_a_geyser
from down100.variants.adventure.state import Foe, change_kit, change_quest, quest_of, state_of
from down100.variants.adventure.treasure import gain
from down100.variants.adventure.tuning import TUNING
from shared.commands import Command
from shared.physics.oneway import launch_speed
from shared.rules.geometry import Rect, rects_overlap
from shared.world import TICK, TICK_RATE, Event

WARDEN_ID, _FIRST_ROCK, _FIRST_CREATURE = -1, -2, -20  # body ids, counting down
_LOWEST = -tuning.ROW_GAP  # px: a creature whose platform is lower needs no body yet


def foes(shaft: Shaft, ahead: int = 0) -> Iterator[SeenCreature]:
    """Every creature, the Warden and its rocks, now or `ahead` ticks on, ignoring the scroll."""
    state, clock = state_of(shaft), shaft.clock + ahead
    for creature in state.creatures:
        if (top := row_top(creature.row, state.scroll)) > _LOWEST:
            (x, lift), size = creature.place(clock), SPECIES[creature.species].habits.size
            spiny, over = is_spiny(creature.species, clock), FIRST_ID + creature.row
            id = _FIRST_CREATURE - creature.row
            yield SeenCreature(id, creature.species, x, top + lift, *size, spiny, over)
    if warden := state.quest.guardian:
        floor, (x, lift), (width, height) = state.platforms[-1], warden.place(ahead), WARDEN.size
        top, spiny = shaft.top_of(floor), warden.act in (Act.WARN, Act.ATTACK)
        yield SeenCreature(
            WARDEN_ID, "warden", x, top + lift + height / 2, width, height, spiny, floor.id
        )
        for place, (x, lift) in enumerate(warden.rocks(ahead)):
            size = WARDEN.rock_size, WARDEN.rock_size
            y = top + lift + WARDEN.rock_size / 2
            yield SeenCreature(_FIRST_ROCK - place, "rock", x, y, *size, True, floor.id)


def props(shaft: Shaft) -> list[Prop]:
    warden, found = quest_of(shaft).guardian, []
    for now, next in zip(foes(shaft), foes(shaft, 1), strict=True):
        velocity = (next.x - now.x) * TICK_RATE, (next.y - now.y) * TICK_RATE + shaft.speed
        has_top = now.id <= _FIRST_CREATURE
        if warden and now.id == WARDEN_ID:
            has_top = warden.act is not Act.REEL and not warden.place()[1]
        found.append(Prop(now.id, _box_of(now), velocity, has_top))
    return found


def _box_of(foe: SeenCreature) -> Rect:
    return Rect.around(foe.x, foe.y, foe.width, foe.height)


def run_dives(shaft: Shaft, commands: Sequence[Command]) -> None:
    for hero in shaft.living:
        kit, fire = quest_of(shaft).kits[hero.seat], commands[hero.seat].fire
        can_dive = hero.on is None and not (hero.stun or hero.chute_open or hero.gliding)
        diving = can_dive and (kit.diving or (fire and not kit.firing))
        if diving and not kit.diving:
            hero.vy = min(hero.vy, shaft.speed - TUNING.dive_speed)
            shaft.tell("dive", hero)
        if (fire, diving) != (kit.firing, kit.diving):
            change_kit(shaft, hero, firing=fire, diving=diving)
        if diving:
            _break_through(shaft, hero)


def _break_through(shaft: Shaft, hero: Hero) -> None:
    """Breaks the planks that this tick's fall would land on; and with a drill, the spikes."""
    fall = (shaft.speed - hero.vy) * TICK
    for platform in shaft.state.platforms:
        traits, top = KINDS[platform.kind], shaft.top_of(platform)
        if (
            not 0 <= hero.feet - top <= fall
            or abs(hero.x - platform.x) >= traits.width / 2 + HALF_FEET
        ):
            continue
        if traits.breaks and not platform.is_open:
            platform.timer = traits.hold + 1
            shaft.events.append(Event(traits.opens, platform.x, top, id=platform.id))
        elif traits.damage and quest_of(shaft).boon(hero.seat).drills:
            platform.kind = Kind.PLAIN
        else:
            continue
        points = gain(shaft, hero, TUNING.plank_gems, platform.row)
        shaft.tell("smash", hero, id=platform.id, amount=points)


def meet(shaft: Shaft) -> None:
    """Acts on the contacts of the step that has just run."""
    for hero in tuple(shaft.living):
        dived = quest_of(shaft).kits[hero.seat].diving
        under = shaft.bodies.one_way.standing.get(hero.seat)
        if under is not None and under < 0:
            _stomp(shaft, hero, under, dived)
        elif touched := shaft.bodies.touched_props(hero.seat):
            _brush(shaft, hero, touched, dived)
        if dived and (under is not None or hero.seat in shaft.bodies.at_ceiling):
            change_kit(shaft, hero, diving=False)
        if dived and under is not None and hero.alive and quest_of(shaft).boon(hero.seat).quakes:
            _quake(shaft, hero)
        if quest_of(shaft).guardian and hero.on is not None and is_on_a_geyser(hero.x):
            _throw(shaft, hero, WARDEN.geyser_height)
            shaft.tell("geyser", hero)


def _throw(shaft: Shaft, hero: Hero, height: int) -> None:
    hero.vy = shaft.speed + launch_speed(height, tuning.GRAVITY, TICK)
    hero.on, hero.stood, hero.gliding, hero.chute_open = None, 0, False, False


def _creature(shaft: Shaft, id: int) -> Creature | None:
    """None if another hero has felled it on this tick."""
    return next((c for c in state_of(shaft).creatures if c.row == _FIRST_CREATURE - id), None)


def _stomp(shaft: Shaft, hero: Hero, id: int, dived: bool) -> None:
    _throw(shaft, hero, WARDEN.bounce if id == WARDEN_ID else TUNING.stomp_bounce)
    if id == WARDEN_ID and (warden := quest_of(shaft).guardian):
        _stomp_the_warden(shaft, hero, warden, dived)
    elif not (creature := _creature(shaft, id)):
        return
    elif is_spiny(creature.species, shaft.clock) and not dived:
        _bite(shaft, hero, creature)
    elif dived or creature.hits + 1 >= SPECIES[creature.species].habits.hits:
        _fell(shaft, hero, creature, TUNING.dive_gems if dived else 1)
    else:
        state, dented = state_of(shaft), replace(creature, hits=creature.hits + 1)
        state.creatures = tuple(dented if c is creature else c for c in state.creatures)
        shaft.tell("dent", hero, kind=creature.species)


def _stomp_the_warden(shaft: Shaft, hero: Hero, warden: Guardian, dived: bool) -> None:
    if warden.act is Act.REST:
        warden = warden.after_a_stomp(2 if dived else 1)
        change_quest(shaft, guardian=warden)
        shaft.heal(hero, quest_of(shaft).boon(hero.seat).stomp_heal)
        shaft.tell("warden_hit", hero, amount=warden.health)
    elif warden.act is not Act.REEL and not hero.blink:
        shaft.hurt(hero, Foe.GUARDIAN, WARDEN.damage)


def _brush(shaft: Shaft, hero: Hero, ids: list[int], dived: bool) -> None:
    side = tuning.HERO_SIZE - 2 * TUNING.bite_inset
    core, warden = Rect.around(hero.x, hero.y, side, side), quest_of(shaft).guardian
    for foe in list(foes(shaft)):
        if not (hero.alive and foe.id in ids and rects_overlap(core, _box_of(foe))):
            continue
        if creature := _creature(shaft, foe.id):
            (_fell if dived else _bite)(shaft, hero, creature)
        elif warden and (foe.id != WARDEN_ID or warden.hurts_to_touch) and not hero.blink:
            shaft.hurt(hero, Foe.GUARDIAN, WARDEN.damage)


def _bite(shaft: Shaft, hero: Hero, creature: Creature) -> None:
    """A touch lasts many ticks, so here alone the blink protects."""
    if quest_of(shaft).boon(hero.seat).thorns:
        shaft.tell("perk", hero, kind="thorns")
        _fell(shaft, hero, creature)
    elif not hero.blink:
        shaft.hurt(hero, Foe.CREATURE, TUNING.bite_damage)


def _fell(shaft: Shaft, hero: Hero, creature: Creature, times: int = 1) -> None:
    state, boon = state_of(shaft), quest_of(shaft).boon(hero.seat)
    state.creatures = tuple(other for other in state.creatures if other is not creature)
    gems = SPECIES[creature.species].habits.gems * times + boon.stomp_gems
    points, (x, lift) = gain(shaft, hero, gems, creature.row), creature.place(shaft.clock)
    y = row_top(creature.row, shaft.scroll) + lift
    shaft.events.append(Event("stomp", x, y, hero.seat, creature.row, creature.species, points))
    shaft.heal(hero, boon.stomp_heal)


def _quake(shaft: Shaft, hero: Hero) -> None:
    shaft.tell("perk", hero, kind="quake")
    for creature in state_of(shaft).creatures:
        if row_top(creature.row, shaft.scroll) > 0:
            _fell(shaft, hero, creature)
