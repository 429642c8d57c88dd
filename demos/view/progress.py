"""Where the learner is in the course, kept with the settings."""

from demos.catalogue import NAMES
from shared.storage.settings import Settings


class Progress:
    def __init__(self, settings: Settings, mode_id: str) -> None:
        settings.check_choice(mode_id, "scene", NAMES[0], NAMES)
        self._choices = settings.choices(mode_id)

    @property
    def place(self) -> str:
        return str(self._choices.get("scene", NAMES[0]))

    @place.setter
    def place(self, name: str) -> None:
        self._choices["scene"] = name

    @property
    def seen(self) -> set[str]:
        return set(self._stored()) & set(NAMES)

    def visit(self, name: str) -> None:
        self.place = name
        self._choices["seen"] = " ".join(dict.fromkeys([*self._stored(), name]))

    def _stored(self) -> list[str]:
        """The stored list may name scenes of a later version, and those are kept."""
        return str(self._choices.get("seen", "")).split()
