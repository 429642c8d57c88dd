"""Who plays in each seat of a run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import index
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from shared.errors import BadValueError, UsageError
from shared.mode import Mode
from shared.party.file_bot import BotFile
from shared.skill import SKILL_NAMES, Skill
from shared.text.i18n import _
from shared.world import Bot, Options

Bots = Iterable[Any] | Mapping[int, Any]
"""Seat numbers for the expert; or, by seat, a skill's name, a bot of one's own, or None."""


@runtime_checkable
class BotMaker(Protocol):
    def join(self, options: Options, seat: int) -> Bot:
        """A new bot, for each stage and after each rewind."""


@dataclass(frozen=True)
class Seat:
    name: str = ""
    bot: Skill | BotMaker | Bot | None = None
    """None for a person."""

    @property
    def skill(self) -> Skill | None:
        return self.bot if isinstance(self.bot, Skill) else None

    def brain(self, mode: Mode, options: Options, number: int) -> Bot | None:
        """What plays this seat of a stage with these options. None for a person."""
        if isinstance(self.bot, Skill):
            return mode.bot_of(self.bot, options, number)
        return self.bot.join(options, number) if isinstance(self.bot, BotMaker) else self.bot


def seat_for(who: str) -> Seat:
    """A skill or a Python file, as the command line names them."""
    if who.lower() in tuple(Skill):
        return Seat(bot=Skill(who.lower()))
    if not who.lower().endswith(".py"):
        choices = f"{', '.join(Skill)} or a .py file"
        raise UsageError(f"{who[:40]!r} cannot take a seat. Choose from {choices}.")
    file = BotFile(Path(who))
    return Seat(file.name, file)


def seats_for(players: int, bots: Bots) -> tuple[Seat, ...]:
    if not isinstance(bots, Mapping):
        entries = list(bots)
        if all(hasattr(entry, "__index__") for entry in entries):
            numbers = [index(entry) for entry in entries]
            bots = {seat: Skill.EXPERT for seat in range(players) if seat in numbers}
        else:
            bots = dict(enumerate(entries))
    for seat in bots:
        if seat not in range(players):
            raise BadValueError(f"A bot was given seat {seat!r}; the seats are 0 to {players - 1}.")
    return tuple(_seat_of(bots.get(seat)) for seat in range(players))


def _seat_of(who: Any) -> Seat:
    if who is None or isinstance(who, Seat):
        return who or Seat()
    if isinstance(who, str) and who.lower() in tuple(Skill):
        return Seat(bot=Skill(who.lower()))
    if isinstance(who, type) or not callable(getattr(who, "think", None)):
        raise BadValueError(
            f"{who!r} cannot play. A bot is an object with think(observation), "
            f"or one of {', '.join(Skill)}."
        )
    return Seat(str(getattr(who, "name", type(who).__name__)), who)


def seat_name(seat: Seat, number: int) -> str:
    """What screens call a seat: its own name, its bot's skill, or its number."""
    if seat.name:
        return seat.name
    if seat.skill:
        return _("{skill} bot").format(skill=_(SKILL_NAMES[seat.skill]))
    return _("Player {number}").format(number=number + 1)


def seat_names(seats: Iterable[Seat]) -> list[str]:
    """Each seat's name, with the seat's number before any name that two share."""
    names = [seat_name(seat, number) for number, seat in enumerate(seats)]
    return [
        _("P{number}").format(number=number) + f" {name}" if names.count(name) > 1 else name
        for number, name in enumerate(names, 1)
    ]
