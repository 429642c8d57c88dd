"""What each of the world's events sounds and feels like."""

from dataclasses import dataclass

from shared.world import Event
from tanks.kinds import KINDS
from tanks.rules.state import Kind, Prize
from tanks.rules.world import TankWorld

ENGINE_IDLE = (0.3, 0.9)  # volume, pitch
ENGINE_STRAINING = (0.7, 1.1)
ENGINE_DRIVING = (0.75, 1.4)
ENGINE_RESPONSE = 0.12  # of the way to the new note, each tick
ENEMY_VOLUME = 0.35  # of a player's, for a bullet that hits a wall


@dataclass(frozen=True)
class Cue:
    sound: str
    volume: float = 1.0
    pitch: float = 1.0
    jolt: float = 0  # screen px of shake, with a rumble to match
    felt_by_all: bool = False
    """Every pad rumbles, and not only that of the event's seat."""


_COLLAPSE = Cue("base_explode", jolt=16, felt_by_all=True)
CUES: dict[str | tuple[str, str | None], Cue] = {
    "shot": Cue("shoot"),
    "brick": Cue("brick"),
    "steel": Cue("steel"),
    "edge": Cue("steel", 0.5, 0.7),
    "armour_hit": Cue("armour_hit", jolt=2),
    "shield_hit": Cue("steel", 0.8, 1.4),
    "bullets_cancel": Cue("bullets_cancel"),
    "explode": Cue("explode", jolt=4),
    ("explode", Kind.ARMOUR): Cue("explode", pitch=0.8, jolt=6),
    ("explode", Kind.FACTORY): Cue("player_explode", pitch=0.8, jolt=10),
    ("explode", Kind.TRUCK): _COLLAPSE,
    **{("explode", kind): _COLLAPSE for kind, row in KINDS.items() if row.boss},
    "player_explode": Cue("player_explode", jolt=9),
    "base_explode": _COLLAPSE,
    "base_hit": Cue("base_hit", jolt=7, felt_by_all=True),
    "stun": Cue("freeze", 0.7, 1.3, jolt=3),
    "slide": Cue("slide"),
    "twinkle": Cue("spawn", 0.6),
    "powerup_appear": Cue("powerup_appear"),
    "powerup": Cue("powerup"),
    ("powerup", Prize.CLOCK): Cue("freeze"),
    ("powerup", Prize.GRENADE): Cue("powerup", jolt=12),
    ("powerup", Prize.BOAT): Cue("splash"),
    ("powerup", Prize.PISTOL): Cue("upgrade"),
    "extra_life": Cue("extra_life"),
    "life_borrowed": Cue("life_borrowed"),
    "shovel_end": Cue("brick", 1.0, 0.7),
    "deflect": Cue("deflect"),
    "mine_laid": Cue("mine_laid"),
    "mine_explode": Cue("mine_explode", jolt=5),
    "shell_fired": Cue("shell_fired"),
    "shell_explode": Cue("shell_explode", jolt=5),
    "stolen": Cue("stolen"),
    "truck_arrived": Cue("truck_arrived"),
    **{("boss_warn", way): Cue(f"warn_{way}") for way in ("charge", "volley", "salvo", "cross")},
    "boss_attack": Cue("boss_attack", jolt=4),
    "boss_open": Cue("boss_open"),
    "boss_phase": Cue("boss_phase", jolt=10, felt_by_all=True),
    "boss_crash": Cue("boss_crash", jolt=11, felt_by_all=True),
    "plate_lost": Cue("plate_lost", jolt=5),
    "ricochet": Cue("ricochet"),
}
"""By the event's type, or by its type and kind, which comes first."""


def cue_for(event: Event) -> Cue | None:
    cue = CUES.get((event.type, event.kind)) or CUES.get(event.type)
    if cue and event.seat is None:
        if event.type == "shot":
            return Cue("enemy_shoot", 0.6)
        if event.type in ("brick", "steel", "edge"):
            return Cue(cue.sound, cue.volume * ENEMY_VOLUME, cue.pitch)
    return cue


class Engine:
    """One note for the players' tanks, which climbs as they drive and sinks as they stop."""

    def __init__(self) -> None:
        self.volume, self.pitch = 0.0, ENGINE_IDLE[1]

    def follow(self, world: TankWorld) -> None:
        notes = [
            (ENGINE_STRAINING if tank.blocked else ENGINE_DRIVING) if tank.driving else ENGINE_IDLE
            for tank in world.battle.solid_players()
        ]
        volume, pitch = max(notes, default=(0.0, ENGINE_IDLE[1]))
        self.volume += (volume - self.volume) * ENGINE_RESPONSE
        self.pitch += (pitch - self.pitch) * ENGINE_RESPONSE
