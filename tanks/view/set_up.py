"""Tank Battle's part of the set-up: what the player chose, as rows and as options.

The choices come from a file that people edit, so none of their values is trusted.
"""

from dataclasses import replace
from functools import partial

from shared.plain import Plain
from shared.storage.settings import Settings
from shared.text.i18n import N_, _
from shared.ui.menu import Row, choice_row, switch_row
from shared.world import Difficulty, Options
from tanks.rules.extras import USUAL_KILLS
from tanks.view import own_stage
from tanks.view.looks import CAMPAIGN, FRONTIER, VERSUS
from tanks.view.progress import Progress

STAGE_KEYS = {CAMPAIGN: "stage", FRONTIER: "frontier_stage", VERSUS: "arena"}
KILLS = (3, 5, 10, 15, 20)
_ONE_BRAIN = {
    Difficulty.EASY: N_("Enemies patrol at random, and your shots cannot harm the base."),
    Difficulty.NORMAL: N_("Enemies roam, then chase you, then make for the base."),
    Difficulty.HARD: N_("Enemies plan routes, aim, and dodge. Trees hide you from them."),
}
_MIXED_BRAINS = {
    Difficulty.EASY: N_("Most enemies only patrol, and your shots cannot harm the base."),
    Difficulty.NORMAL: N_("Some enemies patrol, some chase you, and a few hunt."),
    Difficulty.HARD: N_("More enemies hunt: they plan routes, aim, and dodge."),
}


def describe_difficulty(difficulty: Difficulty, variant: str) -> str:
    if variant == VERSUS:
        return _("A match has no enemies, so this changes nothing. Choose each bot's skill.")
    return _((_ONE_BRAIN if variant == CAMPAIGN else _MIXED_BRAINS)[difficulty])


def check(settings: Settings, mode_id: str, progresses: list[Progress]) -> None:
    """Tells the player of any that was edited into something that the game does not offer."""
    for progress in progresses:
        if key := STAGE_KEYS.get(progress.variant.id):
            settings.check_choice(mode_id, key, 1, progress.numbers)
    settings.check_choice(mode_id, "borrow_lives", True)
    settings.check_choice(mode_id, "teams", False)
    settings.check_choice(mode_id, "kills", USUAL_KILLS, KILLS)


def stage_number(choices: Plain, progress: Progress) -> int:
    number = choices.get(STAGE_KEYS.get(progress.variant.id, ""))
    return min(max(number, 1), progress.furthest_open) if isinstance(number, int) else 1


def choose_stage(choices: Plain, progress: Progress, number: int) -> None:
    """After the last that is open comes the first."""
    choices[STAGE_KEYS[progress.variant.id]] = (number - 1) % progress.furthest_open + 1
    if choices.get(own_stage.KEY):
        choices[own_stage.KEY] = ""


def with_switches(choices: Plain, options: Options, variant: str) -> Options:
    """Those at their default are left out, so that a game has one set of options."""
    switches: Plain = {}
    if variant != VERSUS:
        if options.players > 1 and _borrowing(choices):
            switches["borrow_lives"] = True
    elif _teams(choices):
        switches["teams"] = True
    elif _kills(choices) != USUAL_KILLS:
        switches["kills"] = _kills(choices)
    return replace(options, extras=options.extras | switches)


def versus_rows(choices: Plain) -> list[Row]:
    sides = choice_row(
        _("Sides"),
        {False: _("Free for all"), True: _("Teams")},
        _teams(choices),
        partial(choices.__setitem__, "teams"),
        _("In teams, players 1 and 3 meet players 2 and 4, and each side has a crystal to guard."),
    )
    kills = choice_row(
        _("Kills to win"),
        {kills: str(kills) for kills in KILLS},
        _kills(choices),
        partial(choices.__setitem__, "kills"),
        _("When time runs out, whoever leads wins."),
    )
    return [sides] if _teams(choices) else [sides, kills]


def borrowing_row(choices: Plain) -> Row:
    return switch_row(
        _("Borrow lives"),
        _borrowing(choices),
        partial(choices.__setitem__, "borrow_lives"),
        _("A player with no lives can press fire to borrow one from the partner who has most."),
    )


def _borrowing(choices: Plain) -> bool:
    return choices.get("borrow_lives") is not False


def _teams(choices: Plain) -> bool:
    return choices.get("teams") is True


def _kills(choices: Plain) -> int:
    kills = choices.get("kills")
    return kills if isinstance(kills, int) and kills in KILLS else USUAL_KILLS
