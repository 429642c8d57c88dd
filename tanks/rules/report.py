"""A battle as `bumpcade sim` prints it."""

from shared.plain import Plain, to_plain
from tanks.rules.battle import Battle
from tanks.rules.state import SOLID, Tank
from tanks.rules.tuning import TANK_SIZE
from tanks.stages.stage import DESTROY


def report(battle: Battle, progress: tuple[int, int]) -> Plain:
    """The fields that the classic rules never fill appear only when they hold something."""
    state, arena = battle.state, battle.arena
    always = {
        "stage": battle.extras.stage,
        "base": state.base_stands,
        "enemies_left": battle.enemies_left(),
        "players": [{"lives": p.lives, "stars": p.stars, "score": p.score} for p in state.players],
        "tanks": [_tank(tank) for tank in arena.tanks.values() if tank.phase is SOLID],
        "bullets": [
            {"id": b.id, "owner": b.owner, "x": b.x, "y": b.y} for b in arena.bullets.values()
        ],
        "powerup": to_plain(state.powerup) if state.powerup else None,
    }
    goal = battle.stage.playable_goal
    sometimes = {
        "goal": goal != DESTROY and goal,
        "progress": goal != DESTROY and progress,
        "bases": state.bases,
        "mines": state.mines,
        "shells": state.shells,
    }
    used = {name: value for name, value in sometimes.items() if value}
    return always | to_plain(used) if used else always


def _tank(tank: Tank) -> Plain:
    kind, facing = tank.kind.value, tank.facing.value
    fields: Plain = {"id": tank.id, "kind": kind, "x": tank.x, "y": tank.y, "facing": facing}
    if tank.model.size != TANK_SIZE:
        fields["size"] = tank.model.size
    if tank.model.fixture:
        fields["hits"] = tank.hits
    return fields
