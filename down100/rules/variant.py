"""The hooks by which a way to play sets a shaft up, has it dealt, and judges it."""

from abc import abstractmethod
from collections.abc import Sequence

from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.options import Extras
from down100.rules.shaft import Shaft
from down100.rules.state import State
from shared.commands import Command
from shared.mode import Variant
from shared.plain import Plain
from shared.world import SeatResult, Status


class ShaftVariant(Variant):
    """It has no state of its own: what it must remember goes in `State`."""

    @abstractmethod
    def course(self, state: State) -> Course:
        """What is dealt, and how fast it rises."""

    @abstractmethod
    def judge(self, shaft: Shaft) -> None:
        """The last thing in a tick. It reads `shaft.events`, and may end the game."""

    def set_up(self, state: State) -> None:
        """Makes a blank state ready for the first tick."""
        state.line_up(self.course(state))
        for hero in state.heroes:
            hero.lives = Extras.of(state.options).extra_lives

    def can_continue(self, state: State) -> bool:
        """Whether a stored state has what this variant needs."""
        return True

    def is_still(self, shaft: Shaft) -> bool:
        """Nothing moves on such a tick, but it is still judged."""
        return False

    def act(self, shaft: Shaft, commands: Sequence[Command]) -> None:
        """Before anyone moves: what fire does."""

    def has_net(self, shaft: Shaft) -> bool:
        """A fall out of the bottom costs life, and puts the hero back."""
        return False

    def least_life(self, shaft: Shaft) -> int:
        """What no hurt can take a hero below."""
        return 0

    def score(self, shaft: Shaft) -> int:
        return shaft.floor

    def reached(self, shaft: Shaft) -> int:
        return 0

    def progress(self, shaft: Shaft) -> float:
        """From 0 at the start to 1 at the goal."""
        return min(1.0, shaft.scroll / ((tuning.GOAL_FLOOR - 1) * shaft.course.floor_height))

    def result(self, shaft: Shaft, seat: int) -> SeatResult:
        status = shaft.status if shaft.heroes[seat].alive else Status.LOST
        return SeatResult(status, self.score(shaft), seat)

    def report(self, shaft: Shaft) -> Plain:
        """Its own fields in the output of `bumpcade sim`."""
        return {}
