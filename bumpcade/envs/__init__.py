"""The games as Gymnasium and PettingZoo environments. They need the extra `bumpcade[learn]`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

try:
    import gymnasium
except ImportError as missing:
    raise ImportError("bumpcade.envs needs Gymnasium: install bumpcade[learn].") from missing

from bumpcade.envs.splits import TEST_SEEDS, TEST_STAGES, TRAIN_SEEDS, TRAIN_STAGES

if TYPE_CHECKING:
    from bumpcade.envs.parallel import ParallelGame

__all__ = ["TEST_SEEDS", "TEST_STAGES", "TRAIN_SEEDS", "TRAIN_STAGES", "parallel_env", "policy_bot"]

for _name, _mode in (("Down100", "down100"), ("Tanks", "tanks")):
    gymnasium.register(f"Bumpcade/{_name}-v1", "bumpcade.envs.single:Game", kwargs={"mode": _mode})


def parallel_env(mode: str, **settings: Any) -> "ParallelGame":
    """`mode` is "down100" or "tanks". Every seat that `bots` does not name is an agent."""
    from bumpcade.envs.parallel import ParallelGame

    return ParallelGame(mode, **settings)


def policy_bot(
    policy: Callable[[Any], Any], env_id: str, *, otherwise: Any = None, **arguments: Any
) -> Any:
    """The class `Bot` of a bot file, which acts as `policy` did in that environment.

    `otherwise` plays the other game, as the Cup needs: a skill, or another bot's class.
    """
    from bumpcade.envs.seated import bot_class

    return bot_class(policy, env_id, otherwise, arguments)
