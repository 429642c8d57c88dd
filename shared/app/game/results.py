"""What a run leaves in the player's profile: a record, the daily, and lifetime figures."""

import operator
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass

from shared.profile.daily import DailyLog
from shared.profile.tables import Table
from shared.run import Run
from shared.storage.records import Record, Records
from shared.world import Event, Status

RUNS, WINS, TICKS = "runs", "wins", "ticks"


@dataclass
class Placing:
    record: Record
    rank: int
    beat_the_best: bool
    """It took first place from another run. The first run in a table has beaten nobody."""


def signature(run: Run) -> str:
    """The names of the people who played it."""
    return " & ".join(seat.name for seat in run.seats if seat.bot is None and seat.name)


def enter_in_records(records: Records, run: Run) -> Placing | None:
    DailyLog(records, [run.mode]).note(run)
    options, score = run.options, run.world.score
    table = Table.of(run.mode, options).id
    rank = records.rank(table, options.difficulty, score) if run.counts_for_records else None
    if not rank:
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
    return Placing(records.add(record), rank, rank == 1 and had_a_best)


def lifetime(records: Records, mode_id: str, figure: str) -> int:
    return records.progress(_key(mode_id, figure))


class LifetimeCount:
    """Counts what the people in a run do, until it is stored. Practice is not counted."""

    def __init__(self, run: Run, event_types: Container[str], shared_types: Container[str]) -> None:
        self._run, self._types, self._shared_types = run, event_types, shared_types
        self._counts = Counter[str]()

    def tick(self) -> None:
        self._counts[TICKS] += 1
        for event in self._run.world.events:
            if event.type in self._types and self._is_a_persons(event):
                self._counts[event.type] += 1

    def _is_a_persons(self, event: Event) -> bool:
        if event.seat is None:
            return event.type in self._shared_types
        return event.seat not in self._run.bots

    def run_ended(self) -> None:
        run, world = self._run, self._run.world
        people_won = set(world.winners()).difference(run.bots)
        self._counts[RUNS] += 1
        self._counts[WINS] += bool(people_won) if world.winners() else world.status is Status.WON

    def store(self, records: Records) -> None:
        mode_id, counts = self._run.mode.id, +self._counts
        self._counts.clear()
        if counts and self._run.humans and not self._run.practice:
            more = {_key(mode_id, figure): count for figure, count in counts.items()}
            records.set_many_progress(more, operator.add)


def _key(mode_id: str, figure: str) -> str:
    return f"lifetime/{mode_id}/{figure}"
