"""Live play: commands in, ticks at a fixed rate, a picture out."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from resources import palette
from shared.app.game.playing import KEYS_SHOWN_FOR, PlayScreen
from shared.app.game.results import Keeper, Placing, Rewarding
from shared.app.mode_ui import Navigator
from shared.commands import Command
from shared.desktop.actions import Action
from shared.draw.canvas import Canvas
from shared.mode import Mode
from shared.party.seats import Seat
from shared.party.user_code import UserCodeError
from shared.replay import SUFFIX, write_replay
from shared.rules.geometry import Rect
from shared.run import Run
from shared.storage.challenge import target_of
from shared.storage.daily import day_of
from shared.storage.tables import best_for
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.field import FieldView, Hud, Rival
from shared.ui.menu_screens import Message
from shared.ui.screen import Hint
from shared.ui.shell import Shell
from shared.ui.twists import RANDOM, chosen_twist, with_twist
from shared.ui.xray import XRay
from shared.world import TICK_RATE, Options, Status, World

REWIND_SPEED = 2  # ticks back for each tick held
_AFTER_SLOW_MOTION = 100  # ticks in which the field shows who won
_FULL_SPEED = 100  # percent


class GameFlow(Rewarding, Protocol):
    """What live play asks of its game. `GameUI` is one, and says what each method is for."""

    mode: Mode
    shell: Shell
    navigator: Navigator
    linger: int
    preview_hold: int

    def music_of(self, world: Any) -> str | None: ...
    def field(self, shell: Shell, world: Any) -> FieldView[Any]: ...
    def seat_controls(self, variant: str) -> Sequence[tuple[Sequence[str], str]]: ...
    def show_help(self, variant: str) -> None: ...
    def start(self, run: Run, *, paused: bool = False) -> GameScreen: ...
    def retry_options(self, run: Run) -> Options: ...
    def auto_fire(self, observation: Any, command: Command) -> bool: ...
    def is_over(self, run: Run) -> bool: ...
    def began(self, game: GameScreen) -> None: ...
    def ticked(self, run: Run) -> None: ...
    def paused(self, game: GameScreen) -> None: ...
    def resumed(self, game: GameScreen) -> None: ...
    def ended(self, game: GameScreen) -> None: ...


class GameScreen(PlayScreen):
    def __init__(self, flow: GameFlow, run: Run) -> None:
        super().__init__(flow.shell, run.world, flow.field, flow.auto_fire)
        self.profile = flow.profile
        self.flow, self.run, self.music = flow, run, flow.music_of(run.world)
        self.variant = run.mode.variant_id(run.options)
        self.field.run, self.field.people = run, run.people
        best = best_for(self.profile.records, run.mode, run.options)
        self.field.best = best.score if best else None
        self.field.show(run.world)
        self.xray = XRay(flow.shell.compositor.frame_times)
        self.disposable = False
        """A test play, such as the editor's: it leaves no record, replay or suspended game."""
        self.placing: Placing | None = None
        """Where `settle` put the run in the records."""
        self.daily, self.target = day_of(run), target_of(run)
        self._keeper = Keeper(flow)
        self._frozen = self._rewinding = self._settled = False
        self._linger = flow.linger
        self._party_changed = False

    @property
    def _over(self) -> bool:
        return self.flow.is_over(self.run)

    @property
    def lost(self) -> bool:
        return self._over and self.run.world.status is not Status.WON

    @property
    def rival(self) -> Rival | None:
        """The target of a challenge, in words."""
        if not (target := self.target):
            return None
        score = self.run.mode.score_text(self.run.options, target.score)
        return Rival(target.name or _("Challenger"), score, self.run.world.score > target.score)

    def begin(self, *, paused: bool = False) -> None:
        if paused and not self._over:
            self.pause()
        elif not paused:
            self.flow.began(self)

    def go_on(self, world: World) -> None:
        """Closes whatever is over this screen, and continues the run in another world."""
        self.shell.screens.pop_to(self)
        self.run.go_on(world)
        self.field.show(world)
        self._linger = self.flow.linger
        self.begin()

    def restart(self, options: Options | None = None) -> None:
        """Ends this run and starts another, which takes in anyone who has joined meanwhile."""
        self.settle()
        old = self.run
        options = options or (old.options if self.daily else self.flow.retry_options(old))
        if lives := old.options.extras.get("extra_lives"):
            options = replace(options, extras=options.extras | {"extra_lives": lives})
        way, choices = old.mode.variant(options), self.shell.settings.choices(old.mode.id)
        if "twist" in options.extras and chosen_twist(choices, way) == RANDOM:
            options = with_twist(options, way, RANDOM)
        self.shell.screens.remove(self)
        seats: Sequence[Seat] = old.seats
        if self._party_changed and not self.daily and (variant := old.mode.variant(options)):
            seats = self.shell.devices.party.seats(variant.players)
        run = Run(old.mode, replace(options, players=len(seats)), seats)
        run.practice, run.notes = old.practice, copy.deepcopy(old.notes)
        game = self.flow.start(run)
        game.disposable, game.xray.on = self.disposable, self.xray.on

    def leave(self) -> None:
        """A run that has not been settled is suspended."""
        self.shell.screens.remove(self)

    def settle(self) -> None:
        """The run is over for good: enters it in the records and keeps its replay."""
        if not (self._settled or self.disposable):
            self._settled = True
            self.placing = self._keeper.settle(self.run, self.run.people)

    def pause(self) -> None:
        self.shell.audio.play("ui/pause")
        self.flow.paused(self)

    def resume(self) -> None:
        """Closes the pause menu, which may have been opened over an intro."""
        self.shell.screens.pop()
        if self.shell.screens.top is self:
            self.flow.resumed(self)

    def rewind(self, ticks: int) -> None:
        if self.run.rewind(ticks):
            self.slow_motion.skip()
            self.field.show(self.run.world)
            self._linger = self.flow.linger

    def on_update(self, seconds: float) -> None:
        ticks = self._clock.ticks(seconds * self.shell.settings.speed / _FULL_SPEED)
        rewinding = self.run.practice and self.shell.devices.held(Action.REWIND)
        if rewinding and not self._rewinding:
            self.shell.audio.stop_loops()
            self.shell.audio.play("ui/rewind")
        self._rewinding = rewinding
        # The tune would clash with the jingle of a win or a loss.
        self.music = None if self._over else self.flow.music_of(self.run.world)
        if rewinding:
            self.rewind(REWIND_SPEED * ticks)
        elif not self._frozen:
            self.slow_motion.update(seconds)
            if self.slow_motion.showing:
                self._linger = _AFTER_SLOW_MOTION
            else:
                self._play(ticks)

    def _play(self, ticks: int) -> None:
        try:
            for _tick in range(ticks):
                if self.shell.screens.top is self:
                    self._tick()
        except UserCodeError as problem:
            # Restart runs the bot's file afresh, so it can be mended with the window open.
            self.pause()
            self.shell.screens.push(Message(self.shell, _("The bot went wrong"), str(problem)))

    def animate(self, seconds: float) -> None:
        """Plays the field's effects on, for a screen that is on top of this one."""
        for _tick in range(self._clock.ticks(seconds)):
            self.field.animate()

    def _tick(self) -> None:
        run = self.run
        if not self._over:
            run.assisted |= self.shell.settings.speed < _FULL_SPEED or self._frozen
            commands = self.shell.devices.commands(run.humans)
            before = self.rival
            run.step(self._aided(run.world, run.people, commands))
            run.assisted |= self._auto_fired
            self.field.after_tick()
            if (rival := self.rival) != before and rival and rival.beaten:
                self.shell.audio.play("ui/record")
                self.shell.notify(_("You have passed {name}!").format(name=rival.name))
            self.slow_motion.notice(run)
            self._played += 1
            if not self.disposable:
                self._keeper.tick(run, run.people)
                self.flow.ticked(run)
        elif self._linger > 0:
            self._linger -= 1
        elif not self.slow_motion.busy:
            self.end()
        self.field.animate()

    def end(self) -> None:
        """Called on every tick after the run's last, until another screen is on top."""
        self.flow.ended(self)

    def hints(self) -> list[Hint]:
        hints = [*super().hints(), Hint(_("X-ray"), self.toggle_xray, Action.XRAY)]
        if self.xray.on:
            hints += [
                Hint(_("Run") if self._frozen else _("Freeze"), self._freeze, key="f4", button="y"),
                Hint(_("Step"), self._step, key="period", button="rightshoulder", repeats=True),
            ]
        return hints

    def interrupt(self) -> None:
        self.pause()

    def steering(self) -> Mapping[str, str]:
        groups = self.flow.seat_controls(self.variant)
        labels = {control: label for controls, label in groups for control in controls}
        return labels | ({Action.REWIND.value: _("Rewind")} if self.run.practice else {})

    def caption(self) -> tuple[str, str] | None:
        return self.field.caption()

    def closed(self) -> None:
        self._party_changed = self.shell.devices.party.end_game()
        self.save_now()

    def save_now(self) -> None:
        self._keeper.store_figures(self.run)
        if self.lost and not self.run.crashed:
            self.settle()
        elif self.run.ticks and not (self._settled or self.disposable or self.run.crashed):
            self.profile.replays.suspend(self.run)

    def rescue(self, log: Path) -> None:
        write_replay(log.with_suffix(SUFFIX), self.run.replay())

    def draw(self, canvas: Canvas, *, with_controls: bool = False) -> None:
        run = self.run
        over = self._over
        still = self._frozen or self._rewinding or over
        running = self.shell.screens.top is self and not (still or with_controls)
        beginning = self._played < KEYS_SHOWN_FOR and not over
        keys = self._recent_controls(running) if with_controls or beginning else []
        best, badge = self.field.best, self._badge()
        hud = Hud(run.seats, best, keys, badge, rival=self.rival, version=running or None)
        if self.slow_motion.showing and self.shell.screens.top is self:
            self.slow_motion.draw(canvas, replace(hud, version=None))
            return
        if self.xray.on:
            self.xray.controls = [(self.caps(hint), hint.label) for hint in self.hints()[1:]]
        self.field.draw(canvas, 1.0 if still else self._clock.blend, hud, self.xray)
        if self._rewinding:
            box = Rect.around(self.field.box.centre[0], self.field.box.top - 80, 200, 56)
            widgets.panel(canvas, box, palette.NAVY, palette.SKY)
            left = _("{seconds:.1f} s").format(seconds=run.rewindable_ticks / TICK_RATE)
            canvas.text(f"◀◀ {left}", box, palette.ICE, 3, align="centre")

    def _badge(self) -> str:
        if self.run.practice:
            return _("Practice")
        if self.run.taken_over:
            return _("Taken over")
        if self.daily:
            return _("Daily, assisted") if self.run.assisted else _("Daily")
        return _("Assisted") if self.run.assisted else ""

    def _controls(self) -> list[widgets.Control]:
        run, groups = self.run, self.flow.seat_controls(self.variant)
        lines = self._key_lines(run.people, groups, numbered=run.humans > 1)
        if run.practice:
            lines.append(([self.shell.prompts.action(Action.REWIND)], _("Rewind")))
        lines += [(caps, hint.label) for hint in self.hints()[:2] if (caps := self.caps(hint))]
        return lines[: self.field.control_lines]

    def pause_or_skip(self) -> None:
        if self.lost:
            self.end()
        else:
            self.pause()

    def toggle_xray(self) -> None:
        self.xray.toggle()
        self._frozen = False

    def _freeze(self) -> None:
        self._frozen = not self._frozen
        self.shell.audio.stop_loops()

    def _step(self) -> None:
        self._frozen = True
        self._play(1)
        self.shell.audio.stop_loops()
