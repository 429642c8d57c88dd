"""How a shaft changes with depth: what a variant gives the dealer and the world."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.rules.options import ZONES, Extras
from down100.rules.platforms import FIRST_ID, Platform, row_top
from down100.rules.things import Thing
from down100.rules.twists import climate_of
from shared.rules.rng import Rng
from shared.world import Options


class Course(ABC):
    """A course depends on the options alone, never on how the shaft is played."""

    floor_height: int  # px
    start_row = tuning.START_ROW
    """The row on which the heroes start."""
    origin = 0.0
    """px of scroll at which floor 1 begins."""
    last_row: int | None = None
    """The shaft's bottom, if it has one: a floor from wall to wall."""
    rows_ahead = 1
    """Rows dealt below the field, so that each exists before a hero in sight can reach it."""
    is_fair = True

    def __init__(self, options: Options) -> None:
        self.options, self.extras = options, Extras.of(options)
        self.climate = climate_of(self.extras.twist)

    @abstractmethod
    def speed_on(self, floor: int) -> float:
        """How fast the shaft rises on this floor, in px/s."""

    @abstractmethod
    def draw_kind(self, rng: Rng, row: int) -> Kind: ...

    def is_start(self, row: int) -> bool:
        """Whether this row is a plain floor in the middle, from which the fair route begins."""
        return row == self.start_row

    def floor_across(self, row: int) -> Kind | None:
        """The kind of this row, if it is a floor from wall to wall."""
        return Kind.VAULT if row == self.last_row else None

    def route_speed_on(self, floor: int) -> float:
        """The speed that the fair route must keep up with."""
        return self.speed_on(floor)

    def reaction_on(self, row: int) -> int:
        """Ticks that the fair route leaves a person."""
        return tuning.FAIR_REACTION.on(self.options.difficulty)

    def may_swap(self, row: int, later: int) -> bool:
        """Whether the dealer may put off what was drawn for `row` until `later`."""
        return True

    def steady_kind(self, rng: Rng, row: int) -> Kind:
        """The kind that the dealer gives the route when no later row can be swapped in."""
        return Kind.PLAIN

    def furnish(self, row: Platform, on_route: bool, rows: Mapping[int, Platform]) -> list[Thing]:
        """The things that come with a newly dealt row. `rows` are those in play, by id."""
        return []

    def zone_on(self, floor: int) -> int:
        return floor // tuning.FLOORS_PER_ZONE % len(ZONES)

    def zone_of_row(self, row: int) -> int:
        return self.zone_on(self.floor_of_row(max(row, self.start_row)))

    def darkness_at(self, scroll: float) -> float:
        return 0.0

    def floor_at(self, scroll: float) -> int:
        return 1 + int((scroll - self.origin) // self.floor_height)

    def floor_of_row(self, row: int, height: float = 0) -> int:
        """The floor on which a row's top rises to `height`: by default, comes into sight."""
        return self.floor_at(max(self.first_scroll, height - row_top(row, 0)))

    @property
    def first_scroll(self) -> float:
        return float((self.start_row - tuning.START_ROW) * tuning.ROW_GAP)

    @property
    def start_id(self) -> int:
        return FIRST_ID + self.start_row

    def start_in(self, zone: int) -> None:
        """Moves the start to the first row of that zone."""
        floors = max(0, zone * tuning.FLOORS_PER_ZONE - 1)
        self.start_row = tuning.START_ROW - (-floors * self.floor_height // tuning.ROW_GAP)
