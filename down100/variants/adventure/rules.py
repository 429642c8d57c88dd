"""Adventure's course, its finds and checkpoints, and how it is won."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.encounters import toucher
from down100.rules.heroes import Hero
from down100.rules.kinds import KINDS, Kind
from down100.rules.observation import Observation
from down100.rules.platforms import Platform
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.things import IDS_PER_ROW, Thing, ThingKind
from down100.rules.variant import ShaftVariant
from down100.rules.zones import GROTTO, VAULT_ZONE, Stretch, ZoneCourse
from down100.variants.adventure.bot import AdventureBot, AdventurePlanner
from down100.variants.adventure.state import TUNING, AdventureState, Quest, medals_for, state_of
from shared.plain import Plain, to_plain
from shared.rules.rng import Rng
from shared.skill import Planner
from shared.text.i18n import N_
from shared.world import Bot, Difficulty, Event, Options, SeatResult, Status

_GOLD = Stretch(0, {Kind.GOLD: 1})
_GEM_GAP = 24  # px between the gems of one find
_GOLD_GEMS = (-32, 0, 32)  # px from a platform's centre
_VAULT_GEMS = (-160, -128, -96, -64, 64, 96, 128, 160)
_FINDS_STREAM = 1 << 40  # and the row: apart from the deck's streams


class AdventureCourse(ZoneCourse):
    floor_height, zones = TUNING.floor_height, TUNING.zones

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.start_in(self.extras.zone)
        rows_to_goal = (tuning.GOAL_FLOOR - 1) * self.floor_height // tuning.ROW_GAP
        self.last_row = tuning.START_ROW + rows_to_goal - 1
        self.first_gold_row = self.last_row + 1 - TUNING.gold_rows

    def speed_on(self, floor: int) -> float:
        return self.route_speed_on(floor) if floor < tuning.GOAL_FLOOR else 0.0

    def route_speed_on(self, floor: int) -> float:
        return TUNING.speeds.on(self.options.difficulty)[min(self.zone_on(floor), VAULT_ZONE - 1)]

    def zone_on(self, floor: int) -> int:
        return min(floor // tuning.FLOORS_PER_ZONE, VAULT_ZONE)

    def zone_of_row(self, row: int) -> int:
        return VAULT_ZONE if row >= self.first_gold_row else super().zone_of_row(row)

    def stretch_of(self, row: int) -> Stretch:
        return _GOLD if row >= self.first_gold_row else super().stretch_of(row)

    def darkness_at(self, scroll: float) -> float:
        """The dark falls through the Grotto's first floor, and lifts through its last."""
        into = 1 + scroll / self.floor_height - GROTTO * tuning.FLOORS_PER_ZONE
        return max(0.0, min(1.0, into, tuning.FLOORS_PER_ZONE - into))

    def furnish(self, row: Platform, on_route: bool, rows: Mapping[int, Platform]) -> list[Thing]:
        finds = enumerate(self._finds(row, on_route), row.row * IDS_PER_ROW)
        things = [Thing(id, kind, row.row, row.x + offset) for id, (kind, offset) in finds]
        return things + super().furnish(row, on_route, rows)

    def _finds(self, row: Platform, on_route: bool) -> list[tuple[ThingKind, int]]:
        if row.row == self.last_row:
            return [(ThingKind.CHEST, 0), *((ThingKind.GEM, offset) for offset in _VAULT_GEMS)]
        if row.row >= self.first_gold_row:
            return [(ThingKind.GEM, offset) for offset in _GOLD_GEMS]
        if on_route or row.row <= self.start_row or KINDS[row.kind].damage:
            return []
        draw = Rng.seeded(self.options.seed, _FINDS_STREAM + row.row).below(100)
        for kind, share in TUNING.finds:
            if (draw := draw - share) < 0:
                count = (
                    TUNING.gems_a_find[self.zone_of_row(row.row)] if kind is ThingKind.GEM else 1
                )
                return [(kind, (2 * place + 1 - count) * _GEM_GAP // 2) for place in range(count)]
        return []


class Adventure(ShaftVariant):
    id = "adventure"
    title = N_("Adventure")
    pitch = N_("Five zones, gems to gather, and a vault at the bottom.")
    code_digit = 1
    tuning = TUNING
    released_as = MappingProxyType({"04824237": "adventure-1-3f1f1260"})
    state_type = AdventureState
    uses = ("zone", "extra_lives")

    def course(self, state: State) -> Course:
        return AdventureCourse(state.options)

    def set_up(self, options: Options, **own: Any) -> State:
        return super().set_up(options, quest=Quest())

    def take(self, shaft: Shaft, hero: Hero, thing: Thing) -> None:
        if thing.kind is ThingKind.CHEST:
            return
        shaft.things.remove(thing)
        if thing.kind is ThingKind.GEM:
            _take_gem(shaft, hero, thing)
            return
        shaft.tell("pickup", hero, id=thing.id, kind=thing.kind.value)
        hero.helmet |= thing.kind is ThingKind.HELMET
        hero.parachute |= thing.kind is ThingKind.PARACHUTE
        if thing.kind is ThingKind.HEART:
            shaft.heal(hero, TUNING.heart_life)

    def has_net(self, shaft: Shaft) -> bool:
        return shaft.options.difficulty is Difficulty.EASY

    def judge(self, shaft: Shaft) -> None:
        if not shaft.living:
            shaft.status = Status.LOST
            return
        for event in tuple(shaft.events):
            _note(shaft, event)
        if shaft.floor >= tuning.GOAL_FLOOR:
            _wait_at_the_chest(shaft)

    def score(self, shaft: Shaft) -> int:
        points = TUNING.floor_points * (
            shaft.floor - shaft.course.floor_at(shaft.course.first_scroll)
        )
        for hero in shaft.heroes:
            points += hero.score
        return points

    def reached(self, shaft: Shaft) -> int:
        return shaft.floor

    def result(self, shaft: Shaft, seat: int) -> SeatResult:
        """The fallen may yet come back, and they share the team's win."""
        return SeatResult(shaft.status, shaft.heroes[seat].score, 0)

    def observe(self, shaft: Shaft, seen: Observation) -> Observation:
        return replace(seen, quest=state_of(shaft).quest)

    def report(self, shaft: Shaft) -> Plain:
        things = [
            {"id": t.id, "kind": t.kind.value, "x": t.x, "y": shaft.y_of(t)} for t in shaft.things
        ]
        quest = to_plain(state_of(shaft).quest)
        return {"score": self.score(shaft), "zone": shaft.zone, "things": things, "quest": quest}

    def bot(self) -> Bot:
        return AdventureBot()

    def planner(self) -> Planner:
        return AdventurePlanner()

    def screens(self) -> Any:
        from down100.variants.adventure.screens import AdventureScreens

        return AdventureScreens


def _take_gem(shaft: Shaft, hero: Hero, gem: Thing) -> None:
    hero.chain, hero.chain_left = min(TUNING.longest_chain, hero.chain + 1), TUNING.chain_ticks
    points = TUNING.gem_points * hero.chain
    hero.gems, hero.score = hero.gems + 1, hero.score + points
    shaft.events.append(Event("gem", gem.x, shaft.y_of(gem), hero.seat, gem.id, amount=points))


def _note(shaft: Shaft, event: Event) -> None:
    quest = state_of(shaft).quest
    if event.type == "gem":
        if shaft.course.zone_of_row((event.id or 0) // IDS_PER_ROW) != VAULT_ZONE:
            state_of(shaft).quest = replace(quest, gems=quest.gems + 1)
    elif event.type in ("hurt", "die") or (event.type, event.kind) == ("rescue", "life"):
        state_of(shaft).quest = replace(quest, hurt=True)
    elif event.type == "pickup" and event.kind == ThingKind.HEART:
        _bring_back(shaft, "heart")
    elif event.type == "floor" and shaft.floor % tuning.FLOORS_PER_ZONE == 0:
        _pass_checkpoint(shaft, quest)


def _pass_checkpoint(shaft: Shaft, quest: Quest) -> None:
    left = shaft.zone - 1
    medals = [(left, medal) for medal in medals_for(quest)]
    state_of(shaft).quest = Quest(medals=(*quest.medals, *medals))
    shaft.events += [Event("medal", kind=medal.value, amount=left) for _zone, medal in medals]
    at_vault = shaft.zone == VAULT_ZONE
    shaft.events.append(Event("vault") if at_vault else Event("checkpoint", amount=shaft.zone))
    _bring_back(shaft, "checkpoint")


def _bring_back(shaft: Shaft, by: str) -> None:
    for hero in shaft.heroes:
        if not hero.alive:
            shaft.rescue(hero, by)


def _wait_at_the_chest(shaft: Shaft) -> None:
    quest = state_of(shaft).quest
    state_of(shaft).quest = replace(quest, vault_ticks=quest.vault_ticks + 1)
    chests = [thing for thing in shaft.things if thing.kind is ThingKind.CHEST]
    if quest.vault_ticks < TUNING.vault_ticks and not any(toucher(shaft, c) for c in chests):
        return
    for hero in shaft.living:
        hero.score += TUNING.life_points * hero.life
    shaft.status = Status.WON
    shaft.events += [Event("chest", chest.x, shaft.y_of(chest), id=chest.id) for chest in chests]
    shaft.events.append(Event("win", amount=shaft.floor))
