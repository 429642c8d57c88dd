"""Versus's course, its rounds, and how a match is won."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any, cast

from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.observation import Observation
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.twists import TWISTS
from down100.rules.variant import ShaftVariant
from down100.rules.zones import GROTTO, Stretch, ZoneCourse
from down100.variants.versus.bot import VersusBot, VersusPlanner
from down100.variants.versus.shove import is_winding_up, reach_of, run_shoves
from down100.variants.versus.state import TUNING, Match, Phase, VersusState, state_of
from shared.commands import Command
from shared.plain import Plain, to_plain
from shared.rules.overlay import BoxFigure, Figure, Role
from shared.rules.rng import Rng
from shared.skill import Planner
from shared.text.i18n import N_, _
from shared.world import MAX_SEATS, Bot, Event, Options, SeatResult, Status

_PLACES_STREAM = 1 << 41


class RoundCourse(ZoneCourse):
    """Each round is in the next zone, with all that it offers."""

    floor_height, zones = TUNING.floor_height, TUNING.zones

    def __init__(self, options: Options, match: Match) -> None:
        super().__init__(options)
        self.start_row = match.start_row
        self.origin = self.first_scroll
        self._zone = (match.round - 1) % len(self.zones.stretches)

    def speed_on(self, floor: int) -> float:
        gained = max(0, floor - 1) * TUNING.speed_step
        return min(TUNING.top_speed, TUNING.first_speed.on(self.options.difficulty) + gained)

    def route_speed_on(self, floor: int) -> float:
        return min(TUNING.fair_until, self.speed_on(floor))

    def reaction_on(self, row: int) -> int:
        return tuning.FAIR_REACTION.hard

    def zone_on(self, floor: int) -> int:
        return self._zone

    def stretch_of(self, row: int) -> Stretch:
        return self.zones.stretches[self._zone][-1]

    def darkness_at(self, scroll: float) -> float:
        return float(self._zone == GROTTO)


class Versus(ShaftVariant):
    id = "versus"
    title = N_("Versus")
    pitch = N_("Shove your friends, and be the last one standing.")
    players = range(2, MAX_SEATS + 1)
    competitive = True
    code_digit = 2
    tuning = TUNING
    released_as = MappingProxyType({"e0d07c75": "versus-1-78e9773e"})
    state_type = VersusState
    uses = ("rounds",)
    twists = TWISTS

    def describe_score(self, score: int) -> str:
        return _("Rounds won: {count}").format(count=score)

    def describe_reached(self, reached: int) -> str:
        return _("Round {number}").format(number=reached)

    def course(self, state: State) -> Course:
        return RoundCourse(state.options, cast(VersusState, state).match)

    def set_up(self, options: Options, **own: Any) -> State:
        state = VersusState.blank(options, match=Match((0,) * options.players))
        self._line_up(state)
        return state

    def is_still(self, shaft: Shaft) -> bool:
        return state_of(shaft).match.phase is not Phase.PLAY

    def act(self, shaft: Shaft, commands: Sequence[Command]) -> None:
        run_shoves(shaft, commands)

    def has_net(self, shaft: Shaft) -> bool:
        match = state_of(shaft).match
        return match.phase is not Phase.SCORE and match.clock < TUNING.net_ticks

    def least_life(self, shaft: Shaft) -> int:
        return int(self.has_net(shaft))

    def judge(self, shaft: Shaft) -> None:
        match = state_of(shaft).match
        state_of(shaft).match = match = replace(match, clock=match.clock + 1)
        if shaft.tick == 1:
            shaft.events.append(Event("round", amount=match.round))
        if match.phase is Phase.PLAY and len(shaft.living) <= 1:
            _end_round(shaft, match)
        elif match.phase is Phase.READY and match.clock >= TUNING.ready_ticks:
            state_of(shaft).match = replace(match, phase=Phase.PLAY, clock=0)
            shaft.events.append(Event("go"))
        elif match.phase is Phase.SCORE and match.clock >= TUNING.score_ticks:
            self._next_round(shaft, match)

    def score(self, shaft: Shaft) -> int:
        return max(state_of(shaft).match.wins)

    def reached(self, shaft: Shaft) -> int:
        return state_of(shaft).match.round

    def progress(self, shaft: Shaft) -> float:
        return self.score(shaft) / shaft.course.extras.rounds

    def result(self, shaft: Shaft, seat: int) -> SeatResult:
        match = state_of(shaft).match
        beaten = shaft.status is not Status.PLAYING and seat != match.taker
        return SeatResult(Status.LOST if beaten else shaft.status, match.wins[seat], seat)

    def observe(self, shaft: Shaft, seen: Observation) -> Observation:
        return replace(seen, match=state_of(shaft).match)

    def report(self, shaft: Shaft) -> Plain:
        return {"zone": shaft.zone, "match": to_plain(state_of(shaft).match)}

    def figures(self, shaft: Shaft) -> list[Figure]:
        return [
            BoxFigure(reach_of(hero), Role.PROPOSED, filled=not is_winding_up(hero))
            for hero in shaft.living
            if 0 < hero.shove <= TUNING.shove_wind_up
        ]

    def bot(self) -> Bot:
        return VersusBot()

    def planner(self) -> Planner:
        return VersusPlanner()

    def screens(self) -> Any:
        from down100.variants.versus.screens import VersusScreens

        return VersusScreens

    def _next_round(self, shaft: Shaft, match: Match) -> None:
        state = cast(VersusState, shaft.current_state())
        number = match.round + (match.taker is not None)
        state.match = Match(match.wins, number, start_row=state.deck.next_row + tuning.START_ROW)
        self._line_up(state)
        shaft.adopt(state, self.course(state))
        shaft.events.append(Event("round", amount=number))

    def _line_up(self, state: VersusState) -> None:
        """Everyone moves one place along each round, from places that the seed chose."""
        players = state.options.players
        rng = Rng.seeded(state.options.seed, _PLACES_STREAM)
        first = sorted(range(players), key=lambda _seat: rng.next())
        places = [(place + state.match.round) % players for place in first]
        state.line_up(self.course(state), places)


def _end_round(shaft: Shaft, match: Match) -> None:
    taker = shaft.living[0].seat if shaft.living else None
    wins = tuple(count + (seat == taker) for seat, count in enumerate(match.wins))
    state_of(shaft).match = replace(match, wins=wins, phase=Phase.SCORE, clock=0, taker=taker)
    shaft.events.append(Event("round_over", seat=taker))
    if taker is not None and wins[taker] >= shaft.course.extras.rounds:
        shaft.status = Status.WON
        shaft.events.append(Event("win", seat=taker, amount=wins[taker]))
