"""The page's two ways in: the app, and the command line."""

from __future__ import annotations

import io
from collections.abc import Iterable
from contextlib import redirect_stderr, redirect_stdout
from typing import TYPE_CHECKING

from shared.app.start import never_collected
from shared.desktop.systems import use_system
from shared.net.permission import rule_out_sockets
from shared.text.i18n import N_
from web.browser.page import Page

if TYPE_CHECKING:
    from web.browser.host import Host

_NO_SOCKETS = N_(
    "Rooms and phone pads need the desktop app, since a web page cannot open a port. "
    "Here, play together on one keyboard and gamepads."
)


def open_app(page: Page) -> Host:
    """With none of the player's files loaded yet."""
    with never_collected():
        from web.browser.host import Host
        from web.browser.system import Browser

        rule_out_sockets(_NO_SOCKETS)
        use_system(Browser(page))
        return Host(page)


def run(arguments: Iterable[object]) -> str:
    """All that `bumpcade` would print with these arguments, errors included."""
    from shared.cli.main import main

    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(printed):
        main([str(argument) for argument in arguments] or ["--help"])
    return printed.getvalue()
