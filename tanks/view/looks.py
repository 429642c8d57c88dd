"""What things are called, and which picture shows them."""

from resources import palette
from shared.commands import Direction
from shared.i18n import N_, _
from tanks.rules import tuning
from tanks.rules.deployment import Extras
from tanks.rules.state import Bullet, Kind, Phase, Prize, Tank
from tanks.rules.world import TankWorld
from tanks.view.painter import SOILS

TREAD_FRAMES = 3
CARRIER_FLASH_TICKS = 12
TWINKLE_FRAMES = (0, 1, 2, 3, 2, 1)
TWINKLE_FRAME_TICKS = 3
BASE_FRAMES = (0, 0, 0, 0, 0, 1, 2, 1)
BASE_FRAME_TICKS = 10
STAGES_ON_A_SOIL = 3

DIMMED = (90, 88, 120, 255)  # a tint, for what is spent, locked or not running
SEAT_COLOURS = (palette.GOLD, palette.SKY, palette.LIME, palette.PINK)
ENEMY_NAMES = {
    Kind.BASIC: N_("Basic tank"),
    Kind.FAST: N_("Fast tank"),
    Kind.POWER: N_("Power tank"),
    Kind.ARMOUR: N_("Armour tank"),
}
PRIZE_NAMES = {
    Prize.STAR: N_("Star"),
    Prize.GRENADE: N_("Grenade"),
    Prize.HELMET: N_("Helmet"),
    Prize.CLOCK: N_("Clock"),
    Prize.SHOVEL: N_("Shovel"),
    Prize.TANK: N_("Spare tank"),
}


def player_picture(seat: int, stars: int, facing: str = Direction.UP, tread: int = 0) -> str:
    return f"tanks/player{seat + 1}_{stars}_{facing}_{tread % TREAD_FRAMES}"


def tank_picture(world: TankWorld, tank: Tank, *, flashing: bool) -> str:
    if tank.phase is Phase.TWINKLING:
        return f"tanks/twinkle_{_cycled(TWINKLE_FRAMES, world.tick // TWINKLE_FRAME_TICKS)}"
    # Treads keep pace with the ground, and slip when the tank pushes against something.
    travelled = tank.x * tank.facing.dx + tank.y * tank.facing.dy
    tread = world.tick // 3 if tank.driving and tank.blocked else travelled
    if tank.seat is not None:
        return player_picture(tank.seat, world.state.players[tank.seat].stars, tank.facing, tread)
    look = ""
    if tank.carrier and not (flashing and world.tick // CARRIER_FLASH_TICKS % 3 == 2):
        look = "_carrier"
    elif 0 < tank.hits < (whole := tuning.MODELS[tank.kind].hits):
        look = f"_hit{whole - tank.hits}"
    return f"tanks/{tank.kind}{look}_{tank.facing}_{tread % TREAD_FRAMES}"


def bullet_picture(bullet: Bullet) -> str:
    return f"tanks/{'enemy_' * (bullet.seat is None)}bullet_{bullet.heading}"


def base_picture(clock: int) -> str:
    return f"tanks/base_{_cycled(BASE_FRAMES, clock // BASE_FRAME_TICKS)}"


def soil(number: int) -> str:
    """The ground changes as the campaign goes on."""
    return SOILS[(number - 1) // STAGES_ON_A_SOIL % len(SOILS)]


def in_campaign(world: TankWorld) -> bool:
    """Whether this is one of the game's own stages, rather than a player's."""
    return Extras.of(world.options).stage_text is None


def stage_name(world: TankWorld) -> str:
    return _(world.stage.name) if in_campaign(world) else world.stage.name or _("Your stage")


def cause_of_loss(world: TankWorld) -> str:
    return _("Out of tanks") if world.state.base_stands else _("The base has fallen")


def seat_name(seat: int, *, bot: bool) -> str:
    return _("Bot") if bot else _("Player {number}").format(number=seat + 1)


def _cycled(frames: tuple[int, ...], step: int) -> int:
    return frames[step % len(frames)]
