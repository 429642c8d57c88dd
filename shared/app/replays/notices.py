"""What several of the replay screens tell the player."""

from pathlib import Path

from shared.errors import BumpcadeError
from shared.storage.files import readable
from shared.text.i18n import _
from shared.ui.menu_screens import Message
from shared.ui.shell import Shell


def copy_path(shell: Shell, path: Path) -> None:
    shell.window.set_clipboard_text(readable(path))
    shell.notify(_("The path is on the clipboard."))


def refuse(shell: Shell, problem: BumpcadeError) -> None:
    shell.audio.play("ui/error")
    cause = getattr(problem, "cause", str(problem))
    shell.screens.push(Message(shell, _("Cannot play this replay"), cause))
