"""What things are called, and which picture shows them."""

from functools import cache

from resources import palette, sheets
from shared.app.words import clock_time
from shared.commands import Direction
from shared.text.i18n import N_, _
from shared.world import TICK_RATE
from tanks.rules.kinds import KINDS
from tanks.rules.state import ENEMIES, Bullet, Kind, Phase, Prize, Tank
from tanks.rules.world import TankWorld
from tanks.stages import Stage
from tanks.stages.stage import ARENA, BOSS, DESTROY, ESCORT, FACTORIES, HOLD
from tanks.view.painter import SOILS, portrait

CAMPAIGN, FRONTIER, SURVIVAL, VERSUS = "campaign", "frontier", "survival", "versus"

TREAD_FRAMES = 3
IDLE_FRAME_TICKS = 10  # for what has no treads to keep pace with the ground
CARRIER_FLASH_TICKS = 12
TWINKLE_FRAMES = (0, 1, 2, 3, 2, 1)
TWINKLE_FRAME_TICKS = 3
BASE_FRAMES = (0, 0, 0, 0, 0, 1, 2, 1)
BASE_FRAME_TICKS = 10
ARMOUR_DENTS = 3  # pictures of its damage

DIMMED = (90, 88, 120, 255)  # a tint, for what is spent, locked or not running
SEAT_COLOURS = (palette.GOLD, palette.SKY, palette.LIME, palette.PINK)
TEAM_NAMES = (N_("Team Sun"), N_("Team Moon"))
ENEMY_NAMES = {
    Kind.BASIC: N_("Basic tank"),
    Kind.FAST: N_("Fast tank"),
    Kind.POWER: N_("Power tank"),
    Kind.ARMOUR: N_("Armour tank"),
    Kind.SKIMMER: N_("Skimmer"),
    Kind.BULWARK: N_("Bulwark"),
    Kind.SAPPER: N_("Sapper"),
    Kind.MORTAR: N_("Mortar"),
    Kind.THIEF: N_("Thief"),
    Kind.FACTORY: N_("Factory"),
    Kind.JUGGERNAUT: N_("Juggernaut"),
    Kind.LEVIATHAN: N_("Leviathan"),
    Kind.CITADEL: N_("Citadel"),
}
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
# Each variant's floors, and for how many stages one lasts.
_SOILS = {
    CAMPAIGN: (SOILS, 3),
    FRONTIER: (("ground_meadow", "ground_plates", "ground_flags"), 5),
    SURVIVAL: (("ground_earth",), 1),
    VERSUS: (("ground_flags", "ground_meadow", "ground_earth", "ground", "ground_plates"), 1),
}


def player_picture(seat: int, stars: int, facing: str = Direction.UP, tread: int = 0) -> str:
    return f"tanks/player{seat + 1}_{stars}_{facing}_{tread % TREAD_FRAMES}"


def icon(kind: Kind, facing: str = Direction.DOWN) -> str:
    """For a list, in which nothing may be larger than a tank."""
    if KINDS[kind].boss:
        return "tanks/icon_skull"
    if kind is Kind.FACTORY:
        return "tanks/icon_factory"
    return _or_basic(f"tanks/{portrait(kind, facing)}", facing)


def tank_picture(world: TankWorld, tank: Tank, *, flashing: bool) -> str:
    if tank.phase is Phase.TWINKLING:
        return f"tanks/twinkle_{_cycled(TWINKLE_FRAMES, world.tick // TWINKLE_FRAME_TICKS)}"
    # Treads keep pace with the ground, and slip when the tank pushes against something.
    travelled = tank.x * tank.facing.dx + tank.y * tank.facing.dy
    tread = world.tick // 3 if tank.driving and tank.blocked else travelled
    if tank.seat is not None:
        return player_picture(tank.seat, world.state.players[tank.seat].stars, tank.facing, tread)
    if tank.kind in (Kind.FACTORY, Kind.CITADEL, Kind.LEVIATHAN):
        tread = world.tick // IDLE_FRAME_TICKS
    look = ""
    if tank.carrier and not (flashing and world.tick // CARRIER_FLASH_TICKS % 3 == 2):
        look = "_carrier"
    elif tank.kind is Kind.ARMOUR and 0 < tank.hits < tank.full_hits:
        look = f"_hit{min(ARMOUR_DENTS, tank.full_hits - tank.hits)}"
    picture = portrait(tank.kind + look, tank.facing, tread % TREAD_FRAMES)
    return _or_basic(f"tanks/{picture}", tank.facing)


def bullet_picture(bullet: Bullet) -> str:
    return f"tanks/{'enemy_' * (bullet.team == ENEMIES)}bullet_{bullet.heading}"


def crystal_picture(clock: int, team: int | None = None) -> str:
    whose = "" if team is None else f"team_{team}_"
    return f"tanks/{whose}base_{_cycled(BASE_FRAMES, clock // BASE_FRAME_TICKS)}"


def soil(number: int, variant: str = CAMPAIGN) -> str:
    """The ground changes as a campaign goes on."""
    soils, stages = _SOILS.get(variant, _SOILS[CAMPAIGN])
    return soils[(number - 1) // stages % len(soils)]


def is_ours(world: TankWorld) -> bool:
    """Whether this is one of the game's own stages, rather than a player's."""
    return world.options.extras.get("stage_text") is None


def in_teams(world: TankWorld) -> bool:
    return world.state.match is not None and world.battle.extras.teams


def stage_name(world: TankWorld) -> str:
    return _(world.stage.name) if is_ours(world) else world.stage.name or _("Your stage")


def heading(world: TankWorld) -> str:
    """Which stage, wave or kind of match this is."""
    if waves := world.state.waves:
        return _("Wave {number}").format(number=max(1, waves.number))
    if world.state.match:
        return _("Teams") if in_teams(world) else _("Free for all")
    return _("Stage {number}").format(number=world.stage_number)


def stage_orders(stage: Stage) -> str:
    if stage.playable_goal == ARENA:
        return ""
    goal = _(_ORDERS[stage.playable_goal]).format(
        time=clock_time(stage.seconds * TICK_RATE, round_up=True)
    )
    return sentences(goal, _(_GUARD[len(stage.bases)])) if stage.bases else goal


def orders(world: TankWorld) -> str:
    """What the players must do to win, or to last."""
    if world.state.waves:
        return _("Outlast the waves, and guard the crystal.")
    if in_teams(world) and world.bases:
        return _("Shoot the other team's crystal, and guard your own.")
    if match := world.state.match:
        return _("First to {kills} wins.").format(kills=match.target)
    return stage_orders(world.stage)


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
def _or_basic(picture: str, facing: str) -> str:
    """A kind that was added from outside the game has no pictures of its own."""
    return picture if picture in sheets.names("tanks") else f"tanks/basic_{facing}_0"


def _cycled(frames: tuple[int, ...], step: int) -> int:
    return frames[step % len(frames)]
