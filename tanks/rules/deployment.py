"""From options and a stage to a battle at tick 0."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from shared.plain import from_plain
from shared.rng import Rng
from shared.world import Options
from tanks.rules import spawning, tuning
from tanks.rules.arena import Arena
from tanks.rules.battle import Battle
from tanks.rules.state import Kind, Player, Spot, Standing, State
from tanks.rules.terrain import BASE, EMPTY, Terrain
from tanks.rules.tuning import CELL
from tanks.stages import CAMPAIGN_LENGTH, Stage, campaign_stage, parse_stage


class Extras(Struct, frozen=True, omit_defaults=True):
    """This mode's part of `Options`."""

    stage: Annotated[int, Meta(ge=1, le=10**6)] = 1
    """Its place in the campaign; with `stage_text`, in a campaign of the player's own."""
    stage_text: str | None = None
    carry: Annotated[tuple[Standing, ...], Meta(max_length=2)] = ()
    """Each seat's standing after the stage before."""

    @classmethod
    def of(cls, options: Options) -> "Extras":
        return from_plain(options.extras, cls)

    def load_stage(self) -> Stage:
        return campaign_stage(self.stage) if self.stage_text is None else _parsed(self.stage_text)


@lru_cache(maxsize=4)
def _parsed(text: str) -> Stage:
    return parse_stage(text)


def spawn_delay(extras: Extras, players: int) -> int:
    level = min(extras.stage, CAMPAIGN_LENGTH) if extras.stage_text is None else 1
    for_two = tuning.SPAWN_DELAY_FOR_TWO * (players - 1)
    return tuning.SPAWN_DELAY - tuning.SPAWN_DELAY_PER_STAGE * level - for_two


def deploy(options: Options, stage: Stage) -> Battle:
    extras = Extras.of(options)
    standings = (*extras.carry, Standing(), Standing())[: options.players]
    one, two = (_spot(stage, point) for point in stage.player_points)
    state = State(
        rng=Rng.seeded(options.seed, stream=extras.stage),
        players=[Player(kept.lives, kept.stars, kept.score) for kept in standings],
        player_spots=(one, two),
        enemy_spots=[_spot(stage, point) for point in stage.enemy_points],
        roster=[Kind(kind) for kind in stage.enemies],
        carriers=list(stage.carriers),
        field_limit=tuning.FIELD_LIMITS[options.players - 1],
        spawn_delay=spawn_delay(extras, options.players),
    )
    battle = Battle(state, Arena(lay_terrain(stage)), options.difficulty)
    spawning.update(battle)
    return battle


def lay_terrain(stage: Stage) -> Terrain:
    """The stage's ground, with the base on it and nothing under the spawn points."""
    terrain = Terrain.from_rows(stage.rows)
    top = terrain.height - CELL
    cells = {terrain.cell(x * CELL, top - y * CELL): mask for (x, y), mask in stage.chips}
    for point in stage.spawn_points:
        cells |= dict.fromkeys(terrain.under(*_spot(stage, point)), EMPTY)
    return terrain.changed(cells | dict.fromkeys(terrain.under(*terrain.base), BASE))


def _spot(stage: Stage, top_left: tuple[int, int]) -> Spot:
    column, row = top_left
    return (column + 1) * CELL, (len(stage.rows) - row - 1) * CELL
