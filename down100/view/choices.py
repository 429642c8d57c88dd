"""Down 100's rows on the set-up screen, and the options and heroes that they come to."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from down100.rules import tuning
from down100.rules.options import ROUNDS, Extras, Layout
from down100.view.characters import CHARACTERS, Character, LineUp
from down100.view.progress import Progress
from down100.view.themes import ZONES
from down100.view.words import LAYOUT_NAMES
from shared.plain import Plain
from shared.text.i18n import N_, _
from shared.ui.menu import Row, choice_row, switch_row
from shared.ui.shell import Shell
from shared.world import MAX_SEATS, Options

ARCADE, ADVENTURE, VERSUS = "arcade", "adventure", "versus"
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
_LAYOUT_NOTES = {
    Layout.FAIR: N_("There is always a way down that costs no life. Finding it is up to you."),
    Layout.CLASSIC: N_("Pure chance. Some shafts cannot be survived."),
}
_SWITCHES = {"belts": N_("Belts"), "springs": N_("Springs"), "flips": N_("Flip floors")}


def check_choices(shell: Shell, mode_id: str) -> None:
    check = partial(shell.settings.check_choice, mode_id)
    check("shaft", RANDOM, (*_SHAFT_NAMES, *_FORMER_SHAFTS))
    check("seed", 0, range(10**_SEED_DIGITS))
    check("layout", Layout.FAIR.value, LAYOUT_NAMES)
    check("zone", 0, range(len(ZONES)))
    check("rounds", ROUNDS[0], ROUNDS)
    for key, usual in zip(_HERO_KEYS, CHARACTERS, strict=False):
        check(key, usual.id, [character.id for character in CHARACTERS])
    for switch in ("ghost", *_SWITCHES):
        check(switch, True)


class Choices:
    """The stored choices, as they apply to one variant. A value that makes no sense is ignored."""

    def __init__(self, shell: Shell, stored: Plain, variant: str, progress: Progress) -> None:
        self._shell, self._stored = shell, stored
        self._variant, self._progress = variant, progress

    @property
    def shaft(self) -> str:
        return ENTERED if self._stored.get("shaft") == ENTERED else RANDOM

    @property
    def line_up(self) -> LineUp:
        """Each seat has the hero that it chose, unless that is locked or an earlier seat has it."""
        free, heroes = self._progress.unlocked, []
        for key, usual in zip(_HERO_KEYS, CHARACTERS, strict=False):
            wanted = self._stored.get(key, usual.id)
            heroes.append(next((hero for hero in free if hero.id == wanted), free[0]))
            free.remove(heroes[-1])
        return tuple(heroes)

    def is_on(self, switch: str) -> bool:
        return self._stored.get(switch) is not False

    def options(self, common: Options) -> Options:
        extras: Plain = {}
        if self._variant == ARCADE:
            belts, springs, flips = map(self.is_on, _SWITCHES)
            extras = Extras(self._layout, belts, springs, flips).plain()
        if self._zone:
            extras["zone"] = self._zone
        if self._variant == VERSUS and self._rounds != ROUNDS[0]:
            extras["rounds"] = self._rounds
        seed = self._seed if self.shaft == ENTERED else common.seed
        return replace(common, seed=seed, extras=extras | common.extras)

    def setup_rows(self) -> list[Row]:
        if self._variant == VERSUS:
            names = {rounds: _("{rounds} rounds").format(rounds=rounds) for rounds in ROUNDS}
            note = _("The last hero alive takes a round. This many win the match.")
            own = [choice_row(_("First to"), names, self._rounds, self._chooser("rounds"), note)]
        else:
            own = [self._zone_row()] if self._variant == ADVENTURE or self._practising else []
        return [*own, self._hero_row(0, _("Hero"))]

    def more_rows(self) -> list[Row]:
        rows = [self._shaft_row()]
        if self._variant != VERSUS:
            note = _("On a shaft that you have played before, race your best run.")
            rows.append(switch_row(_("Ghost"), self.is_on("ghost"), self._chooser("ghost"), note))
        if self._variant == ARCADE:
            rows += self._platform_rows()
        label = _("P{number}'s hero")
        return rows + [self._hero_row(n, label.format(number=n + 1)) for n in range(1, MAX_SEATS)]

    @property
    def _practising(self) -> bool:
        return self._stored.get("practice") is True

    @property
    def _deepest_start(self) -> int:
        if self._variant == VERSUS:
            return 0
        if self._practising:
            return len(ZONES) - 1
        return self._progress.checkpoint if self._variant == ADVENTURE else 0

    @property
    def _zone(self) -> int:
        zone = self._stored.get("zone")
        return zone if type(zone) is int and 0 <= zone <= self._deepest_start else 0

    @property
    def _rounds(self) -> int:
        return next((n for n in ROUNDS if n == self._stored.get("rounds")), ROUNDS[0])

    @property
    def _layout(self) -> Layout:
        return Layout.CLASSIC if self._stored.get("layout") == Layout.CLASSIC else Layout.FAIR

    @property
    def _seed(self) -> int:
        seed = self._stored.get("seed")
        return seed if type(seed) is int and 0 <= seed < 10**_SEED_DIGITS else 0

    def _chooser(self, name: str) -> partial[None]:
        return partial(self._stored.__setitem__, name)

    def _zone_row(self) -> Row:
        names = {
            zone: f"{max(1, zone * tuning.FLOORS_PER_ZONE)} · {_(ZONES[zone].name)}"
            for zone in range(self._deepest_start + 1)
        }
        if self._practising:
            note = _("Practice may start in any zone.")
        else:
            note = _("Any zone that you have reached. Only runs from floor 1 enter the records.")
        return choice_row(_("Start from"), names, self._zone, self._chooser("zone"), note)

    def _hero_row(self, seat: int, label: str) -> Row:
        line_up, count = self.line_up, self._progress.medal_count
        open_to_it = [hero for hero in self._progress.unlocked if hero not in line_up[:seat]]
        note = _("Heroes differ in looks alone.")
        if coming := next((hero for hero in CHARACTERS if hero.medals > count), None):
            more = _("Adventure's medals unlock more: you have {count}, and the next needs {need}.")
            note += "\n" + more.format(count=count, need=coming.medals)

        def choose(hero: Character) -> None:
            self._stored[_HERO_KEYS[seat]] = hero.id

        return choice_row(label, {h: _(h.name) for h in open_to_it}, line_up[seat], choose, note)

    def _platform_rows(self) -> list[Row]:
        layout = self._layout
        names = {value.value: _(name) for value, name in LAYOUT_NAMES.items()}
        note = _("Switch them off, and plain platforms take their place.")
        return [
            choice_row(
                _("Layout"), names, layout.value, self._chooser("layout"), _(_LAYOUT_NOTES[layout])
            ),
            *(
                switch_row(_(name), self.is_on(switch), self._chooser(switch), note)
                for switch, name in _SWITCHES.items()
            ),
        ]

    def _shaft_row(self) -> Row:
        shaft = self.shaft
        names = {value: _(name).format(seed=self._seed) for value, name in _SHAFT_NAMES.items()}
        row = choice_row(_("Shaft"), names, shaft, self._chooser("shaft"), _(_SHAFT_NOTES[shaft]))
        return replace(row, do=self._ask_seed) if shaft == ENTERED else row

    def _ask_seed(self) -> None:
        from shared.ui.text_entry import TextEntryScreen

        def entered(text: str) -> None:
            if text.isdecimal():
                self._stored["seed"] = int(text)

        shell, shown = self._shell, str(self._seed)
        shell.screens.push(
            TextEntryScreen(shell, _("Seed"), shown, entered, _SEED_DIGITS, digits_only=True)
        )
