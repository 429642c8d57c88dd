"""What keeps rivals on the move: power-ups to race for, and shells for whoever stands still."""

from shared.world import Event
from tanks.rules import hazards, powerups
from tanks.rules.battle import Battle
from tanks.rules.state import PowerUp, Prize, Spot, Tank
from tanks.variants.versus.state import TERMS, Feat, state_of


def bring_prizes(battle: Battle) -> None:
    state = state_of(battle)
    match = state.match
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


def use_prize(battle: Battle, prize: Prize, taker: Tank) -> None:
    """What a power-up does to enemies elsewhere, it does to rivals here."""
    tick = battle.state.tick
    rivals = [tank for tank in _tanks(battle) if tank.team != taker.team]
    taker.plates = TERMS.plates
    match prize:
        case Prize.HELMET:
            taker.shield_until = tick + TERMS.helmet_ticks
        case Prize.CLOCK:
            for rival in rivals:
                rival.stun_until = tick + TERMS.freeze_ticks
                battle.announce("stun", rival)
        case Prize.GRENADE:
            for rival in rivals:
                for ahead, delay in TERMS.strike:
                    mark = rival.x + ahead * rival.facing.dx, rival.y + ahead * rival.facing.dy
                    hazards.lob(battle, (taker.x, taker.y), mark, delay, taker.seat)


def shell_campers(battle: Battle) -> None:
    """Time spent frozen does not count, and a new tank starts afresh."""
    state = state_of(battle)
    for tank in _tanks(battle):
        player = state.players[tank.seat or 0]
        if max(abs(tank.x - player.camp[0]), abs(tank.y - player.camp[1])) > TERMS.camp_reach:
            player.camp, player.camped = (tank.x, tank.y), 0
        elif state.tick > tank.stun_until:
            player.camped += 1
            overdue = player.camped - TERMS.camp_ticks
            if player.camped == TERMS.camp_warning:
                battle.announce("spotted", tank)
            elif overdue >= 0 and overdue % TERMS.camp_reload == 0:
                player.count(Feat.CAMPED)
                hazards.lob(battle, _sky(battle), (tank.x, tank.y))


def rain_shells(battle: Battle) -> None:
    """Sudden death's shells come ever faster. Every other round falls where a tank is going."""
    state, (first, last) = state_of(battle), TERMS.shell_ticks
    gone = TERMS.sudden_death - (state.match.ends - state.tick)
    pause = first if gone < TERMS.sudden_death // 3 else last
    if gone % pause == 1:
        ahead = TERMS.strike[-1][0] * (gone // pause % 2)
        for tank in _tanks(battle):
            lead = ahead * tank.driving
            mark = tank.x + lead * tank.facing.dx, tank.y + lead * tank.facing.dy
            hazards.lob(battle, _sky(battle), mark)


def _tanks(battle: Battle) -> list[Tank]:
    return sorted(battle.solid_players(), key=lambda tank: tank.id)


def _sky(battle: Battle) -> Spot:
    return battle.arena.terrain.width // 2, battle.arena.terrain.height
