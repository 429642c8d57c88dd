"""How fast this machine is, sampled all through a bench, since a shared one changes its speed."""

import timeit
from statistics import median
from time import process_time

TARGET = 3.5  # ms, on the machine for which the targets were set
_samples: list[float] = []


def sample() -> float:
    """The ms that the calibration loop takes now."""
    work = "sum(i * i for i in range(100_000))"
    _samples.append(1000 * min(timeit.repeat(work, timer=process_time, number=1, repeat=20)))
    return _samples[-1]


def figures() -> dict[str, object]:
    return {
        "calibration_ms": median(_samples),
        "calibration_range_ms": [min(_samples), max(_samples)],
    }
