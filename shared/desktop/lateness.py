"""Notices a machine that cannot keep up, as against one that stumbles now and then."""

_LATE = 1.05 / 60  # seconds for a frame; waiting for vsync alone stays under it
_PATIENCE = 12  # more frames late than on time


class Lateness:
    def __init__(self) -> None:
        self._count = 0

    @property
    def habitual(self) -> bool:
        """Whether frames are often late. It stays true, or the remedy would come and go."""
        return self._count >= _PATIENCE

    def note(self, frame_seconds: float) -> None:
        if not self.habitual:
            self._count = max(0, self._count + (1 if frame_seconds > _LATE else -1))
