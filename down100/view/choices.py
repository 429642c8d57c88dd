"""Down 100's rows on the set-up screen, and the options that they come to."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from functools import partial

from down100.rules.options import Extras, Layout, daily_seed
from down100.view.words import LAYOUT_NAMES
from shared.i18n import N_, _
from shared.plain import Plain, to_plain
from shared.ui.menu import Row, choice_row, switch_row
from shared.ui.shell import Shell
from shared.world import Options

RANDOM, DAILY, ENTERED = "random", "daily", "entered"
_SEED_DIGITS = 10
_SHAFT_NAMES = {RANDOM: N_("Random"), DAILY: N_("Daily"), ENTERED: N_("Seed {seed}")}
_SHAFT_NOTES = {
    RANDOM: N_("A new shaft every time. Or play the daily shaft, or a friend's seed."),
    DAILY: N_("Today's shaft, the same for everyone who picks the same difficulty and platforms."),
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
    check("shaft", RANDOM, _SHAFT_NAMES)
    check("seed", 0, range(10**_SEED_DIGITS))
    check("layout", Layout.FAIR.value, LAYOUT_NAMES)
    for switch in ("ghost", *_SWITCHES):
        check(switch, True)


def shaft_choice(choices: Plain) -> str:
    return choices["shaft"] if choices.get("shaft") in _SHAFT_NAMES else RANDOM


def is_on(choices: Plain, switch: str) -> bool:
    return choices.get(switch) is not False


def _layout(choices: Plain) -> Layout:
    return Layout.CLASSIC if choices.get("layout") == Layout.CLASSIC else Layout.FAIR


def _entered_seed(choices: Plain) -> int:
    seed = choices.get("seed")
    return seed if type(seed) is int and 0 <= seed < 10**_SEED_DIGITS else 0


def chosen_options(choices: Plain, common: Options) -> Options:
    extras = Extras(_layout(choices), **{switch: is_on(choices, switch) for switch in _SWITCHES})
    seeds = {RANDOM: common.seed, DAILY: daily_seed(date.today()), ENTERED: _entered_seed(choices)}
    return replace(common, seed=seeds[shaft_choice(choices)], extras=to_plain(extras))


def setup_rows(shell: Shell, choices: Plain) -> list[Row]:
    def chooser(name: str) -> partial[None]:
        return partial(choices.__setitem__, name)

    layout = _layout(choices)
    layouts = {value.value: _(name) for value, name in LAYOUT_NAMES.items()}
    switched_off = _("Switch them off, and plain platforms take their place.")
    return [
        _shaft_row(shell, choices),
        switch_row(
            _("Ghost"),
            is_on(choices, "ghost"),
            chooser("ghost"),
            _("On a shaft that you have played before, race your best run."),
        ),
        choice_row(_("Layout"), layouts, layout.value, chooser("layout"), _(_LAYOUT_NOTES[layout])),
        *(
            switch_row(_(name), is_on(choices, switch), chooser(switch), switched_off)
            for switch, name in _SWITCHES.items()
        ),
    ]


def _shaft_row(shell: Shell, choices: Plain) -> Row:
    shaft, seed = shaft_choice(choices), _entered_seed(choices)
    names = {value: _(name).format(seed=seed) for value, name in _SHAFT_NAMES.items()}
    choose = partial(choices.__setitem__, "shaft")
    row = choice_row(_("Shaft"), names, shaft, choose, _(_SHAFT_NOTES[shaft]))
    return replace(row, do=partial(_ask_seed, shell, choices)) if shaft == ENTERED else row


def _ask_seed(shell: Shell, choices: Plain) -> None:
    from shared.ui.text_entry import TextEntryScreen

    def entered(text: str) -> None:
        if text.isdecimal():
            choices["seed"] = int(text)

    shown = str(_entered_seed(choices))
    shell.screens.push(
        TextEntryScreen(shell, _("Seed"), shown, entered, _SEED_DIGITS, digits_only=True)
    )
