"""What a mode offers the app, and how the app finds the modes that are installed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import cache
from importlib.metadata import entry_points
from types import ModuleType
from typing import TYPE_CHECKING

from shared.plain import Plain, digest
from shared.world import Bot, Options, World

if TYPE_CHECKING:
    from shared.ui.front import Front

ENTRY_POINT_GROUP = "bumpcade.modes"


class Mode(ABC):
    """Light to import: a mode loads its rules and its view inside these methods."""

    id: str
    title: str
    pitch: str
    """One line for the launcher's card."""
    order: int = 100
    """Its place in the launcher."""

    @abstractmethod
    def create(self, options: Options) -> World:
        """A world before its first tick. Raises `BumpcadeError` for unusable options."""

    @abstractmethod
    def restore(self, state: Plain) -> World:
        """Undoes `World.snapshot`. The data may be a stranger's: raises `BadDataError`."""

    @abstractmethod
    def front(self) -> Front:
        """The mode's screens. Only this may import arcade."""

    def rules_version(self) -> str:
        """Changes whenever the same commands might give another game."""
        return "1"

    def follows(self, earlier: World, later: World) -> bool:
        """Whether play may go on in `later` when `earlier` is over, as `replay --verify` asks."""
        return later.hash() == self.create(later.options).hash()

    def bot(self, options: Options, seat: int) -> Bot | None:
        return None

    def is_ranked(self, options: Options) -> bool:
        """Whether a score made with these options can fairly stand beside the others."""
        return True

    def describe_score(self, score: int) -> str:
        return f"{score:,}"

    def describe_setting(self, options: Options) -> str:
        """Where a run begins, to tell it from others in a list. `options` may be a stranger's."""
        return ""

    def add_arguments(self, parser: ArgumentParser) -> None:  # noqa: B027
        """Adds the mode's own flags to `play` and `sim`."""

    def extras(self, args: Namespace) -> Plain:
        """`Options.extras` from those flags."""
        return {}

    def add_commands(self, add_parser: Callable[..., ArgumentParser]) -> None:  # noqa: B027
        """Adds subcommands. Each sets a default `run(args) -> exit status`."""


def tuning_digest(tuning: ModuleType) -> str:
    """A fingerprint of a tuning module's constants, so that no change of feel goes unversioned."""
    return digest({name: repr(value) for name, value in vars(tuning).items() if name.isupper()})[:8]


@cache
def installed_modes() -> dict[str, Mode]:
    modes: list[Mode] = [entry.load() for entry in entry_points(group=ENTRY_POINT_GROUP)]
    return {mode.id: mode for mode in sorted(modes, key=lambda mode: (mode.order, mode.id))}
