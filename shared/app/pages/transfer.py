"""Moving a player's saves to another computer or browser: export, and import."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from shared.files import readable
from shared.mode import Mode
from shared.storage import save_file
from shared.storage.profile import Profile
from shared.storage.replay_folder import free_path
from shared.text.i18n import _
from shared.ui import sharing
from shared.ui.menu import Row
from shared.ui.menu_screens import Confirm, Dialog, Message
from shared.ui.shell import Shell


class TransferDialog(Dialog):
    width = 720

    def title(self) -> str:
        return _("Export and import")

    def message(self) -> str:
        return _(
            "One file holds your records, medals, replays, games, stages and settings. "
            "To import one, drop it on Bumpcade, on any computer or in any browser."
        )

    def rows(self) -> list[Row]:
        imports = [Row(_("Import"), pick) for _label, pick in sharing.ways_in()]
        return [Row(_("Export"), self._export), *imports, Row(_("Back"), self.back)]

    def _export(self) -> None:
        shell = self.shell
        shell.window.save_now()
        folders = shell.settings.folders
        path = free_path(folders.data / "exports" / f"bumpcade-{date.today()}{save_file.SUFFIX}")
        save_file.export(folders, path)
        if place := sharing.where(path):
            sharing.folder_way_out(shell, path.parent)[1]()
        else:
            sharing.way_out(shell, path)[1]()
        shell.screens.pop()
        shell.screens.push(Message(shell, _("Exported"), place or path.name))


def offer_import(shell: Shell, profile: Profile, modes: Iterable[Mode], path: Path) -> None:
    def merge() -> None:
        added = save_file.merge(path, profile, shell.settings, modes)
        shell.apply_settings()
        words = _("New records: {records}\nNew replays, games and stages: {files}")
        shell.screens.push(Message(shell, _("Imported"), words.format(**added._asdict())))

    words = _("All that is in {name} is added to what you have. Nothing of yours is replaced.")
    message = words.format(name=readable(path.name))
    shell.screens.push(Confirm(shell, _("Import?"), message, _("Import"), merge))
