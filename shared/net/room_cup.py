"""The Cup in a host's room. The host counts each round, and sends the table with the next."""

from collections.abc import Mapping, Sequence

from shared.errors import BumpcadeError
from shared.mode import Mode
from shared.net.seating import Place, Seating
from shared.party.cup import Cup, round_is_over
from shared.party.seats import Seat
from shared.rules.rng import random_seed
from shared.run import Run
from shared.skill import Skill
from shared.text.i18n import _


def for_the_seats(cup: Cup, modes: Mapping[str, Mode], seating: Seating) -> Cup:
    """Until its first round, a Cup is for however many are in the room."""
    players = max(2, len(seating.taken))
    return (
        cup
        if cup.rounds or cup.players == players
        else Cup.new(modes, players, cup.seed, cup.length)
    )


def counted(cup: Cup, modes: Mapping[str, Mode], run: Run) -> tuple[Cup, Cup | None]:
    """The Cup to go on with, and one that has just ended. A round cut short is played again."""
    if round_is_over(run.world):
        cup = cup.after(cup.fixture(modes), run.world)
    if cup.over:
        return Cup.new(modes, cup.players, random_seed(), cup.length), cup
    return cup, None


def seat_as_before(seating: Seating, seats: Sequence[Seat]) -> None:
    """Seats a saved Cup: people get their seats by name, and bots hold the rest."""
    people = [place for place in seating.taken if place.member]
    if len(people) > len(seats):
        raise BumpcadeError(_("That Cup has only {count} seats.").format(count=len(seats)))
    places: list[Place | None] = [None] * len(seating.places)
    for number, seat in enumerate(seats):
        if seat.bot is None and (known := [p for p in people if p.seat.name == seat.name]):
            places[number] = known[0]
            people.remove(known[0])
    for number in sorted(range(len(seats)), key=lambda number: seats[number].bot is not None):
        stand_in = Place(Seat(seats[number].name, seats[number].bot or Skill.CASUAL))
        places[number] = places[number] or (people.pop(0) if people else stand_in)
    seating.places = places
