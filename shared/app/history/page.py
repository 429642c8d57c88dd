"""What the three pages of the history share: their heading, and the tabs between them."""

from functools import partial

from shared.app.game_ui import GameUI
from shared.app.mode_ui import Navigator
from shared.draw.canvas import Canvas
from shared.storage.profile import Profile
from shared.text.i18n import N_, _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

_TABS = (N_("Replays"), N_("Best scores"), N_("Medals"))


class HistoryPage(Screen):
    joinable = True
    tab: int

    def __init__(self, shell: Shell, profile: Profile, navigator: Navigator) -> None:
        super().__init__(shell)
        self._profile, self._navigator = profile, navigator
        self._games = [ui for ui in navigator.uis() if isinstance(ui, GameUI)]
        self.music = shell.tune

    def hints(self) -> list[Hint]:
        """A phone has no shoulder buttons, so Start turns the page too."""
        onward, back = partial(self._open, self.tab + 1), partial(self._open, self.tab - 1)
        source = self.shell.devices.last_source
        button = "rightshoulder" if getattr(source, "kind", "") == "gamepad" else "start"
        return [
            Hint(_(_TABS[(self.tab + 1) % len(_TABS)]), onward, key="tab", button=button),
            Hint("", back, button="leftshoulder", hidden=True),
            *super().hints(),
        ]

    def draw(self, canvas: Canvas) -> None:
        widgets.page(canvas, _("Records"))
        tabs = {_(name): partial(self._open, tab) for tab, name in enumerate(_TABS)}
        widgets.header_buttons(canvas, tabs, _(_TABS[self.tab]))

    def _open(self, tab: int) -> None:
        self.shell.audio.play("ui/move")
        self.shell.screens.pop()
        self._navigator.history(tab % len(_TABS))
