"""Today's challenge: one run of each game that the date seeds, and the player's days at it."""

from collections.abc import Iterable
from datetime import date, timedelta

from shared.mode import Mode
from shared.run import Run
from shared.storage.records import Records
from shared.world import Options

_NOTE = "daily"  # in a run's notes: the day on which it was begun as the daily


def daily_options(mode: Mode, day: date) -> Options:
    """The seed is the date's own digits, such as 20240229."""
    seed = day.year * 10_000 + day.month * 100 + day.day
    return Options(seed, extras=mode.with_variant({}, mode.daily_variant or ""))


def mark_as_daily(run: Run, day: date) -> None:
    run.notes[_NOTE] = day.isoformat()


def day_of(run: Run) -> date | None:
    """The day whose challenge this run is, if it is one."""
    try:
        day = date.fromisoformat(run.notes[_NOTE])
    except (KeyError, TypeError, ValueError):
        return None
    return day if run.options.seed == daily_options(run.mode, day).seed else None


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

    def note(self, run: Run) -> None:
        """A run has ended. Only a daily that counts for the records is kept."""
        if (day := day_of(run)) and run.counts_for_records:
            key = _key(run.mode, day)
            # One more than the score is stored, so that a day with no points still counts.
            best = {key: run.world.score + 1, f"{key}/assisted": int(run.assisted)}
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
