"""Versus: that no seat has an edge, that skill tells, and that lazy or spiteful play loses."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

from devtools import matches
from devtools.matches import CASUAL, EXPERT, NOVICE, Entrant, Match
from devtools.sweep_down100.sweep import Sweep
from down100.bot.expert import WALK
from down100.mode import MODE
from down100.rules.observation import Observation
from down100.rules.twists import TWISTS
from down100.variants.versus.bot import VersusPlanner
from down100.variants.versus.state import TUNING
from shared.commands import IDLE, Command
from shared.skill import LIMITS, LimitedBot, Skill
from shared.world import MAX_SEATS, TICK_RATE, Bot, Difficulty, Options, Status

ROUND_SECONDS = (20, 60)
ROUNDS_IN_TIME = 0.9
LAZY_WINS = 0.2  # the most that a lazy or spiteful player may win
_OPENING = 15 * TICK_RATE  # ticks
_TOLD = ("crate", "shoved", "haunted", "knockout")

Habit = Callable[[Observation], Command | None]
"""What a player does in place of `casual`'s command; None leaves that command."""


class _WithHabit:
    def __init__(self, habit: Habit, options: Options, seat: int) -> None:
        self._habit, self._casual = habit, _casual(options, seat)

    def think(self, seen: Observation) -> Command:
        usual = self._casual.think(seen)
        return self._habit(seen) or usual


def _casual(options: Options, seat: int, shoves: bool = True) -> Bot:
    return LimitedBot(VersusPlanner(shoves), LIMITS[Skill.CASUAL], options.seed, seat)


def _idle_at_first(seen: Observation) -> Command | None:
    return IDLE if seen.match.clock < _OPENING else None


def _hound(seen: Observation) -> Command | None:
    """Makes straight for a rival below or beside, with fire held."""
    me, rival = seen.me, seen.other
    if not (me and rival) or rival.feet > me.feet + 1:
        return None
    return Command(WALK[1 if rival.x > me.x else -1].heading, fire=True)


def _die_to_haunt(seen: Observation) -> Command | None:
    """Throws away every spare life, for the sake of the missiles."""
    return WALK[-1] if seen.me and seen.me.lives else None


def _hug_the_ceiling(seen: Observation) -> Command | None:
    """With life to spare, lets the ceiling do the stepping off."""
    return IDLE if seen.me and seen.me.on is not None and seen.me.life > 5 else None


def _with(name: str, habit: Habit) -> Entrant:
    return Entrant(name, Skill.EXPERT, partial(_WithHabit, habit))  # it looks on every tick


LAZY = (
    _with("idler", _idle_at_first),
    _with("hound", _hound),
    _with("martyr", _die_to_haunt),
    _with("loafer", _hug_the_ceiling),
)
_PEACEFUL = Entrant("casual who never shoves", Skill.CASUAL, partial(_casual, shoves=False))
DUELS = ((EXPERT, CASUAL), (CASUAL, NOVICE), (CASUAL, _PEACEFUL))  # the first must win more often


def _rounds(sweep: Sweep, count: int, players: int, twist: str = "") -> list[Options]:
    """Single rounds, as the Cup has them, through the zones in turn."""
    versus, extras = MODE.variants()["versus"], {"twist": twist} if twist else {}
    return [
        replace(game, extras=game.extras | versus.cup_round(game.seed) | extras)
        for game in sweep.games(count, Difficulty.NORMAL, "versus", players)
    ]


def _play(sweep: Sweep, games: list[Options], skill: Skill) -> list[Match]:
    entrants = [Entrant(skill.value, skill)] * games[0].players
    return sweep.each(partial(matches.play, MODE, entrants=entrants), games)


def seats(sweep: Sweep, players: int | None, skill: Skill) -> bool:
    passed = True
    for count in [players] if players else (2, MAX_SEATS):
        played = _play(sweep, _rounds(sweep, 400, count), skill)
        passed &= matches.seats_are_even(f"{count} {skill}, one round", played, count)
        passed &= _rounds_are_in_time(played)
    return passed


def duels(sweep: Sweep) -> bool:
    games = sweep.games(30, Difficulty.NORMAL, "versus", 2)
    return min(matches.share_won(MODE, games, *pair) for pair in DUELS) > 0.5


def lazy(sweep: Sweep) -> bool:
    """Each plays whole matches against one `casual`, and single rounds against three."""
    fields = sweep.games(30, Difficulty.NORMAL, "versus", 2), _rounds(sweep, 20, MAX_SEATS)
    shares = [matches.share_won(MODE, games, one, CASUAL) for one in LAZY for games in fields]
    return max(shares) <= LAZY_WINS


def twists(sweep: Sweep) -> bool:
    """Under each, four bots must finish their rounds, and the expert must win most dailies."""
    passed = True
    for twist in TWISTS:
        dailies = [replace(g, extras={"twist": twist}) for g in sweep.games(10, Difficulty.NORMAL)]
        won = sum(sweep.each(_expert_wins, dailies))
        print(f"{twist}: the expert wins {won} of {len(dailies)} Arcade shafts")
        played = _play(sweep, _rounds(sweep, 10, MAX_SEATS, twist), Skill.CASUAL)
        _rounds_are_in_time(played)
        passed &= won >= 0.8 * len(dailies) and all(match.winners for match in played)
    return passed


def _expert_wins(options: Options) -> bool:
    world, bot = MODE.create(options), MODE.bot(options, 0)
    while world.status is Status.PLAYING:
        world.step([bot.think(world.observe(0))])
    return world.status is Status.WON


def _rounds_are_in_time(played: Sequence[Match]) -> bool:
    """It leaves out the rare round that was played again."""
    once = [match for match in played if match.events["go"] == 1]
    seconds = [(match.ticks - TUNING.ready_ticks) / TICK_RATE for match in once]
    least, most = ROUND_SECONDS
    share = sum(least <= length <= most for length in seconds) / len(seconds)
    events = sum((match.events for match in once), Counter[str]())
    print(
        f"  rounds of {min(seconds):.0f} to {max(seconds):.0f} s, median {median(seconds):.0f}, "
        f"{share:.0%} within {least} to {most}; in each, "
        + ", ".join(f"{events[type] / len(once):.1f} {type}" for type in _TOLD),
        flush=True,
    )
    return share >= ROUNDS_IN_TIME
