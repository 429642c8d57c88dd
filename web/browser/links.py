"""Opens what a link's fragment names. A link is a stranger's text, and can name no file."""

import re
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import parse_qsl

from shared.app.app import App
from shared.errors import BumpcadeError, printable
from shared.text.i18n import _
from shared.ui.menu_screens import Message

Fields = list[tuple[str, str]]
_PLAIN = re.compile(r"[\w=, -]{0,80}")  # With no dot or slash.
_LONGEST_MESSAGE = 300  # letters


def follow(app: App, fragment: str) -> None:
    """From the launcher, which suspends any game. A bad link stays there, with a message."""
    app.screens.home()
    fields = parse_qsl(fragment, keep_blank_values=True)
    kind = next((key for key, _value in fields if key in _OPENERS), None)
    try:
        if not kind:
            raise BumpcadeError(_("It names no game, challenge, stage or scene."))
        if any(key == "play" for key, _value in fields):
            kind = "play"  # Its options may be called `stage` or `scene` too.
        _OPENERS[kind](app, dict(fields)[kind], [field for field in fields if field[0] != kind])
    except BumpcadeError as problem:
        why = printable(str(problem).split("\nSee '")[0])[:_LONGEST_MESSAGE]
        app.screens.home()
        app.screens.push(Message(app.shell, _("This link does not work"), why))


def _play(app: App, mode_id: str, options: Fields) -> None:
    from shared.cli.arguments import build_parser
    from shared.cli.options import chosen_game, chosen_seats

    for key, value in [("play", mode_id), *options]:
        if key == "help" or not (_PLAIN.fullmatch(key) and _PLAIN.fullmatch(value)):
            raise BumpcadeError(_("A link cannot hold this: {text}").format(text=f"{key}={value}"))
    if mode_id not in app.routes.modes:
        raise BumpcadeError(_("There is no game called {name}.").format(name=mode_id))
    flags = [f"--{key}" + f"={value}" * (value not in ("", "true")) for key, value in options]
    args = build_parser().parse_args(["play", mode_id, *flags])
    mode, chosen = chosen_game(args)
    app.routes.ui_of(mode).play(chosen, chosen_seats(args, chosen))


def _scene(app: App, name: str, options: Fields) -> None:
    _play(app, "demos", [("scene", name), *options])


def _code(app: App, code: str, _options: Fields) -> None:
    from shared.app.challenges import play_code

    play_code(app.shell, app.routes, code)


def _stage(app: App, line: str, _options: Fields) -> None:
    """As if the line had been dropped in a file, so the player sees it before keeping it."""
    if not line.lower().startswith("bumpstage"):
        raise BumpcadeError(_("A link cannot hold this: {text}").format(text=f"stage={line[:40]}"))
    file = Path(mkdtemp(), f"{_('Shared stage')}.stage")
    file.write_text(line, "utf-8")
    app.routes.open_file(file)


_OPENERS: dict[str, Callable[[App, str, Fields], None]] = {
    "play": _play,
    "code": _code,
    "stage": _stage,
    "scene": _scene,
}
