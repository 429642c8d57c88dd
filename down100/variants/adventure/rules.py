"""Adventure's hooks: its checkpoints, the Vault, and how it is scored and won."""

from collections.abc import Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, cast

from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.bodies import Prop
from down100.rules.course import Course
from down100.rules.encounters import toucher
from down100.rules.heroes import Cause, Hero, Vigour
from down100.rules.observation import Observation
from down100.rules.options import Extras
from down100.rules.platforms import FIRST_ID, Platform
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.things import IDS_PER_ROW, Thing, ThingKind
from down100.rules.variant import ShaftVariant
from down100.rules.zones import VAULT_ZONE
from down100.variants.adventure import fights, treasure
from down100.variants.adventure.bot import AdventureBot, AdventurePlanner
from down100.variants.adventure.builds import DEPTHS, Boon, boon_of
from down100.variants.adventure.course import AdventureCourse
from down100.variants.adventure.guardian import MIDDLE, WARDEN, Guardian
from down100.variants.adventure.state import (
    AdventureState,
    Foe,
    Quest,
    Shop,
    change_kit,
    change_quest,
    new_kits,
    quest_of,
    state_of,
)
from down100.variants.adventure.tuning import TUNING
from shared.commands import Command
from shared.plain import Plain, to_plain
from shared.rules.geometry import Rect
from shared.rules.overlay import BoxFigure, Figure, Role
from shared.skill import Planner
from shared.text.i18n import N_
from shared.world import Bot, Event, Options, SeatResult, Status

_VAULT_GEMS = (-160, -128, -96, -64, 64, 96, 128, 160)  # px from the chest


class Adventure(ShaftVariant):
    id = "adventure"
    title = N_("Adventure")
    pitch = N_("Stomp creatures, buy perks, and face the Vault's guardian.")
    code_digit = 1
    tuning = TUNING
    records_edition = 2
    state_type = AdventureState
    counted = MappingProxyType({"gem": N_("Gems"), "stomp": N_("Stomps")})
    uses = ("zone", "extra_lives", "depth", "hero", "hero_2", "hero_3", "hero_4")

    def rule_marks(self, options: Options) -> tuple[str, ...]:
        """Each depth has records of its own, under the name of its last rule."""
        depth = Extras.of(options).depth
        return (DEPTHS[depth - 1].name,) if depth else ()

    def course(self, state: State) -> Course:
        return AdventureCourse(state.options)

    def set_up(self, options: Options, **own: Any) -> State:
        quest = Quest(depth=Extras.of(options).depth, kits=new_kits(options))
        state = super().set_up(options, quest=quest)
        for hero in state.heroes:
            boon = quest.boon(hero.seat)
            hero.life, hero.helmet = hero.life + boon.life, bool(boon.helmets)
        return state

    def populate(self, shaft: Shaft, platform: Platform, on_route: bool) -> None:
        if creature := cast(AdventureCourse, shaft.course).creature_on(platform, on_route):
            state_of(shaft).creatures += (creature,)

    def props(self, shaft: Shaft) -> Sequence[Prop]:
        return fights.props(shaft)

    def vigour(self, shaft: Shaft, hero: Hero) -> Vigour:
        quest = quest_of(shaft)
        boon = quest.boon(hero.seat)
        vigour = _vigour_of(boon, has_rope=quest.kits[hero.seat].ropes_used < boon.ropes)
        # Each bounce on a geyser is a landing, and would undo all that the Warden does.
        return vigour._replace(landing_heal=0) if quest.guardian else vigour

    def has_net(self, shaft: Shaft) -> bool:
        return shaft.floor < TUNING.net_ends.on(shaft.options.difficulty)

    def act(self, shaft: Shaft, commands: Sequence[Command]) -> None:
        fights.run_dives(shaft, commands)

    def meet(self, shaft: Shaft) -> None:
        if warden := quest_of(shaft).guardian:
            _run_the_warden(shaft, warden)
        fights.meet(shaft)
        for hero in shaft.living:
            if reach := quest_of(shaft).boon(hero.seat).magnet:
                treasure.attract(shaft, hero, reach)

    def take(self, shaft: Shaft, hero: Hero, thing: Thing) -> None:
        if thing.kind is not ThingKind.CHEST:
            treasure.take(shaft, hero, thing)

    def judge(self, shaft: Shaft) -> None:
        if not shaft.living:
            shaft.status = Status.LOST
            return
        for event in tuple(shaft.events):
            _note(shaft, event)
        state = state_of(shaft)
        if any(_is_homeless(shaft, creature.row) for creature in state.creatures):
            state.creatures = tuple(c for c in state.creatures if not _is_homeless(shaft, c.row))
        if shop := state.quest.shop:
            treasure.run_shop(shaft, shop)
        elif state.quest.guardian and not state.quest.guardian.health:
            _open_the_vault(shaft)
        elif shaft.floor >= tuning.GOAL_FLOOR and not state.quest.guardian:
            _wait_at_the_chest(shaft)

    def score(self, shaft: Shaft) -> int:
        floors = shaft.floor - shaft.course.floor_at(shaft.course.first_scroll)
        return TUNING.floor_points * floors + sum(hero.score for hero in shaft.heroes)

    def reached(self, shaft: Shaft) -> int:
        return shaft.floor

    def result(self, shaft: Shaft, seat: int) -> SeatResult:
        """The fallen may yet come back, and they share the team's win."""
        return SeatResult(shaft.status, shaft.heroes[seat].score, 0)

    def observe(self, shaft: Shaft, seen: Observation) -> Observation:
        in_sight = [foe for foe in fights.foes(shaft) if foe.y > 0]
        return replace(seen, quest=quest_of(shaft), creatures=in_sight)

    def report(self, shaft: Shaft) -> Plain:
        things = [
            {"id": t.id, "kind": t.kind.value, "x": t.x, "y": shaft.y_of(t)} for t in shaft.things
        ]
        return {
            "score": self.score(shaft),
            "zone": shaft.zone,
            "things": things,
            "creatures": [to_plain(foe) for foe in fights.foes(shaft)],
            "quest": to_plain(quest_of(shaft)),
        }

    def figures(self, shaft: Shaft) -> list[Figure]:
        warden = quest_of(shaft).guardian
        if not warden:
            return []
        top, geyser = shaft.top_of(shaft.state.platforms[-1]), WARDEN.geyser_width
        geysers = [Rect(left, top, geyser, 8) for left in (0, tuning.FIELD_WIDTH - geyser)]
        danger = [Rect(left, top, right - left, 8) for left, right in warden.danger()]
        return [
            *(BoxFigure(box, Role.SENSOR) for box in geysers),
            *(BoxFigure(box, Role.PROPOSED, filled=True) for box in danger),
        ]

    def bot(self) -> Bot:
        return AdventureBot()

    def planner(self) -> Planner:
        return AdventurePlanner()

    def screens(self) -> Any:
        from down100.variants.adventure.screens import AdventureScreens

        return AdventureScreens


@cache
def _vigour_of(boon: Boon, has_rope: bool) -> Vigour:
    armour: dict[str, int] = {
        Cause.SPIKES: boon.spike_armour,
        Cause.CEILING: boon.ceiling_armour,
        Foe.CREATURE: boon.bite_armour,
        Foe.GUARDIAN: boon.bite_armour,
        Cause.HEAT: boon.element_armour,
        Cause.ICICLE: boon.element_armour,
        Cause.FALL: tuning.NET_DAMAGE * has_rope,
    }
    heal = tuning.LANDING_HEAL + boon.landing_heal
    return Vigour(tuning.MAX_LIFE + boon.life, heal, armour, has_rope)


def _is_homeless(shaft: Shaft, row: int) -> bool:
    """A creature goes with its platform."""
    platform = shaft.platforms.get(FIRST_ID + row)
    return platform is None or platform.is_open


def _note(shaft: Shaft, event: Event) -> None:
    hero = shaft.heroes[event.seat or 0]
    if event.type in ("hurt", "die") or (event.type, event.kind) == ("rescue", "life"):
        change_quest(shaft, hurt=True)
    elif (event.type, event.kind) == ("resist", Cause.FALL):
        change_kit(shaft, hero, ropes_used=quest_of(shaft).kits[hero.seat].ropes_used + 1)
    elif (event.type, event.kind) == ("pickup", ThingKind.HEART):
        _bring_back(shaft, "heart")
    elif event.type == "floor" and shaft.floor % tuning.FLOORS_PER_ZONE == 0:
        _pass_checkpoint(shaft)
    if event.type == "rescue":
        _clear_the_floor_of(shaft, hero)


def _clear_the_floor_of(shaft: Shaft, hero: Hero) -> None:
    """A hero who has just been put back cannot move yet, so that platform's creature flees."""
    state = state_of(shaft)
    state.creatures = tuple(c for c in state.creatures if FIRST_ID + c.row != hero.on)


def _bring_back(shaft: Shaft, by: str) -> None:
    for hero in shaft.heroes:
        if not hero.alive:
            shaft.rescue(hero, by)
            _clear_the_floor_of(shaft, hero)


def _pass_checkpoint(shaft: Shaft) -> None:
    quest, left = quest_of(shaft), shaft.zone - 1
    medals = [(left, medal) for medal in quest.medals_due()]
    change_quest(shaft, gems=0, hurt=False, medals=(*quest.medals, *medals))
    shaft.events += [Event("medal", kind=medal.value, amount=left) for _zone, medal in medals]
    at_vault = shaft.zone == VAULT_ZONE
    shaft.events.append(Event("vault") if at_vault else Event("checkpoint", amount=shaft.zone))
    course = cast(AdventureCourse, shaft.course)
    ends = [p for p in shaft.state.platforms if p.kind is course.floor_across(p.row)]
    # A game stored before there were shops may have been dealt no such floor, or a chest already.
    if ends and not any(thing.kind is ThingKind.CHEST for thing in shaft.things):
        _halt_on(shaft, ends[0])
        if at_vault:
            _summon_the_warden(shaft)
        else:
            change_quest(shaft, shop=Shop(course.wares_before(shaft.zone)))
    _bring_back(shaft, "checkpoint")
    for hero in shaft.heroes:
        hero.helmet |= bool(quest.boon(hero.seat).helmets)
        change_kit(shaft, hero, ropes_used=0)


def _halt_on(shaft: Shaft, floor: Platform) -> None:
    """The shaft stops, and every platform over this floor falls away."""
    shaft.set_halted(True)
    for platform in [p for p in shaft.state.platforms if p.row < floor.row]:
        shaft.events.append(Event("collapse", shaft.x_of(platform), shaft.top_of(platform)))
        shaft.remove_platform(platform)
    shaft.state.things = [thing for thing in shaft.things if thing.row >= floor.row]


def _summon_the_warden(shaft: Shaft) -> None:
    hits = WARDEN.hits_a_phase + (len(shaft.heroes) > 2)
    hits += boon_of(quest_of(shaft).depth).guardian_hits
    hurry = WARDEN.hurry.on(shaft.options.difficulty)
    change_quest(shaft, guardian=Guardian(hits * len(WARDEN.attacks), hits, hurry))


def _run_the_warden(shaft: Shaft, warden: Guardian) -> None:
    later = warden.after_a_tick([hero.x for hero in shaft.living] or [MIDDLE])
    change_quest(shaft, guardian=later)
    if later.act is not warden.act:
        shaft.events.append(Event(f"warden_{later.act}", later.x, kind=later.attack.value))


def _open_the_vault(shaft: Shaft) -> None:
    """The Warden falls, and leaves the chest and its gems."""
    warden, row = cast(Guardian, quest_of(shaft).guardian), shaft.course.last_row or 0
    change_quest(shaft, guardian=None)
    for hero in shaft.living:
        hero.score += WARDEN.points // len(shaft.living)
    finds = [(ThingKind.CHEST, 0), *((ThingKind.GEM, offset) for offset in _VAULT_GEMS)]
    for id, (kind, offset) in enumerate(finds, row * IDS_PER_ROW):
        shaft.things.append(Thing(id, kind, row, MIDDLE + offset))
    shaft.events.append(Event("warden_down", warden.x, shaft.y_of(shaft.things[-1])))


def _wait_at_the_chest(shaft: Shaft) -> None:
    waited = quest_of(shaft).vault_ticks
    change_quest(shaft, vault_ticks=waited + 1)
    chests = [thing for thing in shaft.things if thing.kind is ThingKind.CHEST]
    opened = waited >= TUNING.chest_ticks and any(toucher(shaft, chest) for chest in chests)
    if waited < TUNING.vault_ticks and not opened:
        return
    for hero in shaft.living:
        hero.score += TUNING.life_points * hero.life
    shaft.status = Status.WON
    shaft.events += [Event("chest", chest.x, shaft.y_of(chest), id=chest.id) for chest in chests]
    shaft.events.append(Event("win", amount=shaft.floor))
