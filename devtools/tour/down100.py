"""Down 100's screens."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from msgspec.structs import replace

from devtools.driver import Driver
from devtools.tour.steps import Stop, game_stops, setup, show, then, to_its_end, ui_of, win
from down100.mode import MODE
from down100.rules.twists import TWISTS
from shared.commands import IDLE, Command
from shared.run import Run
from shared.world import Difficulty, Options, Status

_ITEMS = ("glove", "bomb", "swap", "quake", "bubble", "life")
_FOUR = (None, "novice", "casual", "expert")


def _run_until(run: Run, until: Callable[[Any], object] = lambda _world: False) -> Run:
    while run.world.status is Status.PLAYING and not until(run.world):
        run.step([IDLE] * run.humans)
    return run


def _adventure(driver: Driver, zone: int) -> None:
    options = Options(
        7, 4, Difficulty.EASY, {"variant": "adventure", "zone": zone, "extra_lives": 2}
    )
    show(driver, _run_until(Run(MODE, options, _FOUR), lambda world: world.tick >= 240))


def _descent(until: Callable[[Any], object], players: int = 1, **extras: object) -> Run:
    """The experts play an Adventure until the world is as wanted."""
    options = Options(
        7, players, Difficulty.HARD, {"variant": "adventure", "extra_lives": 5, **extras}
    )
    return _run_until(Run(MODE, options, range(players)), until)


def _dive(driver: Driver) -> None:
    show(driver, _descent(lambda world: world.state.quest.kits[0].diving, zone=1))
    driver.ticks(2)


def _first_creature(driver: Driver) -> None:
    """A person takes over from the expert as the first creature comes into sight."""
    run = _descent(lambda world: world.observe(0).creatures)
    run.give_seats_to_bots([])
    show(driver, run)
    driver.wait(0.4)


def _depths(driver: Driver) -> None:
    driver.app.profile.records.set_progress("down100.depth", 3)
    driver.app.shell.settings.choices(MODE.id).update(variant="adventure", depth=2)
    setup(driver, MODE.id)


def _shop(driver: Driver, players: int = 1) -> None:
    def is_buying(world: Any) -> bool:
        return bool(world.state.quest.shop and (world.state.quest.kits[0].dwell or 0) > 20)

    show(driver, _descent(is_buying, players, zone=3, depth=2, hero="king"))


def _warden(driver: Driver) -> None:
    def is_warning(world: Any) -> bool:
        warden = world.state.quest.guardian
        return bool(
            warden and warden.attack == "rocks" and warden.act == "attack" and warden.clock > 20
        )

    show(driver, _descent(is_warning, zone=4))


def _vault(driver: Driver) -> None:
    show(driver, _descent(lambda _world: False, zone=4))
    driver.wait(1)


def _match(wins: tuple[int, ...]) -> Run:
    """Only the last seat plays, so that it soon takes the round."""
    options = Options(7, len(wins), Difficulty.HARD, {"variant": "versus"})
    world: Any = MODE.create(options)
    world.state.match = replace(world.state.match, wins=wins, round=1 + sum(wins))
    return Run(MODE, options, [len(wins) - 1], world)


def _scoreboard(driver: Driver) -> None:
    run = _run_until(_match((1, 0, 2, 0)), lambda world: world.state.match.phase == "score")
    show(driver, run)
    driver.wait(1)


def _brawl(until: Callable[[Any], object], seed: int = 7, **extras: object) -> Run:
    """Four bots play Versus until the world is as wanted."""
    options = Options(seed, 4, extras={"variant": "versus", **extras})
    return _run_until(Run(MODE, options, ["casual"] * 4), until)


def _twist(driver: Driver, twist: str) -> None:
    show(driver, _brawl(lambda world: world.clock >= 328, 3, twist=twist, rounds=1))


def _twisted_arcade() -> Run:
    return _run_until(Run(MODE, Options(7, extras={"twist": "wind"}), [0]), lambda w: w.tick > 260)


def _item(driver: Driver, item: str) -> None:
    """The first seat finds the item in a crate, and uses it at once."""
    from down100.variants.versus.items import give
    from down100.variants.versus.state import Item

    run = _brawl(
        lambda world: world.clock > 141, seed=_ITEMS.index(item), zone=_ITEMS.index(item) % 5
    )
    run.give_seats_to_bots([1, 2, 3])
    game, world = show(driver, run), cast(Any, run.world)
    give(world, world.heroes[0], Item(item))
    for tick in range(13):
        game.field.play_events(world.events)
        run.step([Command(fire=tick > 0)])
        game.field.follow()
        game.field.animate()


def _haunting(driver: Driver) -> None:
    def is_haunted(world: Any) -> bool:
        drops = [kit.drop for kit in world.state.kits if kit.drop]
        return len(drops) > 1 and len(world.living) == 2 and any(d.y < 240 for d in drops)

    show(driver, _brawl(is_haunted))


def _help(driver: Driver, variant: str) -> None:
    ui_of(driver, MODE.id).show_help(variant)


_shaft_won = partial(win, game="down100", zone=4)

STOPS: dict[str, Stop] = {
    **game_stops("down100"),
    "down100-won": _shaft_won,
    "down100-arcade-twist": lambda driver: show(driver, _twisted_arcade()),
    "down100-endless": then(_shaft_won, "enter", 0.5),
}
_ADVENTURE: dict[str, Stop] = {
    "down100-adventure": partial(_adventure, zone=2),
    "down100-adventure-help": then(partial(_help, variant="adventure"), "right"),
    "down100-creatures-help": then(partial(_help, variant="adventure"), *["right"] * 4),
    "down100-perks-help": then(partial(_help, variant="adventure"), "left"),
    "down100-depths": then(_depths, *["down"] * 4),
    "down100-first-creature": _first_creature,
    "down100-dive": _dive,
    "down100-shop": _shop,
    "down100-build": then(partial(_shop, players=4), 1, "escape"),
    "down100-warden": _warden,
    "down100-vault": _vault,
    "down100-home": then(_vault, 2, "enter", 1),
}
_VERSUS: dict[str, Stop] = {
    "down100-versus": lambda driver: show(driver, _match((0, 0, 0, 0))),
    "down100-versus-help": partial(_help, variant="versus"),
    "down100-crates-help": then(partial(_help, variant="versus"), "right"),
    "down100-ghosts": _haunting,
    **{f"down100-item-{item}": partial(_item, item=item) for item in _ITEMS},
    **{f"down100-twist-{twist}": partial(_twist, twist=twist) for twist in TWISTS},
    "down100-versus-score": _scoreboard,
    "down100-versus-won": lambda driver: to_its_end(driver, _run_until(_match((1, 0, 2, 2)))),
}
for _variant, _stops in {"adventure": _ADVENTURE, "versus": _VERSUS}.items():
    if _variant in MODE.variants():
        STOPS |= _stops
