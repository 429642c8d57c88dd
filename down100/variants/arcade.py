"""Arcade: the original game. Its rules are frozen, so that every old replay still verifies."""

from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.dealer import BELTS
from down100.rules.kinds import Kind
from down100.rules.options import Extras, Layout
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.variant import ShaftVariant
from down100.variants import figures
from shared.mode import tuning_digest
from shared.rules.rng import Rng
from shared.text.i18n import N_, _
from shared.world import Difficulty, Event, Options, SeatResult, Status

REVISION = 1  # goes up with any change of rule that the figures do not show


class ArcadeCourse(Course):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._difficulty = options.difficulty
        self.floor_height = tuning.FLOOR_HEIGHT[options.difficulty]
        self.is_fair = self.extras.layout is Layout.FAIR
        self.start_in(self.extras.zone)

    def speed_on(self, floor: int) -> float:
        gained = floor // tuning.FLOORS_PER_SPEED_STEP * tuning.SPEED_STEP
        return min(tuning.TOP_SPEED, tuning.SCROLL_SPEED[self._difficulty] + gained)

    def tier_on(self, floor: int) -> int:
        tier = tuning.FIRST_TIER[self._difficulty] + floor // tuning.FLOORS_PER_TIER
        return min(len(tuning.MIX) - 1, tier)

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
        shares = tuning.MIX[self.tier_on(self.floor_of_row(row))]
        return rng.choice([k for k, share in zip(kinds, shares, strict=True) for _ in range(share)])

    def steady_kind(self, rng: Rng, row: int) -> Kind:
        return rng.choice(BELTS) if self.extras.belts else Kind.PLAIN

    def reaction_on(self, row: int) -> int:
        """Past the goal every shaft comes to be too fast for any but hard's."""
        endless = self.floor_of_row(row) > tuning.GOAL_FLOOR
        return tuning.FAIR_REACTION[Difficulty.HARD if endless else self._difficulty]


class Arcade(ShaftVariant):
    id = "arcade"
    title = N_("Arcade")
    pitch = N_("The original: one life bar, and a hundred floors.")

    def rules_version(self, options: Options) -> str:
        names = [*figures.SHAFT, *figures.ARCADE]
        if options.extras.get("extra_lives"):
            names += figures.RESCUE
        if options.extras.get("zone"):
            names.append("FLOORS_PER_ZONE")
        return f"{REVISION}-{tuning_digest(tuning, names)}"

    def is_ranked(self, options: Options) -> bool:
        return not options.extras.get("zone")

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
        """The last one alive has won, however his own run ends."""
        if seat == shaft.state.survivor and shaft.status is not Status.PLAYING:
            return SeatResult(Status.WON, shaft.floor, seat)
        return super().result(shaft, seat)
