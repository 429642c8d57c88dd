"""From a game's remembered choices to its options, and to a run."""

from dataclasses import replace
from functools import partial

from shared.app.game_ui import GameUI
from shared.app.setup import lineup
from shared.app.words import DIFFICULTY_NAMES
from shared.plain import Plain
from shared.rules.rng import random_seed
from shared.run import Run
from shared.world import MAX_SEATS, Difficulty, Options


def check_choices(ui: GameUI) -> None:
    """Tells the player of any that was edited into something that the game does not offer."""
    check = partial(ui.shell.settings.check_choice, ui.mode.id)
    check("players", "one", (*lineup.PRESETS, lineup.CUSTOM))
    for key in lineup.SEAT_KEYS:
        check(key, lineup.EMPTY, lineup.SITTERS)
    check("difficulty", Difficulty.NORMAL.value, DIFFICULTY_NAMES)
    check("practice", False)
    if variants := ui.mode.variants():
        check("variant", next(iter(variants)), variants)


def chosen_difficulty(choices: Plain) -> Difficulty:
    known = choices.get("difficulty") in DIFFICULTY_NAMES
    return Difficulty(choices["difficulty"]) if known else Difficulty.NORMAL


def seats_allowed(ui: GameUI) -> range:
    variant = ui.mode.variants().get(ui.chosen_variant())
    return variant.players if variant else range(1, MAX_SEATS + 1)


def chosen_lineup(ui: GameUI) -> lineup.Lineup:
    stored = lineup.stored_lineup(ui.shell.settings.choices(ui.mode.id))
    return lineup.fitted(stored, seats_allowed(ui))


def common_options(choices: Plain) -> Options:
    """The players and difficulty last chosen, with a random seed."""
    return Options(random_seed(), len(lineup.stored_lineup(choices)), chosen_difficulty(choices))


def chosen_options(ui: GameUI, players: int | None = None) -> Options:
    """All that was last chosen. `players` is for a room, whose seats are not the set-up's."""
    choices, allowed = ui.shell.settings.choices(ui.mode.id), seats_allowed(ui)
    common = replace(
        common_options(choices),
        players=min(max(players or len(chosen_lineup(ui)), allowed[0]), allowed[-1]),
        extras=ui.mode.with_variant({}, ui.chosen_variant()),
    )
    return ui.options(choices, common)


def run_with(ui: GameUI, options: Options, seats: lineup.Lineup) -> Run:
    """A run with the seats' names, and with extra lives if they are on and fair."""
    settings, variant = ui.shell.settings, ui.mode.variant(options)
    if settings.extra_lives and variant and not variant.competitive:
        options = replace(options, extras=options.extras | {"extra_lives": settings.extra_lives})
    seats = lineup.fitted(seats, range(options.players, options.players + 1))
    return Run(ui.mode, options, lineup.seats_of(seats, settings))


def chosen_run(ui: GameUI, options: Options | None = None) -> Run:
    """A run with the seats and practice switch last chosen; and all else too, with no `options`."""
    run = run_with(ui, options or chosen_options(ui), chosen_lineup(ui))
    run.practice = ui.shell.settings.choices(ui.mode.id).get("practice") is True
    return run
