"""What an Adventure remembers. All of it is frozen, so saves and observations can share it."""

from enum import StrEnum
from typing import Annotated, Any, Self, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from down100.rules import tuning
from down100.rules.heroes import Hero
from down100.rules.options import DEEPEST, Extras
from down100.rules.shaft import Shaft
from down100.rules.state import State
from down100.variants.adventure.builds import PERKS, TRAITS, Boon, boon_of
from down100.variants.adventure.creatures import SPECIES, Creature
from down100.variants.adventure.guardian import Guardian
from down100.variants.adventure.tuning import TUNING
from shared.plain import Plain
from shared.world import Options

_Count = Annotated[int, Meta(ge=0, le=10**9)]


class Foe(StrEnum):
    """The causes of hurt that only an adventure has."""

    CREATURE = "creature"
    GUARDIAN = "guardian"


class Medal(StrEnum):
    THROUGH = "through"
    RICH = "rich"
    UNHURT = "unhurt"


class Kit(Struct, frozen=True):
    """One seat's build, and what it is doing with it."""

    hero: str
    perks: Annotated[tuple[str, ...], Meta(max_length=len(PERKS))] = ()
    purse: _Count = 0
    """The gems that have not been spent."""
    ropes_used: _Count = 0
    """The ropes used in this zone."""
    firing: bool = False
    """Fire was held on the last tick. A dive needs a fresh press."""
    diving: bool = False
    dwell: _Count | None = None
    """Ticks of standing still on one of a shop's pads. None until the hero has walked there."""
    ready: bool = False
    """The hero has been to the shop's door."""


class Shop(Struct, frozen=True):
    wares: Annotated[tuple[str, ...], Meta(max_length=TUNING.wares)]
    """Perks, from the left. There are none once the heroes have gone through the door."""
    clock: _Count = 0


class Quest(Struct, frozen=True):
    """The whole team's progress."""

    gems: _Count = 0
    """Gems taken in this zone."""
    hurt: bool = False
    """Someone has lost life in this zone."""
    medals: tuple[tuple[Annotated[int, Meta(ge=0, le=4)], Medal], ...] = ()
    """The zone and the medal, for each one won in this run."""
    vault_ticks: _Count = 0
    """Ticks since the chest appeared."""
    depth: Annotated[int, Meta(ge=0, le=DEEPEST)] = 0
    kits: tuple[Kit, ...] = ()
    """By seat."""
    shop: Shop | None = None
    guardian: Guardian | None = None

    def boon(self, seat: int) -> Boon:
        kit = self.kits[seat]
        return boon_of(self.depth, kit.hero, kit.perks)

    def price(self, seat: int, perk: str) -> int:
        return PERKS[perk].price_for(self.boon(seat))

    def can_buy(self, seat: int, perk: str) -> bool:
        kit = self.kits[seat]
        return perk not in kit.perks and kit.purse >= self.price(seat, perk)

    def medals_due(self) -> list[Medal]:
        """What the team earns if it gets through the zone as things stand."""
        earned = {
            Medal.THROUGH: True,
            Medal.RICH: self.gems >= TUNING.rich_gems,
            Medal.UNHURT: not self.hurt,
        }
        return [medal for medal, is_earned in earned.items() if is_earned]


class AdventureState(State, kw_only=True):
    quest: Quest
    creatures: Annotated[tuple[Creature, ...], Meta(max_length=64)] = ()

    def checks(self) -> dict[str, bool]:
        kits, shop = self.quest.kits, self.quest.shop
        perks = {*(shop.wares if shop else ()), *(perk for kit in kits for perk in kit.perks)}
        rows = [creature.row for creature in self.creatures]
        return super().checks() | {
            "kits for other seats": len(kits) in (0, self.options.players),
            "a halt with no floor": bool(self.platforms or not (shop or self.quest.guardian)),
            "a shop with no way on": len(self.platforms) > 1 or not (shop and shop.wares),
            "an unknown hero": all(kit.hero in TRAITS for kit in kits),
            "an unknown perk": perks <= PERKS.keys(),
            "an unknown creature": all(each.species in SPECIES for each in self.creatures),
            "creatures that share a row": len(set(rows)) == len(rows),
        }

    @classmethod
    def read(cls, plain: Plain) -> Self:
        """A game stored before there were shops has no kits, and has spent no gems."""
        state = super().read(plain)
        if not state.quest.kits:
            pairs = zip(new_kits(state.options), state.heroes, strict=True)
            kits = tuple(replace(kit, purse=hero.gems) for kit, hero in pairs)
            state.quest = replace(state.quest, kits=kits)
        for hero in state.heroes:
            hero.life = min(hero.life, tuning.MAX_LIFE + state.quest.boon(hero.seat).life)
        return state


def new_kits(options: Options) -> tuple[Kit, ...]:
    return tuple(Kit(hero) for hero in Extras.of(options).heroes[: options.players])


def state_of(shaft: Shaft) -> AdventureState:
    return cast(AdventureState, shaft.state)


def quest_of(shaft: Shaft) -> Quest:
    return state_of(shaft).quest


def change_quest(shaft: Shaft, **changes: Any) -> None:
    state_of(shaft).quest = replace(quest_of(shaft), **changes)


def change_kit(shaft: Shaft, hero: Hero, /, **changes: Any) -> None:
    kits = list(quest_of(shaft).kits)
    kits[hero.seat] = replace(kits[hero.seat], **changes)
    change_quest(shaft, kits=tuple(kits))
