"""Players against each other: free for all, or two teams with a base each."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, cast

from msgspec.structs import replace

from shared.commands import Direction
from shared.mode import Award
from shared.plain import Plain, to_plain
from shared.text.i18n import N_, _
from shared.world import MAX_SEATS, TICK_RATE, Event, SeatResult, Status, World
from tanks.rules import terrain as ground
from tanks.rules import wall
from tanks.rules.battle import Battle
from tanks.rules.deployment import player_spots, spots_of
from tanks.rules.sight import Sight
from tanks.rules.state import Base, Prize, Spot, Tank
from tanks.rules.terrain import Terrain
from tanks.rules.variant import TankVariant
from tanks.rules.world import TankWorld
from tanks.stages import Stage
from tanks.stages.campaign import shipped_stage
from tanks.stages.stage import ARENA
from tanks.twists import TWISTS
from tanks.variants.versus import pressure, referee
from tanks.variants.versus.state import TERMS, Feat, Match, VersusState, state_of

COUNTDOWN = 5  # seconds
_POINTS_A_STEP = 2  # of a head start in the Cup
AWARDS: Mapping[str, Award] = MappingProxyType(
    {
        Feat.HIT: Award(N_("Crash test dummy"), N_("Hits taken: {count}")),
        Feat.PRIZE: Award(N_("Sticky fingers"), N_("Power-ups snatched: {count}")),
        Feat.CAMPED: Award(N_("Sitting duck"), N_("Times shelled for standing still: {count}")),
        Feat.CROWN: Award(N_("Kingslayer"), N_("Crowns shot off: {count}")),
        Feat.REVENGE: Award(N_("Long memory"), N_("Scores settled: {count}")),
        Feat.STEAL: Award(N_("Vulture"), N_("Kills stolen: {count}")),
        Feat.BEYOND: Award(N_("Last word"), N_("Kills from beyond the grave: {count}")),
        Feat.BRICK: Award(N_("Demolition crew"), N_("Innocent walls shot: {count}")),
    }
)


class Versus(TankVariant):
    id = "versus"
    title = N_("Versus")
    pitch = N_("Shoot your friends and grab power-ups, for points.")
    players = range(2, MAX_SEATS + 1)
    competitive = True
    stages = 8
    code_digit = 3
    tuning = TERMS
    twists = TWISTS
    awards = AWARDS
    state_type = VersusState
    own_extras = ("teams", "kills")

    def view(self) -> Any:
        from tanks.variants.versus.view import VersusView

        return VersusView

    def suits(self, stage: Stage) -> bool:
        return stage.goal == ARENA

    def shipped_stage(self, number: int) -> Stage:
        return shipped_stage("versus", number)

    def set_up(self, battle: Battle) -> None:
        """The seed deals out the corners and the bases, so that no seat has the better one."""
        state, stage, teams = state_of(battle), battle.stage, battle.extras.teams
        terrain, seats = battle.arena.terrain, len(state.players)
        spots, homes = player_spots(stage, terrain, MAX_SEATS), list(terrain.bases)
        if state.rng.one_in(2):
            spots, homes = [spots[seat ^ 1] for seat in range(MAX_SEATS)], homes[::-1]
        if state.rng.one_in(2):
            spots = spots[2:] + spots[:2]
        if not (teams and len(homes) == 2):
            under = [cell for home in homes for cell in terrain.under(*home)]
            rows, homes = terrain.changed(dict.fromkeys(under, ground.STEEL)).rows(), []
            battle.arena.terrain = Terrain.from_rows(rows, ())
        else:
            battle.arena.terrain = Terrain.from_rows(terrain.rows(), homes)
        if not teams and seats == 3:
            spots = state.rng.shuffled(spots)  # or one seat would have no opposite
        state.player_spots, state.enemy_spots = spots, []
        state.bases = [Base(x, y, team, TERMS.base_hits) for team, (x, y) in enumerate(homes)]
        state.prize_spots = spots_of(stage, stage.prize_points)
        for seat, player in enumerate(state.players):
            player.lives, player.team = 1, seat % 2 if teams else seat
        target = 0 if homes else battle.extras.kills
        ends = max(TERMS.least_time, TERMS.ticks_a_point * battle.extras.kills)
        points = [*battle.extras.head_start, *[0] * seats][:seats]
        state.match = Match(target, ends, points, [0] * seats, prize_at=TERMS.first_prize)
        if homes:
            wall.fortify(battle, TERMS.steel_ticks)

    def in_turn(self, battle: Battle, seats: list[int]) -> list[int]:
        """Shuffles the seats, so that ties broken by a tank's age favour no seat."""
        state = battle.state
        return state.rng.shuffled(sorted(seats, key=state.player_spots.__getitem__))

    def fit_out(self, battle: Battle, tank: Tank, seat: int) -> None:
        """Every tank starts facing the middle."""
        player = state_of(battle).players[seat]
        player.camp, player.camped, tank.plates = (tank.x, tank.y), 0, TERMS.plates
        if tank.y > battle.arena.terrain.height // 2:
            tank.facing = Direction.DOWN

    def respawn_spot(self, battle: Battle, seat: int) -> Spot:
        """The point farthest from any foe; with a base to guard, of the two beside it."""
        state, team = battle.state, battle.state.players[seat].team
        spots = state.player_spots[team::2] if state.bases else state.player_spots
        others = [tank for tank in battle.arena.tanks.values() if tank.hits and tank.team != team]

        def safety(spot: Spot) -> int:
            return min((abs(t.x - spot[0]) + abs(t.y - spot[1]) for t in others), default=0)

        return max(state.rng.shuffled(sorted(spots)), key=safety)

    def after_prize(self, battle: Battle, prize: Prize, tank: Tank) -> None:
        pressure.use_prize(battle, prize, tank)

    def guards_base(self, battle: Battle) -> bool:
        return state_of(battle).match.sudden_death

    def spawn(self, battle: Battle) -> None:
        if state_of(battle).match.sudden_death:
            pressure.rain_shells(battle)
            return
        pressure.shell_campers(battle)
        if not battle.rules.prize_ticks:
            pressure.bring_prizes(battle)

    def judge(self, battle: Battle) -> None:
        state = state_of(battle)
        seconds, part = divmod(state.match.ends - state.tick, TICK_RATE)
        if not part and 0 < seconds <= COUNTDOWN:
            battle.events.append(Event("countdown", amount=seconds))
        if any(event.type == "base_hit" for event in battle.events):
            wall.fortify(battle, TERMS.steel_ticks)
        if battle.events or state.tick >= state.match.ends:
            referee.keep_score(battle)
            referee.decide(battle)

    def cup_round(self, number: int) -> Plain:
        return {"stage": number % self.stages + 1, "kills": TERMS.cup_target}

    def head_start(self, steps: Sequence[int]) -> Plain:
        return {"head_start": [_POINTS_A_STEP * each for each in steps]}

    def describe_head_start(self, steps: int) -> str:
        return _("Head start: {count} points").format(count=_POINTS_A_STEP * steps)

    def places(self, world: World) -> list[int]:
        """Ranks the winner first, then by points, then by who was hit less."""
        state = state_of(cast(TankWorld, world).battle)
        table, teams = referee.standings(state), [player.team for player in state.players]
        merits = [(t == state.match.winner, table[t], -referee.hits_taken(state, t)) for t in teams]
        return [sum(other > merit for other in merits) for merit in merits]

    def feats(self, world: World, seat: int) -> Mapping[str, int]:
        feats = state_of(cast(TankWorld, world).battle).players[seat].feats
        return {feat.value: count for feat, count in feats.items()}

    def progress(self, battle: Battle) -> tuple[int, int]:
        """The leader's points; with bases, the hits that the weaker has taken."""
        state = state_of(battle)
        if state.bases:
            return TERMS.base_hits - min(base.hits for base in state.bases), TERMS.base_hits
        return max(
            points for _hits, points in referee.standings(state).values()
        ), state.match.target

    def score(self, battle: Battle) -> int:
        return max(result.score for result in self.seat_results(battle))

    def seat_results(self, battle: Battle) -> list[SeatResult]:
        match, results = state_of(battle).match, []
        for player, frags in zip(battle.state.players, match.frags, strict=True):
            ending = Status.WON if player.team == match.winner else Status.LOST
            status = Status.PLAYING if match.winner is None else ending
            results.append(SeatResult(status, frags, player.team))
        return results

    def describe_reached(self, reached: int) -> str:
        return _("Arena {number}").format(number=reached)

    def describe_score(self, score: int) -> str:
        return _("Points: {count}").format(count=score)

    def observe(self, battle: Battle, seat: int) -> Sight:
        sight, match = super().observe(battle, seat), state_of(battle).match
        players = zip(sight.players, match.frags, strict=True)
        return replace(
            sight,
            players=[replace(seen, score=frags) for seen, frags in players],
            next_powerup=match.next_prize,
            time_left=max(0, match.ends - sight.tick),
        )

    def report(self, battle: Battle) -> Plain:
        return super().report(battle) | {"match": to_plain(state_of(battle).match)}

    def pads(self, battle: Battle) -> list[Spot]:
        state = state_of(battle)
        coming = state.match.next_prize
        return state.prize_spots + ([(coming.x, coming.y)] if coming else [])

    def problems(self, battle: Battle) -> Iterator[str]:
        state, match = state_of(battle), state_of(battle).match
        if state.roster or state.bases is None:
            yield "the state is of another way to play"
        elif not len(match.frags) == len(match.deaths) == len(state.players):
            yield "the scoreboard does not match the seats"
        elif len(state.player_spots) < MAX_SEATS:
            yield "the arena lacks a spawn point"
        elif not set(state.contenders) <= {player.team for player in state.players}:
            yield "a team that is not playing is in the sudden death"
