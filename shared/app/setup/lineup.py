"""Who takes each seat, as a game's remembered choices hold it."""

from collections.abc import Sequence

from shared.plain import Plain
from shared.players.seats import Seat
from shared.skill import Skill
from shared.storage.settings import Settings
from shared.text.i18n import N_, _
from shared.world import MAX_SEATS

PERSON, EMPTY, CUSTOM = "person", "empty", "custom"
Lineup = tuple[str, ...]
"""`PERSON` or a skill, for each seat that is taken."""

PRESETS: dict[str, Lineup] = {
    "one": (PERSON,),
    "two": (PERSON,) * 2,
    "three": (PERSON,) * 3,
    "four": (PERSON,) * 4,
    "bot": (PERSON, Skill.EXPERT),
}
SEAT_KEYS = tuple(f"seat{number + 1}" for number in range(MAX_SEATS))
SITTERS = (PERSON, *(skill.value for skill in Skill), EMPTY)
_PEOPLE = (N_("One player"), N_("Two players"), N_("Three players"), N_("Four players"))


def stored_lineup(choices: Plain) -> Lineup:
    if choices.get("players") != CUSTOM:
        return PRESETS.get(choices.get("players", ""), PRESETS["one"])
    sitters = (choices.get(key) for key in SEAT_KEYS)
    return tuple(str(who) for who in sitters if who in SITTERS and who != EMPTY) or PRESETS["one"]


def store_lineup(choices: Plain, lineup: Sequence[str]) -> None:
    preset = next((name for name, seats in PRESETS.items() if seats == tuple(lineup)), None)
    choices["players"] = preset or CUSTOM
    if not preset:
        choices.update(zip(SEAT_KEYS, (*lineup, *[EMPTY] * MAX_SEATS), strict=False))


def fitted(lineup: Lineup, players: range) -> Lineup:
    """Casual bots take the seats that a way to play needs and nobody has."""
    return (*lineup, *[Skill.CASUAL.value] * (players[0] - len(lineup)))[: players[-1]]


def seats_of(lineup: Lineup, settings: Settings) -> list[Seat]:
    return [
        Seat(settings.seat_name(number)) if who == PERSON else Seat(bot=Skill(who))
        for number, who in enumerate(lineup)
    ]


def describe(lineup: Lineup) -> str:
    people = lineup.count(PERSON)
    bots = len(lineup) - people
    if not bots:
        return _(_PEOPLE[people - 1])
    if not people:
        return _("Bots only")
    if people == 1:
        return _("You and the bot") if bots == 1 else _("You and {count} bots").format(count=bots)
    words = _("{people} and a bot") if bots == 1 else _("{people} and 2 bots")
    return words.format(people=people)
