"""Finds the modes that are installed: our own three, and those of other packages."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from operator import index
from typing import NamedTuple

from shared.mode import Mode
from shared.text.i18n import _
from shared.world import Options

ENTRY_POINT_GROUP = "bumpcade.modes"


class Installed(NamedTuple):
    modes: dict[str, Mode]
    mods: set[str]
    """The ids of those that came from other packages."""
    left_out: list[str]
    """A line for each mode that would not load, with its name and the cause."""


@cache
def installed() -> Installed:
    """Loads every entry point. A mode of another package that fails costs only itself."""
    modes: dict[str, Mode] = {}
    mods, left_out = set(), []
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=_is_a_mod):
        if not _is_a_mod(entry):
            modes[entry.name] = entry.load()
            continue
        try:
            mode = _load_mod(entry, modes)
        except (Exception, SystemExit) as problem:
            left_out.append(left_out_line(entry.name, problem))
        else:
            modes[mode.id] = mode
            mods.add(mode.id)
    in_order = sorted(modes.values(), key=lambda mode: (mode.order, mode.id))
    return Installed({mode.id: mode for mode in in_order}, mods, left_out)


def installed_modes() -> dict[str, Mode]:
    return installed().modes


def left_out_line(name: str, problem: BaseException) -> str:
    cause = f"{type(problem).__name__}: {problem}"
    return _("The mode {name} was left out. {cause}").format(name=name, cause=cause)


def _is_a_mod(entry: EntryPoint) -> bool:
    return not (entry.dist and entry.dist.name == "bumpcade")


def _load_mod(entry: EntryPoint, loaded: Mapping[str, Mode]) -> Mode:
    """Tries all that the app asks of every mode, whichever one is played."""
    mode = entry.load()
    if not isinstance(mode, Mode):
        raise TypeError(f"{entry.value} is not an instance of Mode")
    if not all(isinstance(text, str) for text in (mode.id, mode.title, mode.pitch)):
        raise TypeError("its id, title and pitch must be text")
    if mode.id in loaded:
        raise ValueError(f"another mode has the id {mode.id!r}")
    index(mode.order)
    for name, variant in mode.variants().items():
        mode.rules_of(Options(players=variant.players[0], extras=mode.with_variant({}, name)))
    return mode
