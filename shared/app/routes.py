"""The app's `Navigator`. Each screen is imported when first wanted, to keep start-up short."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from shared.app.launcher import Launcher
from shared.app.mode_ui import ModeUI
from shared.app.party.phones import Phones
from shared.errors import BumpcadeError
from shared.files import readable
from shared.mode import Mode
from shared.mods import installed, left_out_line
from shared.storage.profile import Profile
from shared.text.i18n import _
from shared.ui.shell import Shell
from shared.world import Options

if TYPE_CHECKING:
    from shared.replay import Playback


class Routes:
    def __init__(self, shell: Shell, profile: Profile) -> None:
        self.modes = dict(installed().modes)
        self.phones = Phones(shell)
        self._shell, self._profile = shell, profile
        self._uis: dict[str, ModeUI] = {}

    def ui_of(self, mode: Mode) -> ModeUI:
        if mode.id not in self._uis:
            ui = mode.front()
            ui.attach(self._shell, self._profile, self)
            self._uis[mode.id] = ui
        return self._uis[mode.id]

    def uis(self) -> list[ModeUI]:
        return [self.ui_of(mode) for mode in self.modes.values()]

    def leave_out_broken_mods(self) -> None:
        """Tries each mod's screens once, and names every mode that the launcher will lack."""
        for line in installed().left_out:
            self._shell.announce(line)
        for name in sorted(installed().mods):
            try:
                self.ui_of(self.modes[name]).preview()
            except (Exception, SystemExit) as problem:
                del self.modes[name]
                self._shell.announce(left_out_line(name, problem))

    def launcher(self, live: bool = True) -> None:
        self._shell.screens.push(Launcher(self._shell, self._profile, self, live=live))

    def setup(self, mode: Mode) -> None:
        from shared.app.game_ui import game_ui_of
        from shared.app.setup import SetupScreen

        self._shell.screens.push(SetupScreen(game_ui_of(self, mode)))

    def party(self, then: Callable[[], object] | None = None) -> None:
        from shared.app.party.screen import PartyScreen

        self._shell.screens.push(PartyScreen(self._shell, self, self.phones, then))

    def rooms(self) -> None:
        from shared.app.rooms.lobby import open_rooms

        open_rooms(self._shell, self._profile, self)

    def history(self, page: int = 0) -> None:
        from shared.app.history.medals import MedalsScreen
        from shared.app.history.recent import RecentScreen
        from shared.app.history.records import RecordsScreen

        kind = (RecentScreen, RecordsScreen, MedalsScreen)[page]
        self._shell.screens.push(kind(self._shell, self._profile, self))

    def records(self, mode_id: str | None = None, options: Options | None = None) -> None:
        from shared.app.history.records import RecordsScreen

        self._shell.screens.push(RecordsScreen(self._shell, self._profile, self, mode_id, options))

    def watch(self, playback: Playback) -> None:
        from shared.app.game_ui import game_ui_of
        from shared.app.replays.viewer import ReplayViewer

        if not self.ui_of(playback.mode).watch(playback):
            self._shell.screens.push(ReplayViewer(game_ui_of(self, playback.mode), playback))

    def open_replay(self, path: Path | None) -> None:
        from shared.app.replays.viewer import refuse
        from shared.replay import Playback, read_replay

        try:
            if path is None:
                raise BumpcadeError(_("It has been deleted or moved."))
            self.watch(Playback(read_replay(path)))
        except BumpcadeError as problem:
            refuse(self._shell, problem)

    def open_file(self, path: Path) -> None:
        from shared.app.pages.transfer import offer_import
        from shared.replay import SUFFIX
        from shared.storage.save_file import is_save_file

        if path.suffix.lower() == SUFFIX:
            self.open_replay(path)
        elif is_save_file(path):
            offer_import(self._shell, self._profile, self.modes.values(), path)
        elif not any(self.ui_of(mode).open_file(path) for mode in self.modes.values()):
            self._shell.notify(
                _("{name} is neither a replay nor a stage.").format(name=readable(path.name))
            )
