"""The app in a tab. The page calls these methods where the desktop has pyglet's loop."""

from functools import partial

from shared.app.app import App
from shared.storage.folders import Folders
from web.browser import keys
from web.browser.page import Page
from web.browser.renderer import WebGL
from web.browser.speaker import WebAudio


class Host(App):
    def __init__(self, page: Page) -> None:
        self._page, self._renderer = page, WebGL(page.graphics)
        super().__init__(lambda _window: self._renderer, partial(WebAudio, page.sound))

    def wake(self) -> None:
        """The player's files are in place."""
        self.load(Folders.find())

    def key(self, code: str, down: bool, modifiers: str) -> None:
        if (symbol := keys.symbol_of_code(code)) is not None:
            (self.on_key_press if down else self.on_key_release)(
                symbol, keys.modifiers_of(modifiers)
            )

    def set_clipboard_text(self, text: str) -> None:
        self._page.copy(text)

    def get_clipboard_text(self) -> str:
        return self._page.paste()

    def graphics_restored(self) -> None:
        self.compositor.canvas.forget_textures()
        self.stale = True
