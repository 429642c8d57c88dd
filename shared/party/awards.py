"""An award for each seat at the end of a Cup, drawn from what it really did."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from shared.mode import Award, Mode
from shared.party.cup import Cup
from shared.text.i18n import N_


class Won(NamedTuple):
    award: Award
    times: int


def _standing(points: Sequence[int], seat: int) -> int:
    return sum(other > points[seat] for other in points)


def _climb(cup: Cup, seat: int) -> int:
    tables = (cup.points_after(rounds + 1) for rounds in range(len(cup.rounds)))
    return max(_standing(points, seat) for points in tables) - _standing(cup.points, seat)


def _led(cup: Cup, seat: int) -> int:
    tables = (cup.points_after(rounds + 1) for rounds in range(len(cup.rounds)))
    return sum(_standing(points, seat) == 0 for points in tables)


def _placed(place: int) -> Callable[[Cup, int], int]:
    return lambda cup, seat: sum(each.places[seat] == place for each in cup.rounds)


_FROM_THE_TABLE: Mapping[Award, Callable[[Cup, int], int]] = {
    Award(N_("Round hunter"), N_("Rounds won: {count}")): _placed(0),
    Award(N_("Comeback"), N_("Places climbed: {count}")): _climb,
    Award(N_("Front runner"), N_("Rounds in the lead: {count}")): _led,
    Award(N_("So close"), N_("Second places: {count}")): _placed(1),
}
_GOOD_SPORT = Award(N_("Good sport"), N_("Rounds played: {count}"))


def awards(cup: Cup, modes: Mapping[str, Mode]) -> list[Won]:
    """Each seat's award. It goes only to a seat that nobody outdid, the clearest lead first."""
    claims = []
    for award, counts in _contests(cup, modes).items():
        best, second, *_rest = sorted(counts, reverse=True)
        if best:
            lead = (best - second) / best
            claims += [(lead, seat, award, best) for seat, n in enumerate(counts) if n == best]
    won: dict[int, Won] = {}
    for _lead, seat, award, count in sorted(claims, key=lambda claim: -claim[0]):
        if seat not in won and all(each.award != award for each in won.values()):
            won[seat] = Won(award, count)
    return [won.get(seat, Won(_GOOD_SPORT, len(cup.rounds))) for seat in range(cup.players)]


def _contests(cup: Cup, modes: Mapping[str, Mode]) -> dict[Award, list[int]]:
    """Each award, with every seat's count for it."""
    counts = defaultdict[Award, list[int]](lambda: [0] * cup.players)
    for each in cup.rounds:
        if each.mode in modes and (variant := modes[each.mode].variants().get(each.variant)):
            for feat, award in variant.awards.items():
                for seat, feats in enumerate(each.feats):
                    counts[award][seat] += feats.get(feat, 0)
    for award, count in _FROM_THE_TABLE.items():
        counts[award] = [count(cup, seat) for seat in range(cup.players)]
    return counts
