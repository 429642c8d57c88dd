"""The layout of a stored state, which has a version of its own, apart from the rules'."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass

from shared.plain import BadDataError, Plain
from shared.text.i18n import _

Upgrade = Callable[[Plain], None]
"""Changes a state, in place, from one version's layout to the next."""


class NewerDataError(BadDataError):
    """Sound data that only a later Bumpcade can read. It is never damaged, and is left alone."""

    def __init__(self) -> None:
        super().__init__(_("This game was saved by a newer Bumpcade. Update to open it."))


@dataclass(frozen=True)
class Schema:
    """A new field with a default needs no upgrade. A renamed, moved or rescaled one does."""

    key: str
    """The field in which a state holds its version."""
    upgrades: Sequence[Upgrade] = ()
    """The first takes version 1 to 2."""

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def upgraded(self, state: Plain) -> Plain:
        """`state` in today's layout. It may be a stranger's, and is not changed."""
        version = state.get(self.key) if isinstance(state, dict) else None
        if type(version) is not int or version < 1:
            raise BadDataError(f"the state's {self.key} is not one that ever existed")
        if version > self.version:
            raise NewerDataError
        if version == self.version:
            return state
        state = deepcopy(state)
        try:
            for upgrade in self.upgrades[version - 1 :]:
                upgrade(state)
        except (LookupError, TypeError, ValueError, AttributeError) as problem:
            raise BadDataError(f"the state is not of version {version}: {problem!r}") from None
        return state | {self.key: self.version}
