"""What things are called, and which picture shows them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from resources import palette, sheets
from shared.app.words import DIFFICULTY_NAMES, clock_time
from shared.commands import Direction
from shared.text.i18n import N_, _
from shared.world import TICK_RATE
from tanks.kinds import KINDS
from tanks.rules.state import ENEMIES, Bullet, Kind, Phase, Prize, Tank
from tanks.rules.world import TankWorld
from tanks.stages import Stage
from tanks.stages.stage import ARENA, BOSS, DESTROY, ESCORT, FACTORIES, HOLD
from tanks.view.painter import portrait

ZOOM = 3  # screen px to a field px
TREAD_FRAMES = 3
IDLE_FRAME_TICKS = 10  # for what has no treads to keep pace with the ground
CARRIER_FLASH_TICKS = 12
TWINKLE_FRAMES = (0, 1, 2, 3, 2, 1)
TWINKLE_FRAME_TICKS = 3
BASE_FRAMES = (0, 0, 0, 0, 0, 1, 2, 1)
BASE_FRAME_TICKS = 10
ARMOUR_DENTS = 3  # pictures of its damage

DIMMED = (90, 88, 120, 255)  # a tint, for what is spent, locked or not running
FAINT = (255, 255, 255, 140)  # a tint, for what is not there yet
SEAT_COLOURS = (palette.GOLD, palette.SKY, palette.LIME, palette.PINK)
BOSS_ADVICE = {
    Kind.JUGGERNAUT: N_("Dodge its charge, then shoot its engine from behind."),
    Kind.LEVIATHAN: N_("Leave the marked spots. Shoot while its hatch is open."),
    Kind.CITADEL: N_("Only one side is weak, and it moves. Follow the arrow."),
}
PRIZE_NAMES = {
    Prize.STAR: N_("Star"),
    Prize.GRENADE: N_("Grenade"),
    Prize.HELMET: N_("Helmet"),
    Prize.CLOCK: N_("Clock"),
    Prize.SHOVEL: N_("Shovel"),
    Prize.TANK: N_("Spare tank"),
    Prize.BOAT: N_("Boat"),
    Prize.PISTOL: N_("Pistol"),
}
_ORDERS = {
    DESTROY: N_("Destroy them all."),
    ESCORT: N_("Escort the truck to the flag. It drives while you are near."),
    FACTORIES: N_("Knock out the factories."),
    HOLD: N_("Hold out for {time}."),
    BOSS: N_("Defeat the boss."),
}
_GUARD = ("", N_("Guard the crystal."), N_("Guard both crystals."))


class Story(NamedTuple):
    """What a campaign's ending shows, in English."""

    title: str
    lines: tuple[str, ...]
    trucks: int = 0  # in the parade


def player_picture(colour: int, stars: int, facing: str = Direction.UP, tread: int = 0) -> str:
    """`colour` is one of `Hud.colours`, which is not the seat's number in a party with a gap."""
    return f"tanks/player{colour + 1}_{stars}_{facing}_{tread % TREAD_FRAMES}"


def tag(colour: int) -> str:
    return f"tanks/tag_{colour + 1}"


def icon(kind: Kind, facing: str = Direction.DOWN) -> str:
    """A kind's picture for a list, in which nothing may be larger than a tank."""
    if KINDS[kind].boss:
        return "tanks/icon_skull"
    if kind is Kind.FACTORY:
        return "tanks/icon_factory"
    return _enemy_picture(kind, facing, 0)


def tank_picture(world: TankWorld, tank: Tank, colours: Sequence[int], *, flashing: bool) -> str:
    if tank.phase is Phase.TWINKLING:
        return f"tanks/twinkle_{_cycled(TWINKLE_FRAMES, world.tick // TWINKLE_FRAME_TICKS)}"
    # Treads keep pace with the ground, and slip when the tank pushes against something.
    travelled = tank.x * tank.facing.dx + tank.y * tank.facing.dy
    tread = world.tick // 3 if tank.driving and tank.blocked else travelled
    if tank.seat is not None:
        stars = world.state.players[tank.seat].stars
        return player_picture(colours[tank.seat], stars, tank.facing, tread)
    if tank.kind in (Kind.FACTORY, Kind.CITADEL, Kind.LEVIATHAN):
        tread = world.tick // IDLE_FRAME_TICKS
    look = ""
    if tank.carrier and not (flashing and world.tick // CARRIER_FLASH_TICKS % 3 == 2):
        look = "_carrier"
    elif tank.kind is Kind.ARMOUR and 0 < tank.hits < tank.full_hits:
        look = f"_hit{min(ARMOUR_DENTS, tank.full_hits - tank.hits)}"
    return _enemy_picture(tank.kind + look, tank.facing, tread % TREAD_FRAMES)


def bullet_picture(bullet: Bullet) -> str:
    return f"tanks/{'enemy_' * (bullet.team == ENEMIES)}bullet_{bullet.heading}"


def crystal_picture(clock: int, team: int | None = None) -> str:
    whose = "" if team is None else f"team_{team}_"
    return f"tanks/{whose}base_{_cycled(BASE_FRAMES, clock // BASE_FRAME_TICKS)}"


def enemy_names() -> dict[Kind, str]:
    """In English, for every kind that can be destroyed for points."""
    return {kind: row.title for kind, row in KINDS.items() if row.title}


def stage_name(world: TankWorld) -> str:
    return _(world.stage.name) if world.is_ours else world.stage.name or _("Your stage")


def stage_orders(stage: Stage) -> str:
    if stage.playable_goal == ARENA:
        return ""
    goal = _(_ORDERS[stage.playable_goal]).format(
        time=clock_time(stage.seconds * TICK_RATE, round_up=True)
    )
    return sentences(goal, _(_GUARD[len(stage.bases)])) if stage.bases else goal


def author_time(stage: Stage) -> str:
    if not (clear := stage.author_time):
        return ""
    time, level = clock_time(clear.seconds * TICK_RATE), _(DIFFICULTY_NAMES[clear.difficulty])
    return _("The author's time: {time} on {level}").format(time=time, level=level)


def time_to_beat(world: TankWorld) -> int | None:
    """The author's time in ticks, if it was set at the difficulty that is being played."""
    clear = world.stage.author_time
    fair = clear and clear.difficulty == world.options.difficulty
    return clear.seconds * TICK_RATE if clear and fair else None


def cause_of_loss(world: TankWorld) -> str:
    if not world.state.base_stands:
        return _("The base has fallen")
    if any(player.lives for player in world.state.players):
        return _("The truck is lost")
    return _("Out of lives")


def sentences(*parts: str) -> str:
    """Chinese puts no space after a full stop."""
    return " ".join(parts).replace("。 ", "。")


@cache
def _enemy_picture(look: str, facing: str, frame: int) -> str:
    """A kind that was added from outside the game has no pictures of its own."""
    picture = f"tanks/{portrait(look, facing, frame)}"
    return picture if sheets.has(picture) else f"tanks/basic_{facing}_0"


def _cycled(frames: tuple[int, ...], step: int) -> int:
    return frames[step % len(frames)]
