"""What a run leaves in the player's profile: a record, the daily, and lifetime figures."""

import operator
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Protocol

from shared.commands import IDLE
from shared.mode import Mode
from shared.run import Run
from shared.storage.daily import DailyLog, count_setbacks
from shared.storage.profile import Profile
from shared.storage.records import Records
from shared.storage.records_file import Record
from shared.storage.tables import Table
from shared.world import Status

RUNS, WINS, TICKS = "runs", "wins", "ticks"


@dataclass
class Placing:
    record: Record
    rank: int
    beat_the_best: bool
    """Whether the run took first place from another. A table's first run has beaten nobody."""
    idle: bool = False
    """Nobody pressed a key: a hero falls a floor or two unaided."""


def signature(run: Run) -> str:
    """The names of the people who played it."""
    return " & ".join(seat.name for seat in run.seats if seat.bot is None and seat.name)


def enter_in_records(records: Records, run: Run) -> Placing | None:
    DailyLog(records, [run.mode]).note(run)
    options, score = run.options, run.world.score
    table = Table.of_run(run).id
    rank = records.rank(table, options.difficulty, score) if run.counts_for_records else None
    if not rank or score <= run.mode.create(options).score:  # a game may start above 0
        return None
    had_a_best = records.best(table, options.difficulty) is not None
    record = Record(
        table,
        options.difficulty.value,
        score,
        signature(run),
        players=options.players,
        seed=options.seed,
        assisted=run.assisted,
        with_bot=run.with_bot,
        replay_id=run.id,
    )
    return Placing(records.add(record), rank, rank == 1 and had_a_best, _was_idle(run))


def _was_idle(run: Run) -> bool:
    turns = (turn for keyframe in run.replay().keyframes for turn in keyframe.open().turns())
    return all(turn[seat] == IDLE for turn in turns for seat in run.people)


def lifetime(records: Records, mode_id: str, figure: str) -> int:
    return records.progress(_key(mode_id, figure))


class Rewarding(Protocol):
    """What a `Keeper` asks of a game. `GameUI` is one, and says what each part is for."""

    profile: Profile

    @property
    def counted(self) -> Mapping[str, str]: ...
    @property
    def counted_for_all(self) -> frozenset[str]: ...
    def keep_progress(self, run: Run) -> None: ...


class Keeper:
    """Stores one run in the profile as it is played, at home or online.

    `people` are the seats played at this computer. Only what they do counts for its lifetime
    figures, and nothing does in practice.
    """

    def __init__(self, game: Rewarding) -> None:
        self._game, self._profile = game, game.profile
        self._counts = Counter[str]()

    def tick(self, run: Run, people: Collection[int]) -> None:
        """The run has stepped."""
        count_setbacks(run)
        self._profile.replays.autosave(run)
        if people and not run.practice:
            game = self._game
            self._counts[TICKS] += 1
            for event in run.world.events:
                shared = event.seat is None and event.type in game.counted_for_all
                if event.type in game.counted and (shared or event.seat in people):
                    self._counts[event.type] += 1

    def store_figures(self, run: Run) -> None:
        if counts := {_key(run.mode.id, name): n for name, n in self._counts.items() if n}:
            self._counts.clear()
            self._profile.records.set_many_progress(counts, operator.add)

    def store(self, run: Run) -> Placing | None:
        """Keeps the replay and the record so far. A later call replaces them."""
        if run.ticks:
            self._profile.keep_replay(run)
            self.store_figures(run)
        return enter_in_records(self._profile.records, run)

    def settle(self, run: Run, people: Collection[int]) -> Placing | None:
        """The run is over for good."""
        if run.ticks and people and not run.practice:
            winners = set(run.world.winners())
            self._counts[RUNS] += 1
            self._counts[WINS] += (
                not winners.isdisjoint(people) if winners else run.world.status is Status.WON
            )
        placing = self.store(run)
        self._profile.replays.discard_suspended(run)
        return placing


def keep_cut_off_matches(profile: Profile, modes: Mapping[str, Mode]) -> None:
    """Gives a replay and a record to each online match that was being played at a kill."""
    for run in profile.replays.cut_off_matches(modes):
        profile.keep_replay(run)
        enter_in_records(profile.records, run)


def _key(mode_id: str, figure: str) -> str:
    return f"lifetime/{mode_id}/{figure}"
