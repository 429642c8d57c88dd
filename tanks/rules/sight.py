"""What a player can see: all that a bot is given. Trees and the dark hide foes.

Positions are centres, in field pixels from the bottom left, y up. Nothing here can change a world.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from shared.commands import DIRECTIONS, Direction
from shared.rules.geometry import Rect
from tanks.kinds import KINDS
from tanks.rules import bosses, darkness
from tanks.rules.battle import Battle, Gun, Rules
from tanks.rules.damage import weak_sides
from tanks.rules.gunnery import gun_of
from tanks.rules.state import (
    ENEMIES,
    PLAYER_KINDS,
    SOLID,
    Base,
    Kind,
    Mine,
    Offer,
    PowerUp,
    Shell,
    Spot,
)
from tanks.rules.terrain import Terrain
from tanks.rules.tuning import BULLET_SIZE, TANK_SIZE


class SeenTank(Struct, frozen=True, order=True):
    id: int
    kind: Kind
    x: int
    y: int
    facing: Direction
    driving: bool
    hits: int
    shield: int  # ticks left
    stunned: bool
    team: int = ENEMIES
    size: int = TANK_SIZE
    afloat: bool = False
    weak: tuple[Direction, ...] = DIRECTIONS
    """The sides on which an ordinary bullet hurts it."""
    boost: int = 0  # px/s over its kind's speed
    carrier: bool = False
    """The tank flashes, since hitting it brings a power-up."""


class SeenBullet(Struct, frozen=True, order=True):
    id: int
    owner: int
    x: int
    y: int
    heading: Direction
    speed: int
    seat: int | None  # of the player who fired it
    team: int = ENEMIES
    extra: bool = False
    """The bullet came from a second barrel, so the gun does not wait for it."""


class SeenPlayer(Struct, frozen=True):
    """One seat's panel on the HUD."""

    lives: int
    stars: int
    score: int  # between rivals, the match's points
    team: int
    upgrades: Mapping[str, int]


class Sight(Struct, frozen=True):
    tick: int
    seat: int
    terrain: Terrain
    me: SeenTank | None
    """None while the player's tank is not solid."""
    stars: int
    partner: SeenTank | None
    """The first of `partners`."""
    enemies: list[SeenTank]
    """Every tank of another team."""
    enemies_left: int
    twinkles: list[Spot]
    """Where tanks are about to appear."""
    bullets: list[SeenBullet]
    powerup: PowerUp | None
    clock: int  # ticks left
    shovel: int  # ticks left
    partners: list[SeenTank]
    allies: list[SeenTank]
    """The truck and turrets."""
    players: list[SeenPlayer]
    stage: int
    """How far play has got: the stage, or the wave."""
    goal: str
    progress: tuple[int, int]
    bases: Sequence[Base]
    mines: Sequence[Mine]
    shells: Sequence[Shell]
    warnings: Sequence[Rect]
    """The lanes that a boss is about to sweep."""
    route: Sequence[Spot]
    offers: Sequence[Offer]
    """The upgrades on offer, until this seat has chosen."""
    next_powerup: PowerUp | None
    time_left: int
    """Ticks to the end of a match, or of the pause between two waves."""
    rules: Rules
    gun: Gun
    """This seat's gun."""
    twist: str = ""
    """The twist's name. `rules` has what it changes."""

    @property
    def lives(self) -> int:
        return self.players[self.seat].lives

    @property
    def score(self) -> int:
        return self.players[self.seat].score

    @property
    def team(self) -> int:
        return self.players[self.seat].team

    @property
    def upgrades(self) -> Mapping[str, int]:
        return self.players[self.seat].upgrades


def look(battle: Battle, seat: int, reached: int, progress: tuple[int, int]) -> Sight:
    """Upgrades, offers, the next power-up and the time left are for the variant to fill in."""
    state, terrain = battle.state, battle.arena.terrain
    tick, team, stars = state.tick, state.players[seat].team, state.players[seat].stars
    me, enemies, twinkles, boss = None, [], [], False
    partners: list[SeenTank] = []
    allies: list[SeenTank] = []
    in_the_dark = darkness.unseen(battle)
    for t in battle.arena.tanks.values():
        if t.phase is not SOLID:
            if t.hits:
                twinkles.append((t.x, t.y))
            continue
        model, side = KINDS[t.kind], t.team
        weak = tuple(weak_sides(t)) if t.boss or model.shielded or t.fronted else DIRECTIONS
        shield = t.shield_until - tick if t.shield_until > tick else 0
        # fmt: off
        seen = SeenTank(
            t.id, t.kind, t.x, t.y, t.facing, t.driving, t.hits, shield, tick < t.stun_until,
            side, model.size, t.afloat, weak, t.boost, t.carrier,
        )
        # fmt: on
        if t.seat == seat:
            me = seen
        elif side == team:
            (allies if t.seat is None else partners).append(seen)
        elif model.fixture or not (terrain.hides(t.x, t.y) or t.id in in_the_dark):
            enemies.append(seen)
            boss = boss or bool(t.boss)
    if len(partners) > 1:
        partners.sort(key=lambda partner: partner.kind)
    return Sight(
        tick=tick,
        seat=seat,
        terrain=terrain,
        me=me,
        stars=stars,
        partner=partners[0] if partners else None,
        enemies=enemies,
        enemies_left=battle.enemies_left(),
        twinkles=twinkles,
        bullets=[
            SeenBullet(b.id, b.owner, b.x, b.y, b.heading, b.speed, b.seat, b.team, b.extra)
            for b in battle.arena.bullets.values()
            if b.seat == seat or not terrain.hides(b.x, b.y, BULLET_SIZE)
        ],
        powerup=state.powerup,
        clock=max(0, state.clock_until - tick),
        shovel=max(0, state.shovel_until - tick),
        partners=partners,
        allies=allies,
        players=[SeenPlayer(p.lives, p.stars, p.score, p.team, {}) for p in state.players],
        stage=reached,
        goal=battle.stage.playable_goal,
        progress=progress,
        bases=tuple(battle.bases),
        mines=tuple(state.mines),
        shells=tuple(state.shells),
        warnings=bosses.warnings(battle) if boss else (),
        route=tuple(state.route),
        offers=(),
        next_powerup=None,
        time_left=0,
        rules=battle.rules,
        gun=gun_of(battle, PLAYER_KINDS[seat], stars, seat),
        twist=battle.extras.twist,
    )
