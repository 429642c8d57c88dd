"""Notices about the player's files, kept on disk until they have been on screen."""

import sys
from collections.abc import Collection
from contextlib import suppress

from shared.errors import printable
from shared.storage.files import Notify
from shared.storage.folders import Folders

# The file is made at this size ahead of need and overwritten in place, so it works on a full disk.
_ROOM = 4096  # bytes


class Notices:
    def __init__(self, folders: Folders, show: Notify) -> None:
        self._path, self._show = folders.data / "notices.txt", show
        self._unseen: list[str] = []
        self._opened = False

    def tell(self, text: str) -> None:
        self.tell_leftovers()
        self._show(text)
        self._keep([*self._unseen, text])

    def tell_leftovers(self) -> None:
        """Those that the last launch never got to show."""
        if self._opened:
            return
        self._opened = True
        with suppress(OSError), self._path.open("rb") as file:
            lines = file.read(_ROOM).decode(errors="ignore").splitlines()
            self._unseen = [printable(line.strip()) for line in lines if line.strip()]
        for text in self._unseen:
            self._show(text)

    def reserve_room(self) -> None:
        with suppress(OSError), self._path.open("xb") as file:
            file.write(b" " * _ROOM)

    def forget_seen(self, waiting: Collection[str]) -> None:
        """`waiting` are the notices that are on screen, or still to be shown."""
        unseen = [text for text in self._unseen if text in waiting]
        if unseen != self._unseen:
            self._keep(unseen)

    def close(self, late: Collection[str]) -> None:
        """`late` came after the last frame, from any source."""
        self.tell_leftovers()
        if not self._keep([*self._unseen, *late]) and sys.stderr:
            for text in self._unseen:
                print(f"bumpcade: {printable(text)}", file=sys.stderr)

    def _keep(self, texts: list[str]) -> bool:
        """False if the disk would not take them."""
        before, self._unseen = self._unseen, list(dict.fromkeys(texts))
        if not texts and not before:
            return True
        data = "\n".join(map(printable, self._unseen)).encode()[:_ROOM].ljust(_ROOM)
        self.reserve_room()
        try:
            with self._path.open("r+b") as file:
                file.write(data)
        except OSError:
            return False
        return True
