"""What Adventure's shaft holds, row by row: its floors across, its finds and its creatures."""

from collections.abc import Mapping

from down100.rules import tuning
from down100.rules.kinds import KINDS, Kind
from down100.rules.platforms import Platform
from down100.rules.things import IDS_PER_ROW, Thing, ThingKind
from down100.rules.zones import GROTTO, VAULT_ZONE, Stretch, ZoneCourse
from down100.variants.adventure.builds import PERKS, boon_of
from down100.variants.adventure.creatures import SPECIES, Creature
from down100.variants.adventure.tuning import TUNING
from shared.rules.rng import Rng
from shared.world import Options

_GOLD = Stretch(0, {Kind.GOLD: 1})
_GEM_GAP = 24  # px between the gems of one find
_GOLD_GEMS = (-32, 0, 32)  # px from a platform's centre
_QUIET_ROWS = 6  # over a floor across, where the heroes leave the route and nothing lives
# A row is added to each of these, to keep its stream apart from the deck's.
_FINDS_STREAM, _CREATURES_STREAM, _WARES_STREAM = 1 << 40, 2 << 40, 3 << 40


class AdventureCourse(ZoneCourse):
    """Each zone ends on a floor from wall to wall: a shop's, and at last the Vault's."""

    floor_height, zones = TUNING.floor_height, TUNING.zones

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.start_in(self.extras.zone)
        self._depth = boon_of(self.extras.depth)
        self.ends = [self._end_of(zone) for zone in range(self.extras.zone, VAULT_ZONE)]
        """The rows of the floors across that are still to come."""
        self.last_row = self.ends[-1]
        self.first_gold_row = self.last_row + 1 - TUNING.gold_rows

    def _end_of(self, zone: int) -> int:
        floors = (zone + 1) * tuning.FLOORS_PER_ZONE - 1
        return tuning.START_ROW + floors * self.floor_height // tuning.ROW_GAP - 1

    def is_start(self, row: int) -> bool:
        return row == self.start_row or row - 1 in self.ends

    def floor_across(self, row: int) -> Kind | None:
        return Kind.SHOP if row in self.ends[:-1] else super().floor_across(row)

    def speed_on(self, floor: int) -> float:
        return self.route_speed_on(floor) if floor < tuning.GOAL_FLOOR else 0.0

    def route_speed_on(self, floor: int) -> float:
        usual = TUNING.speeds.on(self.options.difficulty)[min(self.zone_on(floor), VAULT_ZONE - 1)]
        return usual * (100 + self._depth.speed) / 100

    def zone_on(self, floor: int) -> int:
        return min(floor // tuning.FLOORS_PER_ZONE, VAULT_ZONE)

    def zone_of_row(self, row: int) -> int:
        """A zone's first platform comes into sight early, and is its own all the same."""
        return (
            VAULT_ZONE
            if row >= self.first_gold_row
            else super().zone_of_row(row + self.is_start(row))
        )

    def stretch_of(self, row: int) -> Stretch:
        return _GOLD if row >= self.first_gold_row else super().stretch_of(row)

    def darkness_at(self, scroll: float) -> float:
        """The dark falls through the Grotto's first floor, and lifts through its last."""
        into = 1 + scroll / self.floor_height - GROTTO * tuning.FLOORS_PER_ZONE
        return max(0.0, min(1.0, into, tuning.FLOORS_PER_ZONE - into))

    def wares_before(self, zone: int) -> tuple[str, ...]:
        """The seed shuffles the perks once, so no shop repeats another's."""
        rng = Rng.seeded(self.options.seed, _WARES_STREAM)
        shuffled = sorted(PERKS, key=lambda _perk: rng.next())
        return tuple(shuffled[(zone - 1) * TUNING.wares :][: TUNING.wares])

    def creature_on(self, row: Platform, on_route: bool) -> Creature | None:
        is_quiet = any(0 <= end - row.row <= _QUIET_ROWS for end in self.ends)
        if on_route or row.row <= self.start_row or is_quiet:
            return None
        zone, into = self.zone_of_row(row.row), self.floor_of_row(row.row) % tuning.FLOORS_PER_ZONE
        natives = [
            id
            for id, (_name, _line, habits) in SPECIES.items()
            if row.kind in habits.perches and into >= habits.floors.get(zone, into + 1)
        ]
        rng = Rng.seeded(self.options.seed, _CREATURES_STREAM + row.row)
        if natives and rng.below(100) < TUNING.creature_shares[zone] + self._depth.creatures:
            return Creature(row.row, rng.choice(natives), row.x)
        return None

    def furnish(self, row: Platform, on_route: bool, rows: Mapping[int, Platform]) -> list[Thing]:
        if row.row in self.ends or self.creature_on(row, on_route):
            return []
        finds = enumerate(self._finds(row, on_route), row.row * IDS_PER_ROW)
        things = [Thing(id, kind, row.row, row.x + offset) for id, (kind, offset) in finds]
        return things + super().furnish(row, on_route, rows)

    def _finds(self, row: Platform, on_route: bool) -> list[tuple[ThingKind, int]]:
        """The things to put on a platform, each with its px from the centre."""
        if row.row >= self.first_gold_row:
            return [(ThingKind.GEM, offset) for offset in _GOLD_GEMS]
        if on_route or row.row <= self.start_row or KINDS[row.kind].damage:
            return []
        draw = Rng.seeded(self.options.seed, _FINDS_STREAM + row.row).below(100)
        for kind, share in TUNING.finds:
            if (draw := draw - share) < 0:
                gems = TUNING.gems_a_find[self.zone_of_row(row.row)]
                count = gems if kind is ThingKind.GEM else 1
                return [(kind, (2 * place + 1 - count) * _GEM_GAP // 2) for place in range(count)]
        return []
