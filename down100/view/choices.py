"""The set-up screen's rows that variants share, and the stored choices behind them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from down100.rules import tuning
from down100.view.characters import CHARACTERS, Character, LineUp
from down100.view.themes import ZONES
from shared.plain import Plain
from shared.text.i18n import N_, _
from shared.ui.menu import Row, choice_row, switch_row
from shared.ui.shell import Shell
from shared.ui.widgets import SEAT_COLOURS
from shared.world import MAX_SEATS

T = TypeVar("T")

RANDOM, ENTERED = "random", "entered"
_FORMER_SHAFTS = ("daily",)  # which stored choices may still name; they play as random
_SEED_DIGITS = 10
_HERO_KEYS = tuple(f"hero_{seat + 1}" for seat in range(MAX_SEATS))
_SHAFT_NAMES = {RANDOM: N_("Random"), ENTERED: N_("Seed {seed}")}
_SHAFT_NOTES = {
    RANDOM: N_("A new shaft every time. Or enter a seed, to play one shaft again and again."),
    ENTERED: N_(
        "Select to enter a seed. Friends with the same seed and choices get the same shaft."
    ),
}


class Choices:
    """The stored choices. A value that makes no sense is ignored."""

    def __init__(self, shell: Shell, stored: Plain, unlocked: Sequence[Character]) -> None:
        self._shell, self._stored, self._unlocked = shell, stored, unlocked

    @staticmethod
    def check(check: Callable[..., object]) -> None:
        """Passes each common choice to `Settings.check_choice`, with its default and its values."""
        check("shaft", RANDOM, (*_SHAFT_NAMES, *_FORMER_SHAFTS))
        check("seed", 0, range(10**_SEED_DIGITS))
        check("zone", 0, range(len(ZONES)))
        check("ghost", True)
        for key, usual in zip(_HERO_KEYS, CHARACTERS, strict=False):
            check(key, usual.id, [character.id for character in CHARACTERS])

    @property
    def shaft(self) -> str:
        return ENTERED if self._stored.get("shaft") == ENTERED else RANDOM

    @property
    def heroes(self) -> LineUp:
        """Each place of the party has the hero that it chose, if that is unlocked and free."""
        free, heroes = list(self._unlocked), []
        for key, usual in zip(_HERO_KEYS, CHARACTERS, strict=False):
            wanted = self._stored.get(key, usual.id)
            heroes.append(next((hero for hero in free if hero.id == wanted), free[0]))
            free.remove(heroes[-1])
        return tuple(heroes)

    @property
    def line_up(self) -> LineUp:
        """The heroes by the seats of a run, each in its seat's colour."""
        heroes, places = self.heroes, self._shell.devices.party.colours
        return tuple(replace(heroes[place], colour=SEAT_COLOURS[place][0]) for place in places)

    @property
    def seed(self) -> int:
        return self.one_of("seed", range(10**_SEED_DIGITS))

    @property
    def practising(self) -> bool:
        return self._stored.get("practice") is True

    def is_on(self, switch: str) -> bool:
        return self._stored.get(switch) is not False

    def one_of(self, name: str, values: Sequence[T]) -> T:
        """The stored value if it is one of these, or else the first of them."""
        value: Any = self._stored.get(name)
        return value if type(value) is type(values[0]) and value in values else values[0]

    def chooser(self, name: str) -> partial[None]:
        return partial(self._stored.__setitem__, name)

    def zone(self, checkpoint: int = 0) -> Plain:
        """The extras that start a run in the chosen zone, if that is no deeper than is allowed."""
        zone = self.one_of("zone", self._starts(checkpoint))
        return {"zone": zone} if zone else {}

    def zone_row(self, checkpoint: int = 0) -> Row:
        starts = self._starts(checkpoint)
        names = {z: f"{max(1, z * tuning.FLOORS_PER_ZONE)} · {_(ZONES[z].name)}" for z in starts}
        if self.practising:
            note = _("Practice may start in any zone.")
        else:
            note = _("Any zone that you have reached. Only runs from floor 1 enter the records.")
        chosen = self.one_of("zone", starts)
        return choice_row(_("Start from"), names, chosen, self.chooser("zone"), note)

    def _starts(self, checkpoint: int) -> range:
        return range(len(ZONES) if self.practising else checkpoint + 1)

    def ghost_row(self) -> Row:
        note = _("On a shaft that you have played before, race your best run.")
        return switch_row(_("Ghost"), self.is_on("ghost"), self.chooser("ghost"), note)

    def hero_row(self, place: int, note: Callable[[Character], str]) -> Row:
        """A hero that a bot or an empty place has is swapped for this place's."""
        heroes = self.heroes
        taken = [heroes[m.place] for m in self._shell.devices.party.people if m.place != place]
        names = {hero: _(hero.name) for hero in self._unlocked if hero not in taken}

        def choose(hero: Character) -> None:
            swapped = {hero: heroes[place], heroes[place]: hero}
            for key, own in zip(_HERO_KEYS, heroes, strict=True):
                self._stored[key] = swapped.get(own, own).id

        return choice_row(_("Hero"), names, heroes[place], choose, note(heroes[place]))

    def shaft_row(self) -> Row:
        shaft = self.shaft
        names = {value: _(name).format(seed=self.seed) for value, name in _SHAFT_NAMES.items()}
        row = choice_row(_("Shaft"), names, shaft, self.chooser("shaft"), _(_SHAFT_NOTES[shaft]))
        return replace(row, do=self._ask_seed) if shaft == ENTERED else row

    def _ask_seed(self) -> None:
        from shared.ui.text_entry import TextEntryScreen

        def entered(text: str) -> None:
            if text.isdecimal():
                self._stored["seed"] = int(text)

        shell, shown = self._shell, str(self.seed)
        shell.screens.push(
            TextEntryScreen(shell, _("Seed"), shown, entered, _SEED_DIGITS, digits_only=True)
        )
