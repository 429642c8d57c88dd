"""Live play: commands in, ticks at a fixed rate, a picture out."""

from __future__ import annotations

import copy
from pathlib import Path
from typing import TYPE_CHECKING

from resources import palette
from shared.geometry import Rect
from shared.i18n import _
from shared.replay import SUFFIX, write_replay
from shared.run import Run
from shared.storage.records import Record
from shared.ui import widgets
from shared.ui.actions import Action
from shared.ui.canvas import Canvas
from shared.ui.clock import TickClock
from shared.ui.field import Hud
from shared.ui.game.pause import PauseScreen
from shared.ui.screen import Hint, Pointer, Screen
from shared.ui.xray import XRay
from shared.world import TICK_RATE, Options, Status, World

if TYPE_CHECKING:
    from shared.ui.app import App
    from shared.ui.front import GameFront

REWIND_SPEED = 2  # ticks back for each tick held
_MOST_CONTROL_LINES = 6
_FULL_SPEED = 100  # percent


class GameScreen(Screen):
    animated = True
    hint_bar = False

    def __init__(self, app: App, front: GameFront, run: Run) -> None:
        super().__init__(app)
        self.front, self.run, self.music = front, run, front.music
        self.field = front.field(app, run.world)
        self.field.run = run
        self.field.show(run.world)
        self.xray = XRay(app.frame_times)
        self.disposable = False
        """A trial, such as the editor's: it leaves no record, replay or suspended game."""
        self.record: Record | None = None
        self.rank: int | None = None
        """Where `settle` put the run in the records."""
        self._clock = TickClock()
        self._frozen = self._rewinding = self._settled = False
        self._linger = front.linger

    @property
    def _over(self) -> bool:
        return self.front.is_over(self.run)

    @property
    def lost(self) -> bool:
        return self._over and self.run.world.status is not Status.WON

    def begin(self, *, paused: bool = False) -> None:
        if paused and not self._over:
            self.pause()
        elif not paused:
            self.front.began(self)

    def go_on(self, world: World) -> None:
        """Closes whatever is over this screen, and continues the run in another world."""
        self.app.pop_to(self)
        self.run.go_on(world)
        self.field.show(world)
        self._linger = self.front.linger
        self.begin()

    def restart(self, options: Options | None = None) -> None:
        """Ends this run, and starts another with the same seats."""
        self.settle()
        old = self.run
        run = Run(old.mode, options or self.front.retry_options(self.app, old), old.bots)
        run.practice, run.notes = old.practice, copy.deepcopy(old.notes)
        self.app.remove(self)
        game = self.front.start(self.app, run)
        game.disposable, game.xray.on = self.disposable, self.xray.on

    def leave(self) -> None:
        """A run that has not been settled is suspended."""
        self.app.remove(self)

    def settle(self) -> None:
        """The run is over for good: enters it in the records and keeps its replay."""
        run, app = self.run, self.app
        if self._settled or self.disposable:
            return
        self._settled = True
        options, score = run.options, run.world.score
        if run.counts_for_records and score > 0:
            self.rank = app.records.rank(run.mode.id, options.difficulty, score)
        if self.rank:
            record = Record(
                run.mode.id,
                options.difficulty.value,
                score,
                app.settings.player_name,
                players=options.players,
                seed=options.seed,
                assisted=run.assisted,
                with_bot=bool(run.bots),
                replay_id=run.id,
            )
            self.record = app.records.add(record)
        if run.ticks:
            app.replays.keep(run, app.records.replay_ids())
        app.replays.discard_suspended(run)

    def pause(self) -> None:
        self.app.audio.play("ui/pause")
        self.app.push(PauseScreen(self))

    def rewind(self, ticks: int) -> None:
        if self.run.rewind(ticks):
            self.field.show(self.run.world)
            self._linger = self.front.linger

    def update(self, seconds: float) -> None:
        ticks = self._clock.ticks(seconds * self.app.settings.speed / _FULL_SPEED)
        rewinding = self.run.practice and self.app.devices.held(Action.REWIND)
        if rewinding and not self._rewinding:
            self.app.audio.stop_loops()
            self.app.audio.play("ui/rewind")
        self._rewinding = rewinding
        # The tune would clash with the jingle of a win or a loss.
        self.music = None if self._over else self.front.music
        if rewinding:
            self.rewind(REWIND_SPEED * ticks)
        elif not self._frozen:
            for _tick in range(ticks):
                if self.app.top is self:
                    self._tick()

    def animate(self, seconds: float) -> None:
        """For a screen on top of this one that wants the field's effects to play on."""
        for _tick in range(self._clock.ticks(seconds)):
            self.field.animate()

    def _tick(self) -> None:
        run = self.run
        if not self._over:
            run.assisted |= self.app.settings.speed < _FULL_SPEED or self._frozen
            run.step(self.app.devices.commands(run.humans))
            self.field.after_tick()
            if not self.disposable:
                self.app.replays.autosave(run)
        elif self._linger > 0:
            self._linger -= 1
        else:
            self.front.ended(self)
        self.field.animate()

    def hints(self) -> list[Hint]:
        hints = [
            Hint(_("Pause"), self._pause_or_skip, Action.PAUSE),
            Hint(_("X-ray"), self._toggle_xray, Action.XRAY),
        ]
        if self.xray.on:
            hints += [
                Hint(_("Run") if self._frozen else _("Freeze"), self._freeze, key="f4", button="y"),
                Hint(_("Step"), self._step, key="period", button="rightshoulder", repeats=True),
            ]
        return hints

    def point(self, pointer: Pointer) -> None:
        if pointer.kind == "down":
            self._pause_or_skip()

    def interrupt(self) -> None:
        self.pause()

    def closed(self) -> None:
        if self.lost and not self.run.crashed:
            self.settle()
        elif self.run.ticks and not (self._settled or self.disposable or self.run.crashed):
            self.app.replays.suspend(self.run)

    def rescue(self, log: Path) -> None:
        write_replay(log.with_suffix(SUFFIX), self.run.replay())

    def draw(self, canvas: Canvas) -> None:
        run = self.run
        best = self.app.records.best(run.mode.id, run.options.difficulty)
        hud = Hud(run.bots, best.score if best else None, self._controls(), self._badge())
        self.xray.controls = [(self.caps(hint), hint.label) for hint in self.hints()[1:]]
        still = self._frozen or self._rewinding or self._over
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
        return _("Assisted") if self.run.assisted else ""

    def _controls(self) -> list[widgets.Control]:
        devices, humans = self.app.devices, self.run.humans
        lines: list[widgets.Control] = []
        for seat in range(humans):
            prompts = devices.seat_prompts(seat, humans)
            for controls, label in self.front.seat_controls():
                whose = _("P{number} {action}").format(number=seat + 1, action=label)
                lines.append(([prompts[c] for c in controls], whose if humans > 1 else label))
        if self.run.practice:
            lines.append(([devices.prompt(Action.REWIND)], _("Rewind")))
        lines += [(self.caps(hint), hint.label) for hint in self.hints()[:2]]
        return lines[:_MOST_CONTROL_LINES]

    def _pause_or_skip(self) -> None:
        """After a loss there is nothing to resume, so it goes on to the result."""
        if self.lost:
            self.front.ended(self)
        else:
            self.pause()

    def _toggle_xray(self) -> None:
        self.xray.toggle()
        self._frozen = False

    def _freeze(self) -> None:
        self._frozen = not self._frozen
        self.app.audio.stop_loops()

    def _step(self) -> None:
        self._frozen = True
        self._tick()
        self.app.audio.stop_loops()
