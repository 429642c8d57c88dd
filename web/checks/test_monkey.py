"""Random keys and touches at the page. `--minutes 10` makes it a long run."""

import random
import time

import pytest

from devtools.web.tabs import LAPTOP, UPRIGHT

KEYS = [*["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Space"] * 4, "Escape"]
KEYS += ["KeyW", "KeyA", "KeyS", "KeyD", "KeyC", "KeyH", "Digit1", "Digit2", "Tab", "F3"]


@pytest.mark.parametrize("size", [LAPTOP, UPRIGHT], ids=["keys", "touch"])
def test_a_monkey_raises_no_error(visit, size, request):
    tab, dice, screens = visit(size=size), random.Random(1), set()
    tab.python("app.guard.strict = True")
    deadline = time.monotonic() + 30 * request.config.getoption("--minutes")
    while time.monotonic() < deadline:
        for _event in range(10):
            if size == LAPTOP:
                tab.press(dice.choice(KEYS))
            else:
                tab.touch((dice.uniform(0, size[0]), dice.uniform(0, size[1])))
                tab.frames(dice.randint(1, 6))
                tab.touch(None)
        assert tab.js("document.body.dataset.state") == "ready"
        screens.add(tab.python("type(top).__name__"))
    print(sorted(screens))
    assert screens - {"Launcher"}
