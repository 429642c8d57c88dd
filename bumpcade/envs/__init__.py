"""The games as Gymnasium and PettingZoo environments. They need the extra `bumpcade[learn]`."""

from typing import TYPE_CHECKING, Any

try:
    import gymnasium
except ImportError as missing:
    raise ImportError("bumpcade.envs needs Gymnasium: install bumpcade[learn].") from missing

if TYPE_CHECKING:
    from bumpcade.envs.parallel import ParallelGame

__all__ = ["parallel_env"]

for _name, _mode in (("Down100", "down100"), ("Tanks", "tanks")):
    gymnasium.register(f"Bumpcade/{_name}-v0", "bumpcade.envs.single:Game", kwargs={"mode": _mode})


def parallel_env(mode: str, **settings: Any) -> "ParallelGame":
    """`mode` is "down100" or "tanks". Every seat that `bots` does not name is an agent."""
    from bumpcade.envs.parallel import ParallelGame

    return ParallelGame(mode, **settings)
