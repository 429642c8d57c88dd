"""Passing text and files in and out, in whichever way this system has."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from shared.desktop.systems import this_system
from shared.files import readable
from shared.text.i18n import _
from shared.ui.shell import Shell

Offer = tuple[str, Callable[[], object]]
"""The label of a row or a hint, and what it does."""


def where(path: Path) -> str:
    """The path to show a player, or nothing if they could not go there."""
    return readable(path) if this_system().shows_files else ""


def ways_in() -> list[Offer]:
    """A file can always be dropped on the window. Some systems can also ask for one."""
    return [] if this_system().shows_files else [(_("Open a file"), this_system().pick_file)]


def way_out(shell: Shell, file: Path) -> Offer:
    """How a player gets hold of one of their files, to send it to a friend."""
    if this_system().shows_files:
        return _("Copy its path"), partial(_copy_path, shell, file)
    return _("Download"), partial(this_system().save_elsewhere, file)


def folder_way_out(shell: Shell, folder: Path) -> Offer:
    """The folder in the file manager, or else a zip of it."""
    if this_system().shows_files:
        return _("Open the folder"), partial(_reveal, shell, folder)
    return _("Download the folder"), partial(_download_folder, folder)


def share_link(shell: Shell, link: str) -> None:
    shell.window.set_clipboard_text(link)
    shell.notify(_("The link is on the clipboard."))


def _copy_path(shell: Shell, path: Path) -> None:
    shell.window.set_clipboard_text(readable(path))
    shell.notify(_("The path is on the clipboard."))


def _reveal(shell: Shell, folder: Path) -> None:
    if not this_system().open_folder(folder):
        _copy_path(shell, folder)


def _download_folder(folder: Path) -> None:
    from shutil import make_archive
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as work:
        this_system().save_elsewhere(Path(make_archive(f"{work}/{folder.name}", "zip", folder)))
