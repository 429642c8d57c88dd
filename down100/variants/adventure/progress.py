"""What Adventure leaves in a player's records: checkpoints, medals, depths and finds."""

import operator

from down100.rules import tuning
from down100.rules.world import Down100World
from down100.variants.adventure.builds import DEPTHS, PERKS, TRAITS
from down100.variants.adventure.creatures import SPECIES
from down100.variants.adventure.fights import foes
from down100.variants.adventure.state import Medal, quest_of
from down100.variants.adventure.tuning import TUNING
from down100.view.characters import CHARACTERS, Character
from down100.view.themes import ZONES, theme_start
from shared.app.game_ui import Honour, Honours
from shared.run import Run
from shared.storage.records import Records
from shared.text.i18n import N_, _
from shared.world import Status

_CHECKPOINT, _DEPTH, _FOUND = "down100.checkpoint", "down100.depth", "down100.found."
_BITS = {Medal.THROUGH: 1, Medal.RICH: 2, Medal.UNHURT: 4}  # as stored
MEDAL_NAMES = {Medal.THROUGH: N_("Through"), Medal.RICH: N_("Rich"), Medal.UNHURT: N_("Unhurt")}
_MEDAL_TERMS = {
    Medal.THROUGH: N_("Reach the bottom of the zone."),
    Medal.RICH: N_("Get through the zone with {gems} of its gems."),
    Medal.UNHURT: N_("Get through the zone without losing life."),
}


def how_to_win(medal: Medal) -> str:
    return _(_MEDAL_TERMS[medal]).format(gems=TUNING.rich_gems)


def describe_trait(hero: Character) -> str:
    trait = TRAITS[hero.id]
    return _("{gift} Drawback: {cost}").format(gift=_(trait.gift), cost=_(trait.cost))


def depth_name(depth: int) -> str:
    return f"{depth} · {_(DEPTHS[depth - 1].name)}" if depth else _("First descent")


def _checkpoint_key(depth: int) -> str:
    return f"{_CHECKPOINT}.{depth}" if depth else _CHECKPOINT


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

    def checkpoint(self, depth: int = 0) -> int:
        """The deepest zone that a run at this depth may start from."""
        return min(len(ZONES) - 1, max(0, self._records.progress(_checkpoint_key(depth))))

    @property
    def deepest(self) -> int:
        """The hardest depth that is open. A win from before there were depths opens the first."""
        won_before = self.has(len(ZONES) - 1, Medal.THROUGH) and not self.has_found("warden")
        return min(len(DEPTHS), max(self._records.progress(_DEPTH), won_before))

    def has_found(self, name: str) -> bool:
        return bool(self._records.progress(_FOUND + name))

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
        quest, stored = quest_of(world), self._records.progress
        finds = [foe.kind for foe in foes(world) if foe.y > 0 or foe.kind == "warden"]
        finds += quest.shop.wares if quest.shop else ()
        reached = {_FOUND + name: 1 for name in finds if name != "rock"}
        reached[_checkpoint_key(quest.depth)] = zone_reached(world)
        # A bot could win them all while its partner looked on.
        won = () if run.with_bot else quest.medals
        opened = quest.depth + 1 if world.status is Status.WON and not run.with_bot else 0
        reached[_DEPTH] = max(self.deepest, opened)
        if news := {key: value for key, value in reached.items() if value > stored(key)}:
            self._records.set_many_progress(news)
        if all(self.has(zone, medal) for zone, medal in won):
            return []
        before = self.unlocked
        bits = {_medals_key(z): sum(_BITS[m] for m in Medal if (z, m) in won) for z, _medal in won}
        self._records.set_many_progress(bits, operator.or_)
        return [character for character in self.unlocked if character not in before]

    def honours(self) -> list[Honours]:
        medals = [self._honour(zone, medal) for medal in Medal for zone in range(len(ZONES))]
        return [
            Honours(_("Medals"), medals),
            Honours(_("Heroes"), [self._hero(hero) for hero in CHARACTERS]),
            Honours(_("Depths"), [self._depth(depth) for depth in range(1, len(DEPTHS) + 1)]),
            Honours(_("Creatures"), [*map(self._creature, SPECIES), self._warden()]),
            Honours(_("Perks"), [self._perk(perk) for perk in PERKS]),
        ]

    def _hero(self, hero: Character) -> Honour:
        is_open, how = hero in self.unlocked, _("Win {count} medals in Adventure.")
        about = describe_trait(hero) if is_open else how.format(count=hero.medals)
        return Honour(_(hero.name), about, hero.picture("pin"), is_open)

    def _depth(self, depth: int) -> Honour:
        is_open, how = depth <= self.deepest, _("To open it, win at: {depth}")
        about = _(DEPTHS[depth - 1].line) if is_open else how.format(depth=depth_name(depth - 1))
        return Honour(depth_name(depth), about, f"down100/depth_{depth}", is_open)

    def _creature(self, id: str) -> Honour:
        name, line, habits = SPECIES[id]
        home = _("Look for it in this zone: {zone}").format(zone=_(ZONES[min(habits.floors)].name))
        return Honour(
            _(name), _(line) if self.has_found(id) else home, f"down100/{id}_0", self.has_found(id)
        )

    def _warden(self) -> Honour:
        about = _("It guards the Vault, on floor 100.")
        return Honour(_("The Warden"), about, "down100/warden_face", self.has_found("warden"))

    def _perk(self, id: str) -> Honour:
        about = _(PERKS[id].line) if self.has_found(id) else _("Look for it in the shops.")
        return Honour(_(PERKS[id].name), about, f"down100/perk_{id}", self.has_found(id))

    def _honour(self, zone: int, medal: Medal) -> Honour:
        name = f"{_(ZONES[zone].name)} · {_(MEDAL_NAMES[medal])}"
        picture = f"down100/medal_{medal}_{ZONES[zone].id}"
        return Honour(name, how_to_win(medal), picture, self.has(zone, medal))
