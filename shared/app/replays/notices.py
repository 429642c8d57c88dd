"""What several of the replay screens tell the player."""

from shared.errors import BumpcadeError
from shared.text.i18n import _
from shared.ui.menu_screens import Message
from shared.ui.shell import Shell


def refuse(shell: Shell, problem: BumpcadeError) -> None:
    shell.audio.play("ui/error")
    cause = getattr(problem, "cause", str(problem))
    shell.screens.push(Message(shell, _("Cannot play this replay"), cause))
