"""What a tick of the playground's pile costs: the step and the sprite sync, with no drawing."""

from statistics import median
from time import process_time

from demos.catalogue import open_scene

_SETTLING_TICKS, _TIMED_TICKS = 500, 200


def pile_tick_ms() -> float:
    """With its first 2,000 bodies poured and at rest, which is when they touch most."""
    from demos.view.runner import Runner

    runner, times = Runner(open_scene("pile")), []
    for _tick in range(_SETTLING_TICKS + _TIMED_TICKS):
        began = process_time()
        runner.tick()
        times.append(process_time() - began)
    return 1000 * median(times[-_TIMED_TICKS:])
