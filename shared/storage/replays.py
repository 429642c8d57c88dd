"""The player's replays and suspended games.

Writing happens on one background thread, so a slow disk never holds up a frame. Whatever reads
waits for the writes before it. A write that fails is told to the player and tried again, and
nothing is deleted until what replaces it has been written.
"""

import contextlib
import os
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path

from shared.errors import BumpcadeError
from shared.files import Notify, readable, set_aside
from shared.mode import Mode
from shared.replay.file import read_replay
from shared.replay.journal import Journal, latest_header, read_journal
from shared.replay.lines import BrokenReplayError
from shared.replay.model import Header, Keyframe, Replay, ReplayError, require_variant
from shared.run import Run
from shared.storage.backlog import Backlog, Job
from shared.storage.folders import Folders
from shared.storage.replay_folder import Entry, HeldFolder, ReplayFolder, best_first
from shared.text.i18n import _
from shared.world import Options

KEEP_SUSPENDED = 3  # of each game; older ones become pinned replays
_ONLINE = "online.matches"  # their journals' folder; no mode's id has a dot
CUP = "cup.round"  # in the notes of a Cup's rounds, and the folder in which they are held
_STOOD_IN = "stood_in"  # in their notes, since a replay's header has no such mark


class ReplayLibrary:
    def __init__(
        self, folders: Folders, notify: Notify, on_saved: Callable[[], None] = lambda: None
    ) -> None:
        """`on_saved` is called on the background thread, after a game has been written."""
        self.saved = ReplayFolder(folders)
        self._suspended = folders.suspended
        self._notify, self._on_saved = notify, on_saved
        self._backlog = Backlog(notify)
        self._told: set[str] = set()
        self._folders: dict[str, HeldFolder] = {}
        self._journal: Journal | None = None
        self._autosaved: Keyframe | None = None

    def keep(self, run: Run, protected_ids: Collection[str] | None) -> None:
        """Stores a run's replay. `protected_ids` are in the records; None if they are unknown."""

        def prune() -> None:
            if protected_ids is not None:
                self.saved.prune(protected_ids)

        complaint = _("The replay could not be saved ({reason}). It is tried again until you quit.")
        key = run.id, "replay"
        self._backlog.add(key, Job(partial(self.saved.add, run.replay()), complaint))
        self._backlog.add("prune", Job(prune, "", after=key))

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
            self._save(run, routine=True)
        self.poll()

    def suspend(self, run: Run) -> None:
        """Saves the run at this very tick."""
        self._save(run, routine=False)
        notice = _("Only {count} games are held. The oldest is now in Replays, pinned.")
        shelf = _shelf_of(run)
        retire = partial(self._retire_old_games, shelf, notice.format(count=KEEP_SUSPENDED))
        self._backlog.add((shelf, "retire"), Job(retire, "", after=(run.id, "journal")))

    def suspended(self, mode_id: str) -> Header | None:
        """The game that `resume` would continue: the one saved last. `CUP` is as a mode's id."""
        return next((header for _path, header in self._held(mode_id)), None)

    def all_suspended(self, mode_id: str) -> list[Header]:
        """Newest first."""
        return [header for _path, header in self._held(mode_id)]

    def resume(self, mode: Mode, run_id: str | None = None) -> Run:
        """Raises `ReplayError`. The run has a new id, since another copy may be playing it too."""
        held = chain(self._held(mode.id), self._held(CUP) if run_id else ())
        path = next((path for path, header in held if run_id in (None, header.id)), None)
        if path is None:
            raise ReplayError(_("There is no suspended game to continue."))
        try:
            replay, later_saves_lost = read_journal(path)
            run = _continued(mode, replay)
        except BrokenReplayError:
            raise ReplayError(_set_aside(path)) from None
        if later_saves_lost:
            self._notify(_set_aside(path))
        elif replay.keyframes[-1].rules != mode.rules_of(run.world.options):
            self._notify(_("The rules have changed since this game was suspended."))
        self._journal_of(run).take_over_from(path)
        self._save(run, routine=True)
        return run

    def discard_suspended(self, run: Run) -> None:
        """Deletes a suspended game, but only once any replay given to `keep` is on the disk."""
        complaint = _("The suspended game could not be removed ({reason}).")
        job = Job(self._journal_of(run).remove, complaint, after=(run.id, "replay"))
        self._backlog.add((run.id, "journal"), job)

    def cut_off_matches(self, modes: Mapping[str, Mode]) -> Iterator[Run]:
        """Online matches that a kill cut off. Each one's journal goes once its replay is kept."""
        for path in self._folder_of(_ONLINE).paths():
            try:
                replay, _later_saves_lost = read_journal(path)
                run = _continued(modes.get(replay.header.mode) or replay.mode(), replay)
            except BrokenReplayError:
                self._tell_once(_set_aside(path))
                continue
            except ReplayError:  # a Bumpcade that has this game may open it
                continue
            run.id, run.stood_in = replay.header.id, bool(run.notes.get(_STOOD_IN))
            kept = (entry.header for entry in self.entries() if entry.header)
            if not any(header.id == run.id and header.ticks > run.ticks for header in kept):
                yield run
            self._backlog.add(path, Job(Journal(path).remove, "", after=(run.id, "replay")))

    def poll(self) -> None:
        """Tells the player of writes that have failed, and now and then tries them again."""
        self._backlog.poll()

    @property
    def recoveries(self) -> int:
        """Counts the times that all failed writes have been caught up, as after a full disk."""
        return self._backlog.recoveries

    def wait(self) -> None:
        """Blocks until every write so far is on the disk, or has failed once more."""
        self._backlog.wait()

    def close(self) -> None:
        if not self._backlog.close():
            self._notify(_("Bumpcade closed with a game or replay that it could not save."))

    def _tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._notify(message)

    def _folder_of(self, mode_id: str) -> HeldFolder:
        return self._folders.setdefault(mode_id, HeldFolder(self._suspended / mode_id))

    def _journal_of(self, run: Run) -> Journal:
        path = self._folder_of(_shelf_of(run)).path_of(run.id)
        if run.online:  # two copies of the app may be in the same match
            path = self._folder_of(_ONLINE).path_of(f"{run.id}-{os.getpid()}")
        if self._journal is None or self._journal.path != path:
            self._journal = Journal(path)
        return self._journal

    def _save(self, run: Run, *, routine: bool) -> None:
        if run.crashed:  # the save before the error is the one worth continuing
            return
        self._autosaved = run.last_keyframe
        if run.stood_in:
            run.notes[_STOOD_IN] = True
        folder = self._folder_of(_shelf_of(run))
        journal, replay = self._journal_of(run), run.replay()

        def save() -> None:
            journal.save(replay)
            if not run.online:
                folder.put_first(journal.path)
            self._on_saved()

        complaint = _("The game could not be saved ({reason}). It is tried again until you quit.")
        self._backlog.add((run.id, "journal"), Job(save, complaint, routine))

    def _held(self, mode_id: str) -> Iterator[tuple[Path, Header]]:
        self.wait()
        for path in self._folder_of(mode_id).paths():
            try:
                yield path, _header_of(path, mode_id)
            except BrokenReplayError:
                self._tell_once(_set_aside(path))
            except ReplayError as problem:  # newer, another game's, or unreadable just now
                message = _("A suspended game cannot be continued. {cause}")
                self._tell_once(message.format(cause=problem.cause))

    def _retire_old_games(self, mode_id: str, notice: str) -> None:
        folder, held = self._folder_of(mode_id), []
        for path in folder.paths():
            with contextlib.suppress(ReplayError):  # what we cannot offer takes up no place
                _header_of(path, mode_id)
                held.append(path)
        for path in held[KEEP_SUSPENDED:]:
            with contextlib.suppress(ReplayError):
                replay, later_saves_lost = read_journal(path)
                self.saved.add(replay, pinned=True)
                if later_saves_lost:
                    self._backlog.say(_set_aside(path))
                else:
                    path.unlink(missing_ok=True)
                self._backlog.say(notice)


def _shelf_of(run: Run) -> str:
    return CUP if CUP in run.notes else run.mode.id


def _header_of(path: Path, mode_id: str) -> Header:
    header = latest_header(path)
    if mode_id != (CUP if CUP in header.notes else header.mode):
        raise ReplayError(_("It belongs to another game."))
    return header


def _continued(mode: Mode, replay: Replay) -> Run:
    """A state that will not load is damaged only if these very rules wrote it."""
    options = replay.header.options
    require_variant(mode, options)
    try:
        return Run.continuing(mode, replay.header, replay.keyframes)
    except BrokenReplayError:
        ours = None
        with contextlib.suppress(BumpcadeError):
            ours = mode.rules_of(options)
        if replay.keyframes[0].rules == ours:
            raise
    raise ReplayError(_("This game is from another version's rules. It is left as it is."))


def _set_aside(path: Path) -> str:
    """Returns what to tell the player."""
    with contextlib.suppress(OSError):
        path = set_aside(path)
    return _("A suspended game is damaged. It is kept as {name}.").format(name=readable(path.name))
