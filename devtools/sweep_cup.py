"""Plays whole Cups between bots: each seat's share of them, and what a weaker bot takes.

python -m devtools.sweep_cup [--cups N] [--first-seed N]
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence

from devtools.matches import Match, seats_are_even
from shared.cli.cup import play_out
from shared.mods import installed_modes
from shared.party.cup import Cup
from shared.party.seats import Seat
from shared.skill import Skill


def play_cup(seed: int, skills: Sequence[Skill]) -> Cup:
    cup = Cup.new(installed_modes(), len(skills), seed)
    return play_out(cup, [Seat(bot=skill) for skill in skills])


def duels(stronger: Skill, weaker: Skill, seeds: range) -> None:
    """The two change seats from one Cup to the next."""
    cups, rounds, played = 0, 0, 0
    for seed in seeds:
        seat = seed % 2
        cup = play_cup(seed, [stronger, weaker] if seat else [weaker, stronger])
        cups += seat in cup.winners
        rounds += sum(each.places[seat] < each.places[1 - seat] for each in cup.rounds)
        played += len(cup.rounds)
    print(
        f"{weaker} against {stronger} took {cups} of {len(seeds)} Cups, "
        f"and {rounds} of {played} rounds"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--cups", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=5000)
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.cups)
    duels(Skill.CASUAL, Skill.NOVICE, seeds[:10])
    duels(Skill.EXPERT, Skill.CASUAL, seeds[:10])
    cups, play_offs = [], 0
    for seed in seeds:
        cup = play_cup(seed, [Skill.CASUAL] * 4)
        cups.append(Match(cup.winners, sum(each.ticks for each in cup.rounds), Counter()))
        play_offs += len(cup.rounds) > cup.length
        if len(cups) % 20 == 0 or seed == seeds[-1]:
            seats_are_even(f"Four casual bots ({play_offs} with a play-off)", cups, 4)


if __name__ == "__main__":
    main()
