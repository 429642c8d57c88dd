"""What each of the world's events sounds and feels like."""

from dataclasses import dataclass

from shared.world import Event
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


_CUES = {
    "shot": Cue("shoot"),
    "brick": Cue("brick"),
    "steel": Cue("steel"),
    "edge": Cue("steel", 0.5, 0.7),
    "armour_hit": Cue("armour_hit", jolt=2),
    "shield_hit": Cue("steel", 0.8, 1.4),
    "bullets_cancel": Cue("bullets_cancel"),
    "explode": Cue("explode", jolt=4),
    "player_explode": Cue("player_explode", jolt=9),
    "base_explode": Cue("base_explode", jolt=16),
    "stun": Cue("freeze", 0.7, 1.3, jolt=3),
    "slide": Cue("slide"),
    "twinkle": Cue("spawn", 0.6),
    "powerup_appear": Cue("powerup_appear"),
    "powerup": Cue("powerup"),
    "extra_life": Cue("extra_life"),
    "shovel_end": Cue("brick", 1.0, 0.7),
}
_PRIZE_CUES: dict[str | None, Cue] = {
    Prize.CLOCK: Cue("freeze"),
    Prize.GRENADE: Cue("powerup", jolt=12),
}


def cue_for(event: Event) -> Cue | None:
    cue, by_enemy = _CUES.get(event.type), event.seat is None
    match event.type:
        case "shot" if by_enemy:
            return Cue("enemy_shoot", 0.6)
        case "brick" | "steel" | "edge" if cue and by_enemy:
            return Cue(cue.sound, cue.volume * ENEMY_VOLUME, cue.pitch)
        case "explode" if event.kind == Kind.ARMOUR:
            return Cue("explode", pitch=0.8, jolt=6)
        case "powerup":
            return _PRIZE_CUES.get(event.kind, cue)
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
