"""Versus: rounds in a shaft that keeps speeding up. The last one alive takes each."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.match import READY_TICKS, SCORE_TICKS, Match, Phase
from down100.rules.shaft import Shaft
from down100.rules.shove import run_shoves
from down100.rules.state import State
from down100.rules.variant import ShaftVariant
from down100.variants import figures
from down100.variants.zones import GROTTO, STRETCHES, WEIGHTS, Stretch, ZoneCourse
from shared.commands import Command
from shared.mode import tuning_digest
from shared.plain import Plain, digest, to_plain
from shared.rules.rng import Rng
from shared.text.i18n import N_, _
from shared.world import MAX_SEATS, TICK_RATE, Difficulty, Event, Options, SeatResult, Status

REVISION = 1  # goes up with any change of rule that the figures do not show

FIRST_SPEED = {Difficulty.EASY: 45.0, Difficulty.NORMAL: 55.0, Difficulty.HARD: 70.0}  # px/s


@dataclass(frozen=True)
class Rules:
    floor_height: int = 4 * tuning.ROW_GAP  # px
    speed_step: float = 6.0  # px/s more on each floor, so it gains faster and faster
    top_speed: float = 480.0  # px/s, which nobody survives
    fair_until: float = 140.0  # px/s: the route keeps up with no more than this
    net_ticks: int = 20 * TICK_RATE  # from the start of a round, in which nobody can be put out


RULES = Rules()

_PLACES_STREAM = 1 << 41


class RoundCourse(ZoneCourse):
    """Each round is in the next zone, with all that it offers."""

    floor_height = RULES.floor_height

    def __init__(self, options: Options, match: Match) -> None:
        super().__init__(options)
        self.start_row = match.start_row
        self.origin = self.first_scroll
        self._zone = (match.round - 1) % len(STRETCHES)

    def speed_on(self, floor: int) -> float:
        gained = max(0, floor - 1) * RULES.speed_step
        return min(RULES.top_speed, FIRST_SPEED[self.options.difficulty] + gained)

    def route_speed_on(self, floor: int) -> float:
        return min(RULES.fair_until, self.speed_on(floor))

    def reaction_on(self, row: int) -> int:
        return tuning.FAIR_REACTION[Difficulty.HARD]

    def zone_on(self, floor: int) -> int:
        return self._zone

    def stretch_of(self, row: int) -> Stretch:
        return STRETCHES[self._zone][-1]

    def darkness_at(self, scroll: float) -> float:
        return float(self._zone == GROTTO)


class Versus(ShaftVariant):
    id = "versus"
    title = N_("Versus")
    pitch = N_("Shove your friends, and be the last one standing.")
    players = range(2, MAX_SEATS + 1)
    competitive = True

    def rules_version(self, options: Options) -> str:
        names = (*figures.SHAFT, *figures.RESCUE, *figures.ZONES, *figures.SHOVE)
        own = repr(
            (
                RULES,
                FIRST_SPEED,
                WEIGHTS,
                [zone[-1] for zone in STRETCHES],
                READY_TICKS,
                SCORE_TICKS,
            )
        )
        return f"versus-{REVISION}-{digest([tuning_digest(tuning, names), own])[:8]}"

    def describe_score(self, score: int) -> str:
        return _("Rounds won: {count}").format(count=score)

    def course(self, state: State) -> Course:
        return RoundCourse(state.options, _match(state))

    def set_up(self, state: State) -> None:
        state.match = Match((0,) * state.options.players)
        self._line_up(state)

    def can_continue(self, state: State) -> bool:
        return state.match is not None and state.match.start_row >= tuning.START_ROW

    def is_still(self, shaft: Shaft) -> bool:
        return _match(shaft.state).phase is not Phase.PLAY

    def act(self, shaft: Shaft, commands: Sequence[Command]) -> None:
        run_shoves(shaft, commands)

    def has_net(self, shaft: Shaft) -> bool:
        match = _match(shaft.state)
        return match.phase is not Phase.SCORE and match.clock < RULES.net_ticks

    def least_life(self, shaft: Shaft) -> int:
        return int(self.has_net(shaft))

    def judge(self, shaft: Shaft) -> None:
        match = _match(shaft.state)
        shaft.state.match = match = replace(match, clock=match.clock + 1)
        if shaft.tick == 1:
            shaft.events.append(Event("round", amount=match.round))
        if match.phase is Phase.PLAY and len(shaft.living) <= 1:
            _end_round(shaft, match)
        elif match.phase is Phase.READY and match.clock >= READY_TICKS:
            shaft.state.match = replace(match, phase=Phase.PLAY, clock=0)
            shaft.events.append(Event("go"))
        elif match.phase is Phase.SCORE and match.clock >= SCORE_TICKS:
            self._next_round(shaft, match)

    def score(self, shaft: Shaft) -> int:
        return max(_match(shaft.state).wins)

    def reached(self, shaft: Shaft) -> int:
        return _match(shaft.state).round

    def progress(self, shaft: Shaft) -> float:
        return self.score(shaft) / shaft.course.extras.rounds

    def result(self, shaft: Shaft, seat: int) -> SeatResult:
        match = _match(shaft.state)
        beaten = shaft.status is not Status.PLAYING and seat != match.taker
        return SeatResult(Status.LOST if beaten else shaft.status, match.wins[seat], seat)

    def report(self, shaft: Shaft) -> Plain:
        return {"zone": shaft.zone, "match": to_plain(_match(shaft.state))}

    def _next_round(self, shaft: Shaft, match: Match) -> None:
        state = shaft.current_state()
        number = match.round + (match.taker is not None)
        state.match = Match(match.wins, number, start_row=state.deck.next_row + tuning.START_ROW)
        self._line_up(state)
        shaft.adopt(state, self.course(state))
        shaft.events.append(Event("round", amount=number))

    def _line_up(self, state: State) -> None:
        """Everyone moves one place along each round, from places that the seed chose."""
        players = state.options.players
        rng = Rng.seeded(state.options.seed, _PLACES_STREAM)
        first = sorted(range(players), key=lambda _seat: rng.next())
        places = [(place + _match(state).round) % players for place in first]
        state.line_up(self.course(state), places)


def _match(state: State) -> Match:
    assert state.match is not None
    return state.match


def _end_round(shaft: Shaft, match: Match) -> None:
    taker = shaft.living[0].seat if shaft.living else None
    wins = tuple(count + (seat == taker) for seat, count in enumerate(match.wins))
    shaft.state.match = replace(match, wins=wins, phase=Phase.SCORE, clock=0, taker=taker)
    shaft.events.append(Event("round_over", seat=taker))
    if taker is not None and wins[taker] >= shaft.course.extras.rounds:
        shaft.status = Status.WON
        shaft.events.append(Event("win", seat=taker, amount=wins[taker]))
