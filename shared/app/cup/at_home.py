"""The Cup at one computer. Its table stays on the stack, and each round is played above it."""

from collections.abc import Callable, Sequence
from functools import partial

from shared.app.cup.arena import Entrant, entrants
from shared.app.cup.held import held_cup, hold
from shared.app.cup.podium import PodiumScreen
from shared.app.cup.standings import StandingsScreen
from shared.app.game.pause import PauseScreen
from shared.app.game.screen import GameScreen
from shared.app.game_ui import GameUI, game_ui_of
from shared.app.mode_ui import Navigator
from shared.app.party.joining import join_hint
from shared.party.cup import DEFAULT_ROUNDS, Cup, round_is_over
from shared.party.seats import Seat
from shared.rules.rng import random_seed
from shared.run import Run
from shared.storage.profile import Profile
from shared.text.i18n import _
from shared.ui.menu import Row
from shared.ui.menu_screens import Confirm
from shared.ui.screen import Hint
from shared.ui.shell import Shell
from shared.world import MAX_SEATS


def continue_or_start(shell: Shell, profile: Profile, navigator: Navigator) -> None:
    table = HomeCup(shell, profile, navigator)
    if held := held_cup(profile.replays, navigator.modes):
        table.resume(held.cup, held.places, held.resume(profile.replays, navigator.modes))
    shell.screens.push(table)


class HomeCup(StandingsScreen):
    joinable = True

    def __init__(
        self,
        shell: Shell,
        profile: Profile,
        navigator: Navigator,
        seed: int | None = None,
        length: int = DEFAULT_ROUNDS,
        seats: Sequence[Seat] = (),
    ) -> None:
        """With no `seats`, the Cup is for whoever is in the party when its first round begins."""
        self._library, self._party, self._given = profile.replays, shell.devices.party, seats
        self._round: Run | None = None
        if seats:
            self._party.fix(dict(zip(self._party.order, seats, strict=False)))
        seed = random_seed() if seed is None else seed
        super().__init__(
            shell, navigator, Cup.new(navigator.modes, len(self._seats()), seed, length)
        )

    def resume(self, cup: Cup, places: Sequence[int], next_round: Run) -> None:
        self._party.fix(dict(zip(places, next_round.seats, strict=True)))
        self._round = next_round
        self.show(cup)

    def _seats(self) -> list[Seat]:
        """Someone alone gets three bots to beat."""
        alone = len(self._party.members) == 1
        seats = self._party.seats(range(MAX_SEATS if alone else 2, MAX_SEATS + 1))
        for number, given in enumerate(self._given):
            if given.bot and not given.skill and seats[number].bot:  # The party holds no files.
                seats[number] = given
        return seats

    def entrants(self) -> list[Entrant]:
        return entrants(self.navigator, self._seats(), self._party.order)

    def button_label(self) -> str:
        return _("Continue") if self._round and self._round.ticks else _("Play")

    def more_hints(self) -> list[Hint]:
        return [
            Hint(_("Players"), self.navigator.party, key="tab", button="back"),
            join_hint(self.shell),
            Hint(_("New Cup"), self._ask_to_restart, key="n", button="x", hidden=not self._round),
        ]

    def on_show_view(self) -> None:
        if (cup := self.cup.for_players(self.navigator.modes, len(self._seats()))) is not self.cup:
            self.show(cup)

    def on_update(self, seconds: float) -> None:
        self.on_show_view()  # A friend may have joined.
        super().on_update(seconds)

    def go(self) -> None:
        seats = self._seats()
        if not self.shell.devices.can_play(sum(seat.bot is None for seat in seats)):
            self.shell.audio.play("ui/error")
            self.navigator.party()
            return
        if not self._party.fixed:
            self._party.fix(dict(sorted(zip(self._party.order, seats, strict=False))))
        run = self._round = self._round or self._hold(self.cup)
        run.seat(self._seats())
        game = RoundScreen(game_ui_of(self.navigator, run.mode), run, self._count)
        self.shell.audio.play("cup/round")
        self.shell.screens.push(game)
        game.begin(paused=run.ticks > 0)

    def closed(self) -> None:
        self._party.unfix()

    def _hold(self, cup: Cup) -> Run:
        places = self._party.order[: cup.players]
        return hold(self._library, self.navigator.modes, cup, self._seats(), places)

    def _count(self, game: GameScreen) -> None:
        """The next round is stored before this one is let go, so that a crash loses neither."""
        cup = self.cup.after(self.fixture, game.run.world)
        self._round = None if cup.over else self._hold(cup)
        game.settle()
        game.leave()
        if cup.over:
            self.crown(cup)
        else:
            self.show(cup)

    def crown(self, cup: Cup) -> None:
        leave = partial(self.shell.screens.remove, self)
        self.shell.screens.push(
            PodiumScreen(self.shell, self.navigator, cup, self.entrants(), self._restart, leave)
        )

    def _ask_to_restart(self) -> None:
        if self._round:
            words = _("This Cup ends here, with no winner.")
            confirm = Confirm(self.shell, _("New Cup"), words, _("New Cup"), self._restart)
            self.shell.screens.push(confirm)

    def _restart(self) -> None:
        if self._round:
            self._library.discard_suspended(self._round)
        if not self._given:
            self._party.unfix()
        self._round = None
        self.show(Cup.new(self.navigator.modes, len(self._seats()), random_seed(), self.cup.length))
        self.shell.screens.pop_to(self)


class RoundScreen(GameScreen):
    """A round cannot be restarted or given up, and its bots play on to their places."""

    def __init__(self, ui: GameUI, run: Run, count: Callable[[GameScreen], None]) -> None:
        super().__init__(ui, run)
        self._count = count
        self._final = False

    @property
    def _over(self) -> bool:
        return round_is_over(self.run.world)

    @property
    def lost(self) -> bool:
        return False

    def on_update(self, seconds: float) -> None:
        super().on_update(seconds)
        if self._over and not self._final and self in self.shell.screens:
            self._final = True
            self.profile.replays.suspend(self.run)  # A crash must not give anyone a second try.

    def end(self) -> None:
        self._count(self)

    def pause(self) -> None:
        self.shell.audio.play("ui/pause")
        self.shell.screens.push(RoundPause(self))


class RoundPause(PauseScreen):
    def rows(self) -> list[Row]:
        return [
            row for row in super().rows() if row.do not in (self._restart, self._ask_to_give_up)
        ]
