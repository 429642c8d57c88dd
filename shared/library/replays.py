"""The player's replays and suspended games.

Writing happens on one background thread, so a slow disk never holds up a frame. Whatever reads
waits for the writes before it. A storage failure is told to the player and never stops play.
"""

import contextlib
from collections import deque
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from shared.i18n import _
from shared.library.folder import Entry, ReplayFolder, best_first
from shared.mode import Mode
from shared.replay import journal
from shared.replay.file import read_replay
from shared.replay.journal import Journal, latest_header, read_journal
from shared.replay.lines import BrokenReplayError
from shared.replay.model import Header, Keyframe, Replay, ReplayError, require_variant
from shared.run import Run
from shared.storage.files import Notify, cause, set_aside
from shared.storage.folders import Folders
from shared.world import Options

KEEP_SUSPENDED = 3  # of each game; older ones become replays


class ReplayLibrary:
    def __init__(self, folders: Folders, notify: Notify) -> None:
        self.saved = ReplayFolder(folders.replays)
        self._suspended = folders.data / "suspended"
        self._notify = notify
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="replays")
        self._jobs: deque[tuple[Future[None], str]] = deque()
        self._told: set[str] = set()
        self._journal: Journal | None = None
        self._autosaved: Keyframe | None = None

    def keep(self, run: Run, protected_ids: Collection[str] | None) -> None:
        """Stores a run's replay. `protected_ids` are in the records; None if they are unknown."""
        replay = run.replay()

        def store() -> None:
            self.saved.add(replay)
            if protected_ids is not None:
                self.saved.prune(protected_ids)

        self._later(store, _("The replay could not be saved ({reason})."))

    def entries(self) -> list[Entry]:
        self.wait()
        return self.saved.entries()

    def find(self, replay_id: str) -> Path | None:
        return next((e.path for e in self.entries() if e.header and e.header.id == replay_id), None)

    def best_on_seed(self, mode_id: str, options: Options) -> Replay | None:
        for entry in best_first(self.entries(), mode_id, options):
            with contextlib.suppress(ReplayError):
                return read_replay(entry.path)
        return None

    def autosave(self, run: Run) -> None:
        """Call it every tick. It saves whenever the run has reached another keyframe."""
        if run.last_keyframe is not self._autosaved:
            self._save(run)
        self.poll()

    def suspend(self, run: Run) -> None:
        """Saves the run at this very tick."""
        self._save(run)
        own = self._journal_of(run)
        if len({own.path, *self._journals(run.mode.id)} - {own.replaces}) > KEEP_SUSPENDED:
            notice = _("Only {count} games are held. The oldest is now in Replays.")
            self._notify(notice.format(count=KEEP_SUSPENDED))
        self._later(
            lambda: self._retire_old_games(run.mode.id),
            _("The replay could not be saved ({reason})."),
        )

    def suspended(self, mode_id: str) -> Header | None:
        """The game that `resume` would continue: the one saved last."""
        return next((header for _path, header in self._held(mode_id)), None)

    def all_suspended(self, mode_id: str) -> list[Header]:
        """Newest first."""
        return [header for _path, header in self._held(mode_id)]

    def resume(self, mode: Mode, run_id: str | None = None) -> Run:
        """Raises `ReplayError`. The run has a new id, since another copy may be playing it too."""
        path = next((p for p, header in self._held(mode.id) if run_id in (None, header.id)), None)
        if path is None:
            raise ReplayError(_("There is no suspended game to continue."))
        try:
            replay, later_saves_lost = read_journal(path)
            require_variant(mode, replay.header.options)
            run = Run.continuing(mode, replay.header, replay.keyframes)
        except BrokenReplayError:
            raise ReplayError(self._set_aside(path)) from None
        if later_saves_lost:
            self._notify(self._set_aside(path))
        elif replay.keyframes[-1].rules != mode.rules_of(run.world.options):
            self._notify(_("The rules have changed since this game was suspended."))
        self._journal_of(run).replaces = path
        self._save(run)
        return run

    def discard_suspended(self, run: Run) -> None:
        self._later(
            self._journal_of(run).remove,
            _("The suspended game could not be removed ({reason})."),
        )

    def poll(self) -> None:
        """Tells the player of writes that have failed; of each cause, once."""
        while self._jobs and self._jobs[0][0].done():
            job, complaint = self._jobs.popleft()
            try:
                job.result()
            except OSError as problem:
                self._tell_once(complaint.format(reason=cause(problem)))

    def wait(self) -> None:
        """Until everything asked for so far is on the disk."""
        if self._jobs:
            self._jobs[-1][0].exception()
        self.poll()

    def close(self) -> None:
        self.wait()
        self._writer.shutdown()

    def _later(self, job: Callable[[], None], complaint: str) -> None:
        self._jobs.append((self._writer.submit(job), complaint))

    def _tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._notify(message)

    def _journal_of(self, run: Run) -> Journal:
        path = self._suspended / run.mode.id / (run.id + journal.SUFFIX)
        if self._journal is None or self._journal.path != path:
            self._journal = Journal(path)
        return self._journal

    def _save(self, run: Run) -> None:
        if not run.crashed:  # the save before the error is the one worth continuing
            self._autosaved = run.last_keyframe
            writer, replay = self._journal_of(run), run.replay()
            self._later(lambda: writer.save(replay), _("The game could not be saved ({reason})."))

    def _journals(self, mode_id: str) -> list[Path]:
        """Newest first."""
        dated = []
        with contextlib.suppress(OSError):
            for path in (self._suspended / mode_id).glob(f"*{journal.SUFFIX}"):
                with contextlib.suppress(OSError):
                    dated.append((path.stat().st_mtime_ns, path))
        return [path for _time, path in sorted(dated, reverse=True)]

    def _held(self, mode_id: str) -> Iterator[tuple[Path, Header]]:
        self.wait()
        for path in self._journals(mode_id):
            try:
                yield path, latest_header(path)
            except BrokenReplayError:
                self._tell_once(self._set_aside(path))
            except ReplayError as problem:  # newer, or unreadable just now: left alone
                message = _("A suspended game cannot be continued. {cause}")
                self._tell_once(message.format(cause=problem.cause))

    def _set_aside(self, path: Path) -> str:
        """Returns what to tell the player."""
        with contextlib.suppress(OSError):
            path = set_aside(path)
        return _("A suspended game is damaged. It is kept as {name}.").format(name=path.name)

    def _retire_old_games(self, mode_id: str) -> None:
        for path in self._journals(mode_id)[KEEP_SUSPENDED:]:
            with contextlib.suppress(ReplayError):
                self.saved.add(read_journal(path)[0])
                path.unlink(missing_ok=True)
