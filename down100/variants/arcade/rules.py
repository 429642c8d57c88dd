"""Arcade's tuning, its course, and how it is won."""

from bisect import bisect
from itertools import accumulate
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.dealer import BELTS
from down100.rules.kinds import Kind
from down100.rules.options import Extras, Layout
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.tuning import Figures, Graded
from down100.rules.twists import TWISTS
from down100.rules.variant import ShaftVariant
from shared.rules.rng import Rng
from shared.text.i18n import N_, _
from shared.world import Event, Options, SeatResult, Status


class Tuning(Struct, frozen=True):
    """These are NS-SHAFT's figures, converted from its 25 Hz tick."""

    revision: int = 1  # goes up with any change of rule that the figures do not show
    shaft: Figures = tuning.BASIC_FIGURES
    scroll_speed: Graded[float] = Graded(75.0, 100.0, 125.0)  # px/s
    speed_step: float = 6.25  # px/s
    floors_per_speed_step: int = 20
    # Ours. Only endless play gets here; much past it, no route leaves a person time to react.
    top_speed: float = 175.0  # px/s
    # These bring floor 100 after the original's 357, 253 and 207 s, to within 1%.
    floor_height: Graded[int] = Graded(312, 288, 288)  # px
    # Shares of plain, spikes, belts, spring and flip, for each tier.
    mix: tuple[tuple[int, ...], ...] = (
        (10, 2, 1, 1, 1),
        (7, 2, 1, 1, 1),
        (4, 2, 1, 1, 1),
        (1, 2, 1, 1, 1),
        (0, 2, 1, 0, 0),
    )
    first_tier: Graded[int] = Graded(0, 1, 2)
    floors_per_tier: int = 40


TUNING = Tuning()

_RELEASED = "1-935ef1fa"
# The rules versions that released games store, by whether they have extra lives and a zone.
_RELEASED_WITH = {
    (True, False): "1-d31fac2d",
    (False, True): "1-1d3be88d",
    (True, True): "1-6d52f552",
}


class ArcadeCourse(Course):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._difficulty = options.difficulty
        self.floor_height = TUNING.floor_height.on(options.difficulty)
        self.is_fair = self.extras.layout is Layout.FAIR
        self.start_in(self.extras.zone)

    def speed_on(self, floor: int) -> float:
        gained = floor // TUNING.floors_per_speed_step * TUNING.speed_step
        usual = min(TUNING.top_speed, TUNING.scroll_speed.on(self._difficulty) + gained)
        return usual * self.climate.pace

    def tier_on(self, floor: int) -> int:
        tier = TUNING.first_tier.on(self._difficulty) + floor // TUNING.floors_per_tier
        return min(len(TUNING.mix) - 1, tier)

    def draw_kind(self, rng: Rng, row: int) -> Kind:
        extras = self.extras
        belt = rng.choice(BELTS)
        kinds = (
            Kind.PLAIN,
            Kind.SPIKES,
            belt if extras.belts else Kind.PLAIN,
            Kind.SPRING if extras.springs else Kind.PLAIN,
            Kind.FLIP if extras.flips else Kind.PLAIN,
        )
        shares = TUNING.mix[self.tier_on(self.floor_of_row(row))]
        return kinds[bisect(list(accumulate(shares)), rng.below(sum(shares)))]

    def steady_kind(self, rng: Rng, row: int) -> Kind:
        return rng.choice(BELTS) if self.extras.belts else Kind.PLAIN

    def reaction_on(self, row: int) -> int:
        """Past the goal, every shaft gets too fast to leave more time than hard does."""
        endless = self.floor_of_row(row) > tuning.GOAL_FLOOR
        return tuning.FAIR_REACTION.hard if endless else super().reaction_on(row)


class Arcade(ShaftVariant):
    id = "arcade"
    title = N_("Arcade")
    pitch = N_("The original: one life bar, and a hundred floors.")
    code_digit = 0
    is_daily = True
    tuning = TUNING
    released_as = MappingProxyType({"db242734": _RELEASED})
    uses = ("layout", "belts", "springs", "flips", "zone", "extra_lives")
    twists = TWISTS
    can_be_endless = True

    def rules_version(self, options: Options) -> str:
        version = super().rules_version(options)
        aids = bool(options.extras.get("extra_lives")), bool(options.extras.get("zone"))
        return _RELEASED_WITH.get(aids, version) if version == _RELEASED else version

    def rule_marks(self, options: Options) -> tuple[str, ...]:
        extras = Extras.of(options)
        marks = {
            N_("classic shaft"): extras.layout is Layout.CLASSIC,
            N_("no belts"): not extras.belts,
            N_("no springs"): not extras.springs,
            N_("no flip floors"): not extras.flips,
        }
        return tuple(mark for mark, applies in marks.items() if applies)

    def describe_score(self, score: int) -> str:
        return _("Floor {floor}").format(floor=score)

    def course(self, state: State) -> Course:
        return ArcadeCourse(state.options)

    def judge(self, shaft: Shaft) -> None:
        state, living = shaft.state, shaft.living
        if len(living) == 1 < len(shaft.heroes) and state.survivor is None:
            state.survivor = living[0].seat
            shaft.tell("last_alive", living[0])
        if not living:
            shaft.status = Status.LOST
        elif shaft.floor >= tuning.GOAL_FLOOR and not state.endless:
            shaft.status = Status.WON
            shaft.events.append(Event("win", amount=shaft.floor))

    def result(self, shaft: Shaft, seat: int) -> SeatResult:
        """The last hero alive has won, however that hero's own run ends."""
        if seat == shaft.state.survivor and shaft.status is not Status.PLAYING:
            return SeatResult(Status.WON, shaft.floor, seat)
        return super().result(shaft, seat)

    def screens(self) -> Any:
        from down100.variants.arcade.screens import ArcadeScreens

        return ArcadeScreens
