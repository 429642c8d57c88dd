"""Scenes that show an algorithm one step to a tick. Handling one jumps to the step that decides."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from demos import tuning
from demos.scene import Scene
from shared.plain import BadDataError, Plain
from shared.text.i18n import _
from shared.world import Options

Step = TypeVar("Step")


class Walkthrough(Scene, Generic[Step]):
    pace: ClassVar[float] = 1.2
    """Seconds for each step but the last."""

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.steps, self.shown = self.work_out(), 0

    @abstractmethod
    def work_out(self) -> Sequence[Step]:
        """Returns at least one step, computed from the settings and handles alone."""

    @property
    def finished(self) -> bool:
        return self.shown == len(self.steps) - 1

    @property
    def tick_seconds(self) -> float:
        return tuning.CONCLUSION_SECONDS if self.finished else self.pace

    def run_tick(self) -> None:
        self.shown = (self.shown + 1) % len(self.steps)

    def changed(self, key: str | None) -> None:
        self.steps = self.work_out()
        self.shown = len(self.steps) - 1

    def progress(self) -> str:
        return _("Step {step} of {steps}").format(step=self.shown + 1, steps=len(self.steps))

    def own_state(self) -> Plain:
        return {"shown": self.shown}

    def resume_own(self, own: Plain) -> None:
        self.steps, shown = self.work_out(), own.get("shown")
        if type(shown) is not int or not 0 <= shown < len(self.steps):
            raise BadDataError(f"the scene {self.name} has no such step here")
        self.shown = shown
