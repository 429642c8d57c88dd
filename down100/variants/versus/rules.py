"""Versus's course, its rounds, and how a match is won."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, cast

from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.bodies import Prop
from down100.rules.course import Course
from down100.rules.heroes import Cause, Hero, Vigour
from down100.rules.observation import Observation
from down100.rules.options import ZONES, Extras
from down100.rules.platforms import FIRST_ID, Platform
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.rules.things import Thing, ThingKind
from down100.rules.twists import TWISTS
from down100.rules.variant import ShaftVariant
from down100.rules.zones import GROTTO, Stretch, ZoneCourse
from down100.variants.versus import feats, ghosts, items, shove
from down100.variants.versus.bot import VersusBot, VersusPlanner
from down100.variants.versus.state import (
    TUNING,
    Blow,
    Brawl,
    Kit,
    Match,
    Phase,
    VersusState,
    by_place,
    kit_of,
    state_of,
)
from shared.commands import Command
from shared.plain import Plain, to_plain
from shared.rules.overlay import BoxFigure, Figure, Role
from shared.rules.rng import Rng
from shared.skill import Planner
from shared.text.i18n import N_, _
from shared.world import MAX_SEATS, Bot, Event, Options, SeatResult, Status, World

_PLACES_STREAM = 1 << 41
# A bubble's armour. A fall out of the shaft kills whatever the armour.
_BUBBLE = dict.fromkeys([*Cause, *Blow], tuning.MAX_LIFE)


class RoundCourse(ZoneCourse):
    """Each round is in the next zone, with all that it offers."""

    floor_height, zones = TUNING.floor_height, TUNING.zones

    def __init__(self, options: Options, match: Match) -> None:
        super().__init__(options)
        self.start_row = match.start_row
        self.origin = self.first_scroll
        self._zone = (self.extras.zone + match.round - 1) % len(self.zones.stretches)

    def speed_on(self, floor: int) -> float:
        gained = max(0, floor - 1) * TUNING.speed_step
        gained += max(0, floor - TUNING.rush_floor) * TUNING.rush_step
        first = TUNING.first_speed.on(self.options.difficulty) * self.climate.pace
        return min(TUNING.top_speed, first + gained)

    def route_speed_on(self, floor: int) -> float:
        return min(TUNING.fair_until, self.speed_on(floor))

    def reaction_on(self, row: int) -> int:
        return tuning.FAIR_REACTION.hard

    def zone_on(self, floor: int) -> int:
        return self._zone

    def stretch_of(self, row: int) -> Stretch:
        return self.zones.stretches[self._zone][-1]

    def furnish(self, row: Platform, on_route: bool, rows: Mapping[int, Platform]) -> list[Thing]:
        crate = items.crate_on(self.options.seed, row, on_route) if row.row > self.start_row else []
        return super().furnish(row, on_route, rows) + crate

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
    state_type = VersusState
    counted = MappingProxyType({"shove": N_("Shoves")})
    uses = ("rounds", "zone")
    cup_openers = GROTTO  # the zones above it have no darkness, ice or heat
    twists = TWISTS
    awards = feats.AWARDS
    spends_lives_at_once = False

    def describe_score(self, score: int) -> str:
        return _("Rounds won: {count}").format(count=score)

    def describe_reached(self, reached: int) -> str:
        return _("Round {number}").format(number=reached)

    def course(self, state: State) -> Course:
        return RoundCourse(state.options, cast(VersusState, state).match)

    def set_up(self, options: Options, **own: Any) -> State:
        seats = options.players
        state = VersusState.blank(options, match=Match((0,) * seats), feats=({},) * seats)
        self._line_up(state)
        return state

    def is_still(self, shaft: Shaft) -> bool:
        return state_of(shaft).match.phase is not Phase.PLAY

    def act(self, shaft: Shaft, commands: Sequence[Command]) -> None:
        for hero in by_place(shaft.heroes):
            kit, command = kit_of(shaft, hero), commands[hero.seat]
            pressed, kit.firing = command.fire and not kit.firing, command.fire
            if hero.alive:
                if pressed:
                    items.use_item(shaft, hero)
                shove.wind_up(shaft, hero, command.fire)
            else:
                ghosts.haunt(shaft, hero, command)
        if any(map(shove.is_striking, shaft.living)):
            shaft.bodies.place_props(self.props(shaft))

    def props(self, shaft: Shaft) -> Sequence[Prop]:
        return shove.fists(shaft) + ghosts.drop_bodies(shaft) + items.crate_bodies(shaft)

    def meet(self, shaft: Shaft) -> None:
        shove.land_shoves(shaft)
        items.open_crates(shaft)
        ghosts.run_drops(shaft)
        items.run_timers(shaft)

    def vigour(self, shaft: Shaft, hero: Hero) -> Vigour:
        usual = super().vigour(shaft, hero)
        return usual._replace(armour=_BUBBLE) if kit_of(shaft, hero).bubble else usual

    def judge(self, shaft: Shaft) -> None:
        match = state_of(shaft).match
        state_of(shaft).match = match = replace(match, clock=match.clock + 1)
        if shaft.tick == 1:
            shaft.events.append(Event("round", amount=match.round))
        if match.phase is Phase.PLAY:
            _judge_play(shaft, match)
        elif match.phase is Phase.READY and match.clock >= TUNING.ready_ticks:
            state_of(shaft).match = replace(match, phase=Phase.PLAY, clock=0)
            shaft.events.append(Event("go"))
        elif match.phase is Phase.SCORE and match.clock >= TUNING.score_ticks:
            self._next_round(shaft, match)

    def cup_round(self, number: int) -> Plain:
        zone = number % len(ZONES)
        return {"rounds": 1, "zone": zone} if zone else {"rounds": 1}

    def head_start(self, steps: Sequence[int]) -> Plain:
        return {"head_start": list(steps)}

    def describe_head_start(self, steps: int) -> str:
        return _("Head start: {count} lives in all").format(count=1 + TUNING.spare_lives + steps)

    def places(self, world: World) -> list[int]:
        """Ranks by rounds won, then by who lasted longer in the last round or has more lives."""
        state = state_of(cast(Shaft, world))
        merits = [
            (wins, hero.lives + hero.alive, 0 if _is_in_the_round(hero) else kit.out_at)
            for wins, hero, kit in zip(state.match.wins, state.heroes, state.kits, strict=True)
        ]
        return [sum(other > merit for other in merits) for merit in merits]

    def feats(self, world: World, seat: int) -> Mapping[str, int]:
        return dict(state_of(cast(Shaft, world)).feats[seat])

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
        state, seed = state_of(shaft), shaft.options.seed
        rows = [thing.over for thing in seen.things if thing.kind is ThingKind.CRATE]
        crates = {id: items.item_in(seed, id - FIRST_ID) for id in rows}
        kits = list(map(replace, state.kits))
        return replace(seen, match=state.match, brawl=Brawl(kits[seen.seat], kits, crates))

    def report(self, shaft: Shaft) -> Plain:
        state = state_of(shaft)
        kits = [
            to_plain(kit) | {"lives": h.lives}
            for h, kit in zip(state.heroes, state.kits, strict=True)
        ]
        return {"zone": shaft.zone, "match": to_plain(state.match), "kits": kits}

    def figures(self, shaft: Shaft) -> list[Figure]:
        return [
            BoxFigure(shove.fist_of(hero, kit_of(shaft, hero)), Role.PROPOSED)
            for hero in shaft.living
            if shove.is_winding_up(hero)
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
        state.kits = [Kit(bubble=TUNING.start_bubble) for _seat in places]
        given = dict(enumerate(Extras.of(state.options).head_start))
        for hero in state.heroes:
            hero.lives = TUNING.spare_lives + given.get(hero.seat, 0)


def _is_in_the_round(hero: Hero) -> bool:
    return hero.alive or hero.lives > 0


def _judge_play(shaft: Shaft, match: Match) -> None:
    fallen = []
    for event in tuple(shaft.events):
        feats.note(shaft, event)
        if event.type == "die":
            fallen.append(shaft.heroes[event.seat or 0])
            ghosts.become_ghost(shaft, fallen[-1])
    for hero in shaft.heroes:
        if not hero.alive and ghosts.is_due_back(shaft, hero):
            ghosts.bring_back(shaft, hero)
    left = [hero for hero in shaft.heroes if _is_in_the_round(hero)]
    if len(left) > 1:
        return
    if left and not left[0].alive:
        ghosts.bring_back(shaft, left[0])
    if left and (beaten := [hero for hero in by_place(fallen) if not hero.alive]):
        shaft.events.append(Event("decider", beaten[0].x, max(0, beaten[0].y), beaten[0].seat))
    _end_round(shaft, match, left[0].seat if left else None)


def _end_round(shaft: Shaft, match: Match, taker: int | None) -> None:
    wins = tuple(count + (seat == taker) for seat, count in enumerate(match.wins))
    state_of(shaft).match = replace(match, wins=wins, phase=Phase.SCORE, clock=0, taker=taker)
    shaft.events.append(Event("round_over", seat=taker))
    if taker is not None and wins[taker] >= shaft.course.extras.rounds:
        shaft.status = Status.WON
        shaft.events.append(Event("win", seat=taker, amount=wins[taker]))
