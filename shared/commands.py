"""One player's intent for one tick. Keys, pads, bots, input files and replays all become this."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum

from shared.errors import BadValueError


class Direction(StrEnum):
    """A heading on the field, where y is up."""

    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"

    dx: int
    dy: int

    def __init__(self, value: str) -> None:
        self.dx = (value == "right") - (value == "left")
        self.dy = (value == "up") - (value == "down")

    def turned(self, quarters_clockwise: int) -> "Direction":
        return DIRECTIONS[(DIRECTIONS.index(self) + quarters_clockwise) % 4]


DIRECTIONS = tuple(Direction)


def _truth(value: object, name: str) -> bool:
    try:
        return bool(value)
    except (TypeError, ValueError):
        raise BadValueError(f"`{name}` must be true or false, not {value!r}.") from None


def _direction(value: object, name: str) -> Direction | None:
    if isinstance(value, str) and value.lower() in DIRECTIONS:
        return Direction(value.lower())
    if not _truth(value, name):  # as from `wanted and Direction.LEFT`
        return None
    raise BadValueError(f"`{name}` must be one of {', '.join(DIRECTIONS)} or None, not {value!r}.")


@dataclass(frozen=True, slots=True)
class Command:
    heading: Direction | None = None
    """The direction pressed last, of those held."""
    fire: bool = False
    across: Direction | None = None
    """The latest direction held at right angles to `heading`."""

    def __post_init__(self) -> None:
        """Accepts a direction's name, and anything with a truth value for `fire`."""
        if type(self.fire) is not bool:
            object.__setattr__(self, "fire", _truth(self.fire, "fire"))
        if self.heading is not None and type(self.heading) is not Direction:
            object.__setattr__(self, "heading", _direction(self.heading, "heading"))
        if self.across is not None and type(self.across) is not Direction:
            object.__setattr__(self, "across", _direction(self.across, "across"))
        if self.across and not (self.heading and bool(self.heading.dx) != bool(self.across.dx)):
            raise BadValueError("`across` must be at right angles to `heading`")

    @property
    def x(self) -> int:
        return (self.heading.dx if self.heading else 0) + (self.across.dx if self.across else 0)

    @property
    def y(self) -> int:
        return (self.heading.dy if self.heading else 0) + (self.across.dy if self.across else 0)


IDLE = Command()

# Every command there is. Replays store positions in this list, so its order is a file format:
# those of a new button go at its end.
ALL_COMMANDS = tuple(
    Command(heading, fire, across)
    for heading in (None, *DIRECTIONS)
    for across in ((None, heading.turned(1), heading.turned(-1)) if heading else (None,))
    for fire in (False, True)
)

FIRE = "fire"
CONTROLS = (*(direction.value for direction in DIRECTIONS), FIRE)


class HeldControls:
    """Turns presses and releases into one `Command` a tick.

    The later of two directions wins, and a tap that falls between two ticks counts for one.
    """

    def __init__(self) -> None:
        self._held: dict[Hashable, str] = {}
        self._since_last_tick: dict[Hashable, str] = {}

    def press(self, source: Hashable, control: str) -> None:
        """`source` names the key or button, since several may be bound to one of `CONTROLS`."""
        if self._held.get(source) != control:
            for presses in (self._held, self._since_last_tick):
                presses.pop(source, None)
                presses[source] = control

    def release(self, source: Hashable) -> None:
        self._held.pop(source, None)

    def clear(self) -> None:
        self._held.clear()
        self._since_last_tick.clear()

    def take(self) -> Command:
        controls = [*self._held.values(), *self._since_last_tick.values()]
        self._since_last_tick.clear()
        latest_first = [Direction(control) for control in reversed(controls) if control != FIRE]
        if not latest_first:
            return Command(fire=FIRE in controls)
        heading = latest_first[0]
        across = next((d for d in latest_first if bool(d.dx) != bool(heading.dx)), None)
        return Command(heading, FIRE in controls, across)
