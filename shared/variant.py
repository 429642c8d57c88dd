"""A way to play a game. It needs no window."""

from abc import ABC, abstractmethod

from shared.world import MAX_SEATS, Options, World


class Variant(ABC):
    """Each game has a subclass with the hooks by which its world is set up, spawned and judged."""

    id: str
    """As `--variant` and `Options.extras["variant"]` name it."""
    title: str
    pitch: str
    """One line, shown under its picture."""
    players = range(1, MAX_SEATS + 1)
    competitive = False
    """The seats play against each other, so a run has winners and sets no record."""

    @abstractmethod
    def rules_version(self, options: Options) -> str:
        """Changes whenever these options and the same commands might give another game.

        It covers the variant's own figures and the stage, and nothing that the variant never reads.
        """

    def next_options(self, world: World) -> Options | None:
        """Where play goes on once `world` is over: the next stage. None ends the run."""
        return None

    def is_ranked(self, options: Options) -> bool:
        return not self.competitive

    def rule_marks(self, options: Options) -> tuple[str, ...]:
        """English words, marked with `N_`, for each switch that earns a record table of its own."""
        return ()

    def describe_score(self, score: int) -> str:
        return f"{score:,}"
