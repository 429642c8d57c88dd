"""From a game's remembered choices and the party to its options, a run, and play."""

from dataclasses import replace
from functools import partial

from shared.app.game_ui import GameUI, chosen_difficulty
from shared.app.words import DIFFICULTY_NAMES
from shared.rules.rng import random_seed
from shared.run import Run
from shared.text.i18n import _
from shared.ui.menu import Row, choice_row
from shared.ui.twists import RANDOM, chosen_twist, with_twist
from shared.world import MAX_SEATS, Difficulty, Options


def check_choices(ui: GameUI) -> None:
    """Tells the player of any that was edited into something that the game does not offer."""
    check = partial(ui.shell.settings.check_choice, ui.mode.id)
    check("difficulty", Difficulty.NORMAL.value, DIFFICULTY_NAMES)
    check("practice", False)
    if variants := ui.mode.variants():
        check("variant", next(iter(variants)), variants)
        check("twist", "", ["", RANDOM, *(name for v in variants.values() for name in v.twists)])


def seats_allowed(ui: GameUI) -> range:
    variant = ui.mode.variants().get(ui.chosen_variant())
    return variant.players if variant else range(1, MAX_SEATS + 1)


def common_options(ui: GameUI) -> Options:
    """The party's number and the difficulty last chosen, with a random seed."""
    difficulty = chosen_difficulty(ui.shell.settings.choices(ui.mode.id))
    return Options(random_seed(), len(ui.shell.devices.party.members), difficulty)


def chosen_options(ui: GameUI, players: int | None = None) -> Options:
    """The options last chosen. `players` is for a room, whose seats are not the party's."""
    common, allowed = common_options(ui), seats_allowed(ui)
    common = replace(
        common,
        players=min(max(players or common.players, allowed[0]), allowed[-1]),
        extras=ui.mode.with_variant({}, ui.chosen_variant()),
    )
    choices, variant = ui.shell.settings.choices(ui.mode.id), ui.mode.variant(common)
    return with_twist(ui.options(choices, common), variant, chosen_twist(choices, variant))


def difficulty_row(ui: GameUI) -> Row:
    choices = ui.shell.settings.choices(ui.mode.id)
    return choice_row(
        _("Difficulty"),
        {level.value: _(name) for level, name in DIFFICULTY_NAMES.items()},
        chosen_difficulty(choices).value,
        partial(choices.__setitem__, "difficulty"),
        ui.describe_difficulty(chosen_difficulty(choices), ui.chosen_variant()),
    )


def run_with(ui: GameUI, options: Options) -> Run:
    """A run with the party in its seats, and with extra lives if they are on and fair."""
    settings, variant = ui.shell.settings, ui.mode.variant(options)
    if settings.extra_lives and variant and not variant.competitive:
        options = replace(options, extras=options.extras | {"extra_lives": settings.extra_lives})
    seats = ui.shell.devices.party.seats(range(options.players, options.players + 1))
    return Run(ui.mode, options, seats)


def chosen_run(ui: GameUI, options: Options | None = None) -> Run:
    """A run with the practice switch as last chosen; and all else too, with no `options`."""
    run = run_with(ui, options or chosen_options(ui))
    run.practice = ui.shell.settings.choices(ui.mode.id).get("practice") is True
    return run


def start_seated(ui: GameUI, run: Run) -> None:
    """Starts the run, unless someone in it has no device: the party screen then says who."""
    ui.shell.settings.save()
    if ui.shell.devices.can_play(run.humans):
        ui.start(run)
    else:
        ui.shell.audio.play("ui/error")
        ui.navigator.party()
