"""What every screen is given: the stack that it is on, sound, input, settings and notices.

The player's records and replays are not here. A screen that needs them takes them as arguments.
"""

from dataclasses import dataclass

from shared.desktop.audio import Audio
from shared.desktop.devices import Devices
from shared.desktop.devices.prompts import Prompts
from shared.desktop.language import use_language
from shared.desktop.window import Window
from shared.storage.settings import Settings
from shared.text.i18n import _
from shared.ui.compositor import Compositor
from shared.ui.stack import ScreenStack


@dataclass
class Shell:
    window: Window
    screens: ScreenStack
    compositor: Compositor
    settings: Settings
    audio: Audio
    devices: Devices
    tune: str | None = None
    """The name of the music that is playing."""

    def __post_init__(self) -> None:
        self.prompts = Prompts(self.devices)
        self.compositor.canvas.large_text = self.settings.large_text

    def notify(self, text: str) -> None:
        """A notice that goes with the page that it was shown on."""
        self.compositor.toasts.add_passing(text)

    def announce(self, text: str) -> None:
        """A notice that must reach the player wherever they go, such as a failed save."""
        self.compositor.toasts.add(text)

    def refuse_phone(self) -> None:
        self.audio.play("ui/error")
        self.notify(_("That needs the computer's keyboard, mouse or gamepad."))

    def redraw(self) -> None:
        self.window.stale = True

    def apply_settings(self) -> None:
        """Puts a change to `settings` into effect, and saves it."""
        use_language(self.settings.language, self.announce)
        self.audio.apply_settings()
        self.compositor.canvas.large_text = self.settings.large_text
        self.window.fill_the_screen(self.settings.full_screen)
        self.settings.save()

    def toggle_full_screen(self) -> None:
        self.settings.full_screen = not self.settings.full_screen
        self.apply_settings()
