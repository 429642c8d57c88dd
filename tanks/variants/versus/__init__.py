"""Players against each other: free for all, or two teams with a base each."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any

from shared.commands import Direction
from shared.plain import Plain, to_plain
from shared.text.i18n import N_, _
from shared.world import MAX_SEATS, Event, SeatResult, Status
from tanks.rules import hazards, powerups, wall
from tanks.rules import terrain as ground
from tanks.rules.battle import Battle
from tanks.rules.deployment import player_spots, spots_of
from tanks.rules.sight import Sight
from tanks.rules.state import Base, PowerUp, Spot, Tank
from tanks.rules.terrain import Terrain
from tanks.rules.variant import TankVariant
from tanks.stages import Stage
from tanks.stages.campaign import shipped_stage
from tanks.stages.stage import ARENA
from tanks.variants.versus.state import TERMS, Match, VersusState, state_of


class Versus(TankVariant):
    id = "versus"
    title = N_("Versus")
    pitch = N_("Fight your friends, alone or in teams.")
    players = range(2, MAX_SEATS + 1)
    competitive = True
    stages = 8
    code_digit = 3
    tuning = TERMS
    released_as = MappingProxyType(
        {
            "f6038f19": "1-b84e80db-2dd32b28",
            "6fb5c8a0": "1-b84e80db-84dfb7d1",
            "24defc8f": "1-b84e80db-de852d17",
            "2d86a6b3": "1-b84e80db-30969d1a",
            "2d271cb8": "1-b84e80db-3899502f",
            "1836e7e1": "1-b84e80db-cebc5531",
            "7e6e5031": "1-b84e80db-f7e90e56",
            "2e4f0e85": "1-b84e80db-be52c928",
        }
    )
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
            spots.sort(key=lambda _spot: state.rng.next())  # or one seat would have no opposite
        state.player_spots, state.enemy_spots = spots, []
        state.bases = [Base(x, y, team, TERMS.base_hits) for team, (x, y) in enumerate(homes)]
        state.prize_spots = spots_of(stage, stage.prize_points)
        for seat, player in enumerate(state.players):
            player.lives, player.team = 1, seat % 2 if teams else seat
        target = 0 if homes else battle.extras.kills
        state.match = Match(target, TERMS.time_limit, [0] * seats, [0] * seats)
        state.match.prize_at = TERMS.prize_pause
        if homes:
            wall.fortify(battle, TERMS.steel_ticks)

    def fit_out(self, battle: Battle, tank: Tank, seat: int) -> None:
        """Every tank starts facing the middle."""
        if tank.y > battle.arena.terrain.height // 2:
            tank.facing = Direction.DOWN

    def respawn_spot(self, battle: Battle, seat: int) -> Spot:
        """The point farthest from any foe; with a base to guard, of the two beside it."""
        state, team = battle.state, battle.state.players[seat].team
        spots = state.player_spots[team::2] if state.bases else state.player_spots
        others = [tank for tank in battle.arena.tanks.values() if tank.hits and tank.team != team]

        def safety(spot: Spot) -> int:
            return min((abs(t.x - spot[0]) + abs(t.y - spot[1]) for t in others), default=0)

        return max(spots, key=safety)

    def spawn(self, battle: Battle) -> None:
        state, match = battle.state, state_of(battle).match
        _bring_prizes(battle, match)
        if match.sudden_death and state.tick % TERMS.shell_ticks == 0:
            sky = (battle.arena.terrain.width // 2, battle.arena.terrain.height)
            for tank in battle.solid_players():
                hazards.lob(battle, sky, (tank.x, tank.y))

    def judge(self, battle: Battle) -> None:
        state, match = battle.state, state_of(battle).match
        for event in [event for event in battle.events if event.type == "player_explode"]:
            _count_death(battle, match, event)
        if any(event.type == "base_hit" for event in battle.events):
            wall.fortify(battle, TERMS.steel_ticks)
        at_stake = battle.events or state.tick >= match.ends
        if at_stake and (winner := self._winner(battle, match)) is not None:
            match.winner, state.status = winner, Status.DONE
            battle.events.append(Event("match_over", amount=winner))

    def _winner(self, battle: Battle, match: Match) -> int | None:
        state, table = battle.state, _standings(battle, match)
        best = max(table.values())
        leaders = [team for team, standing in table.items() if standing == best]
        out_of_time = state.tick >= match.ends
        reached_target = 0 < match.target <= best[1]
        if not (out_of_time or reached_target or match.sudden_death or not state.base_stands):
            return None
        if len(leaders) == 1:
            return leaders[0]
        if not match.sudden_death:
            match.sudden_death, match.ends = True, state.tick + TERMS.sudden_death
            battle.events.append(Event("sudden_death"))
            return None
        return state.rng.choice(leaders) if out_of_time else None

    def progress(self, battle: Battle) -> tuple[int, int]:
        """The leader's kills; with bases, the hits that the weaker has taken."""
        state, match = battle.state, state_of(battle).match
        if state.bases:
            return TERMS.base_hits - min(base.hits for base in state.bases), TERMS.base_hits
        return max(frags for _hits, frags in _standings(battle, match).values()), match.target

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
        return _("Kills: {count}").format(count=score)

    def observe(self, battle: Battle, seat: int) -> Sight:
        sight, match = super().observe(battle, seat), state_of(battle).match
        players = zip(sight.players, match.frags, strict=True)
        return sight._replace(
            players=[seen._replace(score=frags) for seen, frags in players],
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
        state, match = battle.state, state_of(battle).match
        if state.roster or state.bases is None:
            yield "the state is of another way to play"
        elif not len(match.frags) == len(match.deaths) == len(state.players):
            yield "the scoreboard does not match the seats"
        elif len(state.player_spots) < MAX_SEATS:
            yield "the arena lacks a spawn point"


def _standings(battle: Battle, match: Match) -> dict[int, tuple[int, int]]:
    """For each team: the hits that its base has left, and its kills."""
    table = {player.team: (0, 0) for player in battle.state.players}
    for player, frags in zip(battle.state.players, match.frags, strict=True):
        hits = sum(base.hits for base in battle.bases if base.team == player.team)
        table[player.team] = (hits, table[player.team][1] + frags)
    return table


def _count_death(battle: Battle, match: Match, death: Event) -> None:
    """A shell of sudden death costs its victim a kill."""
    victim, killer = death.seat, death.amount
    assert victim is not None
    match.deaths[victim] += 1
    if killer is None:
        match.frags[victim] = max(0, match.frags[victim] - 1)
    else:
        match.frags[killer] += 1
        battle.events.append(Event("frag", death.x, death.y, killer, amount=victim))


def _bring_prizes(battle: Battle, match: Match) -> None:
    state = state_of(battle)
    if state.powerup:
        match.prize_at = state.tick + TERMS.prize_pause
    elif state.prize_spots and state.tick >= match.prize_at:
        if match.next_prize:
            powerups.lay(battle, match.next_prize)
            match.next_prize, match.prize_at = None, state.tick + TERMS.prize_pause
            return
        prize = powerups.draw(battle)
        match.next_prize = coming = PowerUp(prize, *state.rng.choice(state.prize_spots))
        match.prize_at = state.tick + TERMS.prize_notice
        battle.events.append(Event("powerup_announce", coming.x, coming.y, kind=prize))
