"""Today's challenge: one run of each game that the date seeds, and the player's days at it."""

from collections.abc import Iterable
from datetime import date, timedelta
from enum import IntEnum
from itertools import zip_longest

from shared.mode import Mode
from shared.replay import Header
from shared.run import Run
from shared.storage.records import Records
from shared.world import Options, Status

_NOTE = "daily"  # in a run's notes: the day on which it was begun as the daily
_SETBACKS = "setbacks"  # in a run's notes: how many there were in each stretch
_LONGEST_STRIP = 20  # marks, which as octal digits fit one of SQLite's integers


class Mark(IntEnum):
    """How one stretch of a run went. The records store these numbers."""

    CLEAN = 1
    GRAZED = 2
    BATTERED = 3
    LOST = 4
    WON = 5


def daily_options(mode: Mode, day: date) -> Options:
    """The variant's twists take turns, so that no two days in a row have the same one."""
    extras = mode.with_variant({}, mode.daily_variant or "")
    variant = mode.variants().get(mode.daily_variant or "")
    if twists := sorted(variant.twists if variant else ()):
        extras["twist"] = twists[day.toordinal() % len(twists)]
    return Options(_seed(day), extras=extras)


def _seed(day: date) -> int:
    """The seed is the date's own digits, such as 20240229."""
    return day.year * 10_000 + day.month * 100 + day.day


def mark_as_daily(run: Run, day: date) -> None:
    run.notes[_NOTE] = day.isoformat()


def day_of(run: Run | Header) -> date | None:
    """The day whose challenge this run is, if it is one."""
    try:
        day = date.fromisoformat(run.notes[_NOTE])
    except (KeyError, TypeError, ValueError):
        return None
    return day if run.options.seed == _seed(day) else None


def count_setbacks(run: Run) -> None:
    """Call it after each tick. The counts are in the notes, so they outlast a suspension."""
    if _NOTE not in run.notes:
        return
    world = run.world
    if run.ticks == 1:  # A retry starts with the notes of the run before.
        run.notes.pop(_SETBACKS, None)
    if setbacks := sum(event.type in run.mode.setbacks for event in world.events):
        counts = _setbacks(run)
        counts[run.mode.stretch_of(world)] += setbacks
        run.notes[_SETBACKS] = counts


def strip_of(run: Run) -> list[Mark]:
    """A mark for each stretch. In a long run a mark is the worst of several."""
    marks = [Mark(min(Mark.CLEAN + count, Mark.BATTERED)) for count in _setbacks(run)]
    while len(marks) > _LONGEST_STRIP:
        marks = list(map(max, zip_longest(marks[::2], marks[1::2], fillvalue=Mark.CLEAN)))
    end = {Status.LOST: Mark.LOST, Status.WON: Mark.WON}
    return [*marks[:-1], end.get(run.world.status, marks[-1])]


def _setbacks(run: Run) -> list[int]:
    """One count for each stretch so far. A suspended game's notes may hold anything."""
    noted = run.notes.get(_SETBACKS)
    counts = [n for n in noted if type(n) is int and n >= 0] if isinstance(noted, list) else []
    return counts + [0] * (run.mode.stretch_of(run.world) + 1 - len(counts))


class DailyLog:
    """Kept among the records' progress."""

    def __init__(self, records: Records, modes: Iterable[Mode]) -> None:
        self._records = records
        self.games = [mode for mode in modes if mode.daily_variant]

    def best(self, mode: Mode, day: date) -> int | None:
        """None if it was not played that day."""
        stored = self._records.progress(_key(mode, day))
        return stored - 1 if stored else None

    def was_assisted(self, mode: Mode, day: date) -> bool:
        return bool(self._records.progress(f"{_key(mode, day)}/assisted"))

    def strip(self, mode: Mode, day: date) -> list[Mark]:
        """The strip of the day's best run. It is empty for a run stored by 2.0."""
        stored = self._records.progress(f"{_key(mode, day)}/strip/{self.best(mode, day)}")
        return [Mark(int(digit)) for digit in f"{stored:o}" if digit in "12345"]

    def note(self, run: Run) -> None:
        """A run has ended. Only a daily that counts for the records is kept."""
        if (day := day_of(run)) and run.counts_for_records:
            key = _key(run.mode, day)
            # One more than the score is stored, so that a day with no points still counts.
            best = {key: run.world.score + 1, f"{key}/assisted": int(run.assisted)}
            # The score is in the key, so that merging two saves cannot pair it with another strip.
            best[f"{key}/strip/{run.world.score}"] = int("".join(map(str, strip_of(run))), 8)
            self._records.change_progress(lambda old: best if best[key] > old.get(key, 0) else {})

    def played(self, day: date) -> bool:
        return any(self.best(mode, day) is not None for mode in self.games)

    def streak(self, today: date) -> int:
        """Days in a row. It stands through today, which there is still time to play."""
        last = today if self.played(today) else today - timedelta(1)
        days = 0
        while self.played(last - timedelta(days)):
            days += 1
        return days


def _key(mode: Mode, day: date) -> str:
    return f"daily/{mode.id}/{day.isoformat()}"
