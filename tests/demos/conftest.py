import pytest

from demos.catalogue import open_scene
from shared.commands import IDLE
from shared.world import Status


@pytest.fixture(scope="session")
def play():
    """Opens a scene, handles it, and runs it: for `ticks`, or to its end or that of one run."""

    def play(name, *, at=None, ticks=None, **settings):
        scene = open_scene(name)
        for key, value in settings.items():
            scene.set(key, value)
        if at:
            scene.move(at)
        for _tick in range(getattr(scene, "length", 1000) if ticks is None else ticks):
            if scene.status is Status.PLAYING:
                scene.step([IDLE])
        return scene

    return play


@pytest.fixture(scope="session")
def results():
    """What the learner reads at the end of each line of numbers."""
    return lambda scene: [readout.result for readout in scene.readouts()]
