"""Steps a second of our environments beside Atari's Breakout, and the cost of a picture.

uv run --with ale-py python -m devtools.bench_envs
"""

from statistics import median
from time import process_time

import gymnasium

_BREAKOUT = "ale_py:ALE/Breakout-v5"
_OURS = ("bumpcade:Bumpcade/Down100-v1", "bumpcade:Bumpcade/Tanks-v1")
_STEPS = 1000
_FRAMESKIP = 4
_ROUNDS = 9


def _steps_a_second(env: gymnasium.Env[object, object]) -> float:
    """With sampled actions, and the resets that they lead to."""
    began = process_time()
    for _step in range(_STEPS):
        if any(env.step(env.action_space.sample())[2:4]):
            env.reset()
    return _STEPS / (process_time() - began)


def _picture_ms(name: str) -> float:
    env, times = gymnasium.make(name, render_mode="rgb_array"), []
    env.reset(seed=0)
    for _step in range(500):
        if any(env.step(env.action_space.sample())[2:4]):
            env.reset()
        began = process_time()
        env.render()
        times.append(1000 * (process_time() - began))
    return median(times)


def main() -> None:
    envs = {name: gymnasium.make(name, frameskip=_FRAMESKIP) for name in (_BREAKOUT, *_OURS)}
    for env in envs.values():
        env.reset(seed=0)
        env.action_space.seed(0)
    # In turns, so that a machine whose speed changes treats all alike.
    rounds = [{name: _steps_a_second(env) for name, env in envs.items()} for _ in range(_ROUNDS)]
    for name in envs:
        rate, times = (
            median(r[name] for r in rounds),
            median(r[name] / r[_BREAKOUT] for r in rounds),
        )
        picture = f", a picture in {_picture_ms(name):.2f} ms" if name in _OURS else ""
        print(f"{name.partition(':')[2]:22} {rate:7,.0f} steps/s, {times:.2f} times{picture}")


if __name__ == "__main__":
    main()
