"""Keeps what a match earns, as its ticks are confirmed. It needs no window."""

from collections.abc import Iterator
from itertools import islice, pairwise

from shared.app.game.results import Keeper, Rewarding
from shared.net.match import Match
from shared.run import Run


class MatchKeeper:
    def __init__(self, game: Rewarding, match: Match) -> None:
        self._game, self._match, self._keeper = game, match, Keeper(game)
        self._people = set(match.seats)  # a guest has no seats while it catches up
        self._tick = 0  # the latest that has been kept
        self._settled = False
        match.confirmed.append(self._keep)

    def settle(self) -> None:
        """The match is over, or this computer's part in it is."""
        run = self._match.run
        if not (self._settled or run.crashed):
            self._settled = True
            self._keeper.settle(run, self._people)

    def _keep(self) -> None:
        match, run = self._match, self._match.run
        if self._settled or run.ticks <= self._tick:  # a mended guest confirms some ticks again
            return
        for missed in self._missed() if run.ticks > self._tick + 1 else ():
            match.mark(missed)
            self._game.keep_progress(missed)
        self._tick = run.ticks
        self._people.update(match.seats)
        self._game.keep_progress(run)
        self._keeper.tick(run, match.seats)
        if match.timeline.over:
            self._keeper.store(run)

    def _missed(self) -> Iterator[Run]:
        """The run as it stood at those moments of an absence that can have earned something.

        They are the end of each stage, and the last tick before a bot's help began to count.
        """
        match, replay = self._match, self._match.run.replay()
        bot_from = match.help.bot_from or 0
        for count, (keyframe, following) in enumerate(pairwise(replay.keyframes), 1):
            if following.jump and keyframe.tick > self._tick:
                ticks = 0
            elif keyframe.tick <= bot_from < following.tick and bot_from > self._tick:
                ticks = bot_from - keyframe.tick
            else:
                continue
            turns = list(islice(following.open().turns(), ticks))
            yield Run.continuing(match.run.mode, replay.header, replay.keyframes[:count], turns)
