"""Adventure: five zones with checkpoints, gems and medals, and the Vault at the bottom."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.course import VAULT_ZONE, Course
from down100.rules.encounters import toucher
from down100.rules.kinds import KINDS, Kind
from down100.rules.platforms import Platform
from down100.rules.quest import RICH_GEMS, Medal, Quest
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.things import IDS_PER_ROW, SIZES, Thing, ThingKind
from down100.rules.variant import ShaftVariant
from down100.variants import figures
from down100.variants.zones import GROTTO, HASTE, STRETCHES, WEIGHTS, Stretch, ZoneCourse
from shared.mode import tuning_digest
from shared.plain import Plain, digest, to_plain
from shared.rules.rng import Rng
from shared.text.i18n import N_
from shared.world import TICK_RATE, Difficulty, Event, Options, SeatResult, Status

REVISION = 1  # goes up with any change of rule that the figures do not show

SPEEDS = {  # px/s in each zone
    Difficulty.EASY: (65.0, 74.0, 82.0, 98.0, 108.0),
    Difficulty.NORMAL: (80.0, 90.0, 100.0, 118.0, 123.0),
    Difficulty.HARD: (121.0, 128.0, 129.0, 135.0, 140.0),
}


@dataclass(frozen=True)
class Rules:
    floor_height: int = 4 * tuning.ROW_GAP  # px
    gold_rows: int = 7  # the Vault's own, with its floor
    vault_ticks: int = 20 * TICK_RATE  # to gather gems in, before the chest opens by itself
    floor_points: int = 20
    life_points: int = 100  # for each life that is left at the chest
    gems_a_find: tuple[int, ...] = (2, 2, 2, 2, 3)  # by zone; the Forge has few rows to hold any
    # Of 100 rows that are off the route and do not hurt, how many hold each thing.
    finds: tuple[tuple[ThingKind, int], ...] = (
        (ThingKind.GEM, 76),
        (ThingKind.HEART, 5),
        (ThingKind.HELMET, 3),
        (ThingKind.PARACHUTE, 3),
    )


RULES = Rules()

_GOLD = Stretch(0, {Kind.GOLD: 1})
_GEM_GAP = 24  # px between the gems of one find
_GOLD_GEMS = (-32, 0, 32)  # px from a platform's centre
_VAULT_GEMS = (-160, -128, -96, -64, 64, 96, 128, 160)
_FINDS_STREAM = 1 << 40  # and the row: apart from the deck's streams


class AdventureCourse(ZoneCourse):
    floor_height = RULES.floor_height

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.start_in(self.extras.zone)
        rows_to_goal = (tuning.GOAL_FLOOR - 1) * self.floor_height // tuning.ROW_GAP
        self.last_row = tuning.START_ROW + rows_to_goal - 1
        self.first_gold_row = self.last_row + 1 - RULES.gold_rows

    def speed_on(self, floor: int) -> float:
        return self.route_speed_on(floor) if floor < tuning.GOAL_FLOOR else 0.0

    def route_speed_on(self, floor: int) -> float:
        return SPEEDS[self.options.difficulty][min(self.zone_on(floor), VAULT_ZONE - 1)]

    def zone_on(self, floor: int) -> int:
        return min(floor // tuning.FLOORS_PER_ZONE, VAULT_ZONE)

    def zone_of_row(self, row: int) -> int:
        return VAULT_ZONE if row >= self.first_gold_row else super().zone_of_row(row)

    def stretch_of(self, row: int) -> Stretch:
        return _GOLD if row >= self.first_gold_row else super().stretch_of(row)

    def darkness_at(self, scroll: float) -> float:
        """It falls through the Grotto's first floor, and lifts through its last."""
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
        for kind, share in RULES.finds:
            if (draw := draw - share) < 0:
                count = RULES.gems_a_find[self.zone_of_row(row.row)] if kind is ThingKind.GEM else 1
                return [(kind, (2 * place + 1 - count) * _GEM_GAP // 2) for place in range(count)]
        return []


class Adventure(ShaftVariant):
    id = "adventure"
    title = N_("Adventure")
    pitch = N_("Five zones, gems to gather, and a vault at the bottom.")

    def rules_version(self, options: Options) -> str:
        names = (*figures.SHAFT, *figures.RESCUE, *figures.ZONES, *figures.TREASURE)
        own = repr((RULES, SPEEDS, STRETCHES, WEIGHTS, HASTE, SIZES, RICH_GEMS))
        return f"adventure-{REVISION}-{digest([tuning_digest(tuning, names), own])[:8]}"

    def is_ranked(self, options: Options) -> bool:
        return not options.extras.get("zone")

    def course(self, state: State) -> Course:
        return AdventureCourse(state.options)

    def set_up(self, state: State) -> None:
        super().set_up(state)
        state.quest = Quest()

    def can_continue(self, state: State) -> bool:
        return state.quest is not None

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
        points = RULES.floor_points * (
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

    def report(self, shaft: Shaft) -> Plain:
        things = [
            {"id": t.id, "kind": t.kind.value, "x": t.x, "y": shaft.y_of(t)} for t in shaft.things
        ]
        quest = to_plain(_quest(shaft))
        return {"score": self.score(shaft), "zone": shaft.zone, "things": things, "quest": quest}


def medals_for(quest: Quest) -> list[Medal]:
    """What a team has earned, on getting through a zone."""
    earned = {
        Medal.THROUGH: True,
        Medal.RICH: quest.gems >= RICH_GEMS,
        Medal.UNHURT: not quest.hurt,
    }
    return [medal for medal, is_earned in earned.items() if is_earned]


def _quest(shaft: Shaft) -> Quest:
    assert shaft.state.quest is not None
    return shaft.state.quest


def _note(shaft: Shaft, event: Event) -> None:
    quest = _quest(shaft)
    if event.type == "gem":
        if shaft.course.zone_of_row((event.id or 0) // IDS_PER_ROW) != VAULT_ZONE:
            shaft.state.quest = replace(quest, gems=quest.gems + 1)
    elif event.type in ("hurt", "die") or (event.type, event.kind) == ("rescue", "life"):
        shaft.state.quest = replace(quest, hurt=True)
    elif event.type == "pickup" and event.kind == ThingKind.HEART:
        _bring_back(shaft, "heart")
    elif event.type == "floor" and shaft.floor % tuning.FLOORS_PER_ZONE == 0:
        _pass_checkpoint(shaft, quest)


def _pass_checkpoint(shaft: Shaft, quest: Quest) -> None:
    left = shaft.zone - 1
    medals = [(left, medal) for medal in medals_for(quest)]
    shaft.state.quest = Quest(medals=(*quest.medals, *medals))
    shaft.events += [Event("medal", kind=medal.value, amount=left) for _zone, medal in medals]
    at_vault = shaft.zone == VAULT_ZONE
    shaft.events.append(Event("vault") if at_vault else Event("checkpoint", amount=shaft.zone))
    _bring_back(shaft, "checkpoint")


def _bring_back(shaft: Shaft, by: str) -> None:
    for hero in shaft.heroes:
        if not hero.alive:
            shaft.rescue(hero, by)


def _wait_at_the_chest(shaft: Shaft) -> None:
    quest = _quest(shaft)
    shaft.state.quest = replace(quest, vault_ticks=quest.vault_ticks + 1)
    chests = [thing for thing in shaft.things if thing.kind is ThingKind.CHEST]
    if quest.vault_ticks < RULES.vault_ticks and not any(toucher(shaft, c) for c in chests):
        return
    for hero in shaft.living:
        hero.score += RULES.life_points * hero.life
    shaft.status = Status.WON
    shaft.events += [Event("chest", chest.x, shaft.y_of(chest), id=chest.id) for chest in chests]
    shaft.events.append(Event("win", amount=shaft.floor))
