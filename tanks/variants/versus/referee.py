"""Who scores, and who wins. All that happens on one tick happens at once, whatever the seats."""

from shared.world import Event, Status
from tanks.rules.arena import square
from tanks.rules.battle import Battle
from tanks.rules.state import PLAYER_KINDS
from tanks.variants.versus.state import TERMS, Feat, VersusState, state_of

HITS = ("plate_lost", "player_explode")
Standing = tuple[int, int]
"""The hits that a team's base has left, and its points."""


def standings(state: VersusState) -> dict[int, Standing]:
    table = {player.team: (0, 0) for player in state.players}
    for player, points in zip(state.players, state.match.frags, strict=True):
        hits = sum(base.hits for base in state.bases or () if base.team == player.team)
        table[player.team] = (hits, table[player.team][1] + points)
    return table


def hits_taken(state: VersusState, team: int) -> int:
    return sum(player.feats.get(Feat.HIT, 0) for player in state.players if player.team == team)


def crowned(battle: Battle) -> int | None:
    """The seat that is so far ahead in a free-for-all that it is worth more.

    A head start is no lead, or the Cup's help would make its last player the best target.
    """
    points = state_of(battle).match.frags
    *_rest, second, best = sorted(points)
    seat = points.index(best)
    given = sum(battle.extras.head_start[seat : seat + 1])
    return seat if best - given - second >= TERMS.crown_lead and not battle.extras.teams else None


def keep_score(battle: Battle) -> None:
    """Counts this tick's events. Nobody scores in sudden death."""
    state, crown = state_of(battle), crowned(battle)
    match, gains = state.match, [0] * len(state.players)
    for event in [event for event in battle.events if event.seat is not None]:
        seat = event.seat or 0
        player = state.players[seat]
        if event.type in HITS:
            player.count(Feat.HIT)
        if event.type == "plate_lost":
            player.softened_by = event.amount
        elif event.type == "brick":
            player.count(Feat.BRICK)
        elif event.type == "powerup":
            player.count(Feat.PRIZE)
            gains[seat] += 1
        elif event.type == "player_explode":
            match.deaths[seat] += 1
            killers = _killers(battle, event)
            gains[seat] -= not killers
            for killer in killers:
                gains[killer] += TERMS.crown_worth if seat == crown else 1
                _note_kill(battle, event, killer, "crown" if seat == crown else None)
            player.nemesis, player.softened_by = event.amount, None
    if any(gains) and not match.sudden_death:
        best = max(points for _hits, points in standings(state).values())
        match.frags = [max(0, had + gain) for had, gain in zip(match.frags, gains, strict=True)]
        if best < max(points for _hits, points in standings(state).values()) == match.target - 1:
            battle.events.append(Event("match_point"))
        if (heir := crowned(battle)) not in (None, crown):
            battle.events.append(Event("crowned", seat=heir))


def _killers(battle: Battle, death: Event) -> list[int]:
    """A second bullet that reached the tank on the same tick is still there, and scores too."""
    team = battle.state.players[death.seat or 0].team
    late = battle.arena.bullets_in(square(int(death.x or 0), int(death.y or 0)))
    seats = {death.amount, *(bullet.seat for bullet in late if bullet.team != team)}
    return sorted(seat for seat in seats if seat is not None)


def _note_kill(battle: Battle, death: Event, seat: int, kind: str | None) -> None:
    players = state_of(battle).players
    killer, victim = players[seat], players[death.seat or 0]
    kills, loser = killer.kills, PLAYER_KINDS[death.seat or 0]
    kills[loser] = kills.get(loser, 0) + 1
    feats = {
        Feat.CROWN: kind == "crown",
        Feat.REVENGE: killer.nemesis == death.seat,
        Feat.STEAL: victim.softened_by not in (None, seat),
        Feat.BEYOND: not any(tank.seat == seat for tank in battle.solid_players()),
    }
    for feat in filter(feats.get, feats):
        killer.count(feat)
    if feats[Feat.REVENGE]:
        killer.nemesis = None
    battle.events.append(Event("frag", death.x, death.y, seat, kind=kind, amount=death.seat))


def decide(battle: Battle) -> None:
    """Ends the match if it has a winner, or begins sudden death if it is level at the end."""
    state = state_of(battle)
    match, table = state.match, standings(state)
    best = max(table.values())
    teams = [team for team, standing in table.items() if standing == best]
    if match.sudden_death:
        teams = state.contenders = _survivors(battle, state.contenders or teams)
    elif not (state.tick >= match.ends or 0 < match.target <= best[1] or not state.base_stands):
        return
    if len(teams) == 1:
        _end(battle, teams[0])
    elif not match.sudden_death:
        match.sudden_death, match.ends = True, state.tick + TERMS.sudden_death
        state.contenders, state.powerup, match.next_prize = teams, None, None
        for tank in battle.solid_players():
            tank.shield_until = tank.stun_until = 0
        battle.events.append(Event("sudden_death"))


def _survivors(battle: Battle, teams: list[int]) -> list[int]:
    """A hit puts a team out, unless all are hit at once. In the end the fewest hits win."""
    state = state_of(battle)
    hit = {state.players[event.seat or 0].team for event in battle.events if event.type in HITS}
    teams = [team for team in teams if team not in hit] or teams
    if state.tick < state.match.ends:
        return teams
    fewest = min(hits_taken(state, team) for team in teams)
    return [state.rng.choice([team for team in teams if hits_taken(state, team) == fewest])]


def _end(battle: Battle, team: int) -> None:
    state = state_of(battle)
    state.match.winner, state.status = team, Status.DONE
    if blow := next((event for event in battle.events if _won_it(state, event)), None):
        battle.events.append(Event("decider", blow.x, blow.y, _credit(state, blow)))
    battle.events.append(Event("match_over", amount=team))


def _won_it(state: VersusState, event: Event) -> bool:
    if event.seat is None:
        return False
    team = state.players[event.seat].team
    if state.match.sudden_death:
        return event.type in HITS and team != state.match.winner
    scoring = ("frag", "powerup") if state.base_stands else ("base_explode",)
    return event.type in scoring and team == state.match.winner


def _credit(state: VersusState, blow: Event) -> int | None:
    """A team is numbered as its first seat is."""
    return state.match.winner if state.match.sudden_death else blow.seat
