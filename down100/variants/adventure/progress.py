"""What Adventure leaves in a player's records: checkpoints, medals and the heroes they unlock."""

import operator

from down100.rules import tuning
from down100.rules.world import Down100World
from down100.variants.adventure.state import TUNING, Medal, state_of
from down100.view.characters import CHARACTERS, Character
from down100.view.themes import ZONES, theme_start
from shared.app.game_ui import Honour, Honours
from shared.run import Run
from shared.storage.records import Records
from shared.text.i18n import N_, _

_CHECKPOINT = "down100.checkpoint"
_BITS = {Medal.THROUGH: 1, Medal.RICH: 2, Medal.UNHURT: 4}  # as stored
MEDAL_NAMES = {Medal.THROUGH: N_("Through"), Medal.RICH: N_("Rich"), Medal.UNHURT: N_("Unhurt")}
_MEDAL_TERMS = {
    Medal.THROUGH: N_("Reach the bottom of the zone."),
    Medal.RICH: N_("Get through the zone with {gems} of its gems."),
    Medal.UNHURT: N_("Get through the zone without losing life."),
}


def how_to_win(medal: Medal) -> str:
    return _(_MEDAL_TERMS[medal]).format(gems=TUNING.rich_gems)


def _medals_key(zone: int) -> str:
    return f"down100.medals.{ZONES[zone].id}"


def zone_reached(world: Down100World) -> int:
    """A zone's flags count once a hero is past them, which is before the floor's number turns."""
    flags = theme_start((world.zone + 1) * tuning.FLOORS_PER_ZONE, world.course.floor_height)
    height = tuning.FIELD_HEIGHT - (flags - world.scroll)
    passed = height > 0 and any(hero.y < height for hero in world.heroes if hero.alive)
    return min(world.zone + passed, len(ZONES) - 1)


class Progress:
    def __init__(self, records: Records) -> None:
        self._records = records

    @property
    def checkpoint(self) -> int:
        """The deepest zone that a run may start from."""
        return min(len(ZONES) - 1, max(0, self._records.progress(_CHECKPOINT)))

    @property
    def medal_count(self) -> int:
        return sum(self.has(zone, medal) for zone in range(len(ZONES)) for medal in Medal)

    @property
    def unlocked(self) -> list[Character]:
        count = self.medal_count
        return [character for character in CHARACTERS if character.medals <= count]

    def has(self, zone: int, medal: Medal) -> bool:
        return bool(self._records.progress(_medals_key(zone)) & _BITS[medal])

    def keep(self, run: Run, world: Down100World) -> list[Character]:
        """Stores what the run has earned so far, and returns the heroes that this unlocks."""
        if not run.humans or run.practice or run.rewound or run.taken_over:
            return []
        before = self.unlocked
        if (zone := zone_reached(world)) > self.checkpoint:
            self._records.set_progress(_CHECKPOINT, zone)
        # A bot could win them all while its partner looked on.
        won = [] if run.with_bot else state_of(world).quest.medals
        for zone in {zone for zone, medal in won if not self.has(zone, medal)}:
            bits = sum(_BITS[medal] for medal in Medal if (zone, medal) in won)
            key = _medals_key(zone)
            self._records.set_progress(key, bits, operator.or_)
        return [character for character in self.unlocked if character not in before]

    def honours(self) -> list[Honours]:
        medals = [self._honour(zone, medal) for medal in Medal for zone in range(len(ZONES))]
        how, unlocked = _("Win {count} medals in Adventure."), self.unlocked
        heroes = [
            Honour(_(c.name), how.format(count=c.medals), c.picture("pin"), c in unlocked)
            for c in CHARACTERS
            if c.medals
        ]
        return [Honours(_("Medals"), medals), Honours(_("Heroes"), heroes)]

    def _honour(self, zone: int, medal: Medal) -> Honour:
        name = f"{_(ZONES[zone].name)} · {_(MEDAL_NAMES[medal])}"
        picture = f"down100/medal_{medal}_{ZONES[zone].id}"
        return Honour(name, how_to_win(medal), picture, self.has(zone, medal))
