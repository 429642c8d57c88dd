"""The hooks by which a variant sets a shaft up, has it dealt, and judges it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from down100.rules import tuning
from down100.rules.bodies import Prop
from down100.rules.course import Course
from down100.rules.heroes import USUAL_VIGOUR, Hero, Vigour
from down100.rules.observation import Observation
from down100.rules.options import Extras
from down100.rules.platforms import Platform
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.things import Thing
from down100.rules.twists import climate_of
from shared.commands import Command
from shared.mode import Variant, tuning_hash
from shared.plain import Plain
from shared.rules.overlay import Figure
from shared.skill import Planner
from shared.text.i18n import _
from shared.world import Bot, Options, SeatResult, Status


class ShaftVariant(Variant):
    """A variant keeps no state of its own: what it must remember goes in its `state_type`."""

    state_type: type[State] = State
    uses: Sequence[str] = ("extra_lives",)
    """The fields of `Extras` that it reads. The command line refuses a flag for any other."""
    counted: Mapping[str, str] = MappingProxyType({})
    """For the lifetime figures: a label, marked with `N_`, for each type of its own events."""
    can_be_endless = False
    """Whether `Down100World.endless` can play on after a win."""
    spends_lives_at_once = True
    """If not, a hero with an extra life dies all the same, and the variant brings the hero back."""

    def rules_version(self, options: Options) -> str:
        version, twist = super().rules_version(options), options.extras.get("twist")
        if not (isinstance(twist, str) and twist in self.twists):
            return version
        return f"{version}-{tuning_hash(climate_of(twist))}"

    @abstractmethod
    def course(self, state: State) -> Course:
        """What is dealt, and how fast it rises."""

    @abstractmethod
    def judge(self, shaft: Shaft) -> None:
        """The last thing in a tick. It reads `shaft.events`, and may end the game."""

    def set_up(self, options: Options, **own: Any) -> State:
        """The state before the first tick. `own` are the fields that `state_type` adds."""
        state = self.state_type.blank(options, **own)
        state.line_up(self.course(state))
        for hero in state.heroes:
            hero.lives = Extras.of(options).extra_lives
        return state

    def is_still(self, shaft: Shaft) -> bool:
        """Whether nothing moves on this tick. Such a tick is still judged."""
        return False

    def act(self, shaft: Shaft, commands: Sequence[Command]) -> None:
        """Runs before anyone moves. This is where fire does something."""

    def populate(self, shaft: Shaft, platform: Platform, on_route: bool) -> None:
        """A row has been dealt: the moment to add to its own state what lives there."""

    def props(self, shaft: Shaft) -> Sequence[Prop]:
        """The variant's own bodies. They must follow from the state, since a load asks again."""
        return ()

    def meet(self, shaft: Shaft) -> None:
        """Runs after everyone has moved. `shaft.bodies` knows who landed on or touched a prop."""

    def vigour(self, shaft: Shaft, hero: Hero) -> Vigour:
        heal = shaft.course.climate.landing_heal
        return USUAL_VIGOUR if heal == USUAL_VIGOUR.landing_heal else Vigour(landing_heal=heal)

    def take(self, shaft: Shaft, hero: Hero, thing: Thing) -> None:
        """A hero touches a thing that the course has furnished a row with."""

    def has_net(self, shaft: Shaft) -> bool:
        """A fall out of the bottom costs life, and puts the hero back."""
        return False

    def score(self, shaft: Shaft) -> int:
        return shaft.floor

    def reached(self, shaft: Shaft) -> int:
        return 0

    def progress(self, shaft: Shaft) -> float:
        """How far play has got, from 0 at the start to 1 at the goal."""
        return min(1.0, shaft.scroll / ((tuning.GOAL_FLOOR - 1) * shaft.course.floor_height))

    def result(self, shaft: Shaft, seat: int) -> SeatResult:
        status = shaft.status if shaft.heroes[seat].alive else Status.LOST
        return SeatResult(status, self.score(shaft), seat)

    def is_ranked(self, options: Options) -> bool:
        """A run that starts in a later zone sets no record."""
        return not (self.competitive or options.extras.get("zone"))

    def describe_reached(self, reached: int) -> str:
        return _("Floor {floor}").format(floor=reached) if reached else ""

    def observe(self, shaft: Shaft, seen: Observation) -> Observation:
        """Adds what its own HUD and field show to what a bot is given."""
        return seen

    def report(self, shaft: Shaft) -> Plain:
        """Its own fields in the output of `bumpcade sim`."""
        return {}

    def figures(self, shaft: Shaft) -> list[Figure]:
        """What its own rules test, for the X-ray."""
        return []

    def bot(self) -> Bot | None:
        """Its own expert, if the common one cannot play it."""
        return None

    def planner(self) -> Planner | None:
        """The variant's own planner for the bots with a person's limits, if it needs one."""
        return None

    def screens(self) -> Any:
        """The variant's subclass of `VariantScreens`, imported here. None gives the defaults."""
        return None
