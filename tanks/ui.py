"""Tank Battle's screens, and the order that they come in."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from shared.app.game.screen import GameScreen
from shared.app.game_ui import GameUI, Honours
from shared.app.setup import chosen_run, common_options, start_seated
from shared.commands import IDLE, Command
from shared.draw.canvas import Canvas
from shared.party.seats import Seat, seat_name
from shared.plain import Plain
from shared.rules.geometry import Rect
from shared.rules.rng import random_seed
from shared.run import Run
from shared.storage.tables import Table
from shared.text.i18n import N_, _
from shared.ui.help import HelpScreen, Page
from shared.ui.menu import Row
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.world import Difficulty, Options, Status
from tanks.editor.my_stages import MyStages
from tanks.editor.try_out import TryOutScreen
from tanks.rules.sight import Sight
from tanks.rules.world import TankWorld
from tanks.stages import Stage
from tanks.stages.library import StageFile, open_campaign
from tanks.stages.playlist import campaign_notes, playlist_notes
from tanks.variants import VARIANTS, variant_for
from tanks.view import campaign, help_cards, painter, set_up, twists
from tanks.view.auto_fire import worth_a_shot
from tanks.view.curtain import Curtain
from tanks.view.ending import Ending, victory
from tanks.view.field import TankField
from tanks.view.progress import Bests, Progress
from tanks.view.stage_select import StageWall
from tanks.view.tally import GameOver, TallyScreen
from tanks.view.variant_view import VariantView, view_of


def _view(variant: str) -> VariantView:
    return view_of(VARIANTS[variant])


class TanksUI(GameUI):
    music = "tanks"
    linger = 80
    preview_head_start, preview_hold = 240, 3
    counted: Mapping[str, str] = {
        "shot": N_("Shots fired"),
        "explode": N_("Enemies destroyed"),
        "powerup": N_("Power-ups taken"),
        "player_explode": N_("Tanks lost"),
        **{type: label for name in VARIANTS for type, label in _view(name).counted.items()},
    }

    def field(self, shell: Shell, world: TankWorld) -> TankField:
        return TankField(shell, world)

    def help(self, variant: str) -> Screen:
        pages = _view(variant).help(self.shell)
        pages |= {
            _("Power-ups"): help_cards.power_ups(VARIANTS[variant], _view(variant).prize_notes()),
            _("Terrain"): help_cards.terrain(),
        }
        return HelpScreen(self.shell, [Page(tab, "", "", cards) for tab, cards in pages.items()])

    def draw_variant(self, canvas: Canvas, variant: str, box: Rect) -> None:
        if poster := _view(variant).poster:
            canvas.picture(painter.poster_picture(poster), box.centre, 2)
        else:
            super().draw_variant(canvas, variant, box)

    def draw_twist(self, canvas: Canvas, variant: str, twist: str, box: Rect) -> None:
        twists.draw_picture(canvas, VARIANTS[variant].twists[twist], box)

    def music_of(self, world: TankWorld) -> str | None:
        beaten = world.state.won_at is not None and world.stage.boss
        return "tanks-boss" if world.boss or beaten else self.music

    def honours(self) -> list[Honours]:
        return [group for name in VARIANTS for group in _view(name).honours(self._progress(name))]

    def auto_fire(self, observation: Sight, command: Command = IDLE) -> bool:
        return worth_a_shot(observation, command.heading)

    def describe_difficulty(self, difficulty: Difficulty, variant: str) -> str:
        return _(_view(variant).difficulty_notes[difficulty])

    def preview_options(self, variant: str) -> Options:
        seed, numbers = random_seed(), _view(variant).preview_stages
        players = _view(variant).preview_players
        options = Options(seed, players, Difficulty.HARD, self.mode.with_variant({}, variant))
        return campaign.on_stage(options, None, numbers[seed % len(numbers)])

    # Ways into a game

    def open(self) -> None:
        settings = self.shell.settings
        for name in VARIANTS:
            settings.check_choice(
                self.mode.id, _view(name).stage_key, 1, self._progress(name).numbers
            )
            _view(name).check_choices(settings, self.mode.id)
        super().open()

    def setup_rows(self, choices: Plain) -> list[Row]:
        """The rows for the player's own stages stand here, unless the variant needs the room."""
        name = self.chosen_variant()
        rows = self._variant_rows(choices, name) or self._own_rows(name)
        return [self._stage_row(choices, name), *rows] if VARIANTS[name].stages > 1 else rows

    def more_rows(self, choices: Plain) -> list[Row]:
        view = _view(name := self.chosen_variant())
        rows = view.more_rows(choices)
        if view.takes_own_stages:
            rows.append(set_up.own_stage_row(choices, self.profile.folders.stages, view.variant))
        # A room's guests have no card in this party, so its host chooses for them.
        for place in self._places()[1:] if self.shell.devices.party.room_seats is not None else ():
            if row := self.seat_row(place):
                rows.append(replace(row, label=f"{seat_name(Seat(), place)}: {row.label}"))
        return rows + self._own_rows(name) * bool(self._variant_rows(choices, name))

    def seat_row(self, place: int) -> Row | None:
        name, choices = self.chosen_variant(), self.shell.settings.choices(self.mode.id)
        return _view(name).seat_row(choices, self._progress(name), place)

    def _places(self) -> Sequence[int]:
        """The place in the party of each seat, which is where its choices are kept."""
        return self.shell.devices.party.colours

    def _variant_rows(self, choices: Plain, name: str) -> list[Row]:
        view, progress = _view(name), self._progress(name)
        first_seats = view.seat_row(choices, progress, self._places()[0])
        return [*view.setup_rows(choices, progress), *filter(None, [first_seats])]

    def options(self, choices: Plain, common: Options) -> Options:
        progress = self._progress(self.mode.variant_id(common))
        own = set_up.own_stage(choices, self.profile.folders.stages, progress.variant)
        number = 1 if own else set_up.stage_number(choices, progress)
        return campaign.on_stage(self._with_extras(choices, common), own, number)

    def _with_extras(self, choices: Plain, common: Options) -> Options:
        name = self.mode.variant_id(common)
        view, progress = _view(name), self._progress(name)
        extras = view.extras(choices, common, progress)
        extras |= view.seat_extras(choices, progress, self._places()[: common.players])
        return replace(common, extras=common.extras | extras)

    def _progress(self, variant: str) -> Progress:
        return Progress(self.profile.records, VARIANTS[variant])

    def _stage_row(self, choices: Plain, variant: str) -> Row:
        progress = self._progress(variant)
        number = set_up.stage_number(choices, progress)
        view = _view(variant)
        chooser = view.chooser or StageWall
        play = partial(self._play_number, progress)
        own = set_up.own_stage(choices, self.profile.folders.stages, progress.variant)
        return Row(
            _(view.stage_label),
            lambda: self.shell.screens.push(chooser(self.shell, progress, number, play)),
            own.name if own else f"{number}. {_(progress.variant.stage(number).name)}",
            lambda step: set_up.choose_stage(choices, progress, number + step),
            view.stage_note(number),
        )

    def _own_rows(self, variant: str) -> list[Row]:
        if not _view(variant).takes_own_stages:
            return []
        return [
            Row(
                _("My stages"),
                lambda: self.shell.screens.push(MyStages(self)),
                note=_("Stages and campaigns that you have made or been given."),
            ),
            Row(
                _("Stage editor"),
                self.edit,
                note=_("Draw a stage of your own, and try it at once."),
            ),
        ]

    def open_file(self, path: Path) -> bool:
        from tanks.editor.dropped import open_dropped

        open_dropped(self, path)
        return True

    def play_as_asked(self, args: Namespace, options: Options, seats: Sequence[Seat]) -> None:
        stages = getattr(args, "own_stages", [])
        self.play(
            options, seats, playlist_notes(self.profile.folders, stages) if stages[1:] else {}
        )

    def play_own(self, file: StageFile, folder: str | None = None) -> None:
        """`folder` names the sub-folder of the player's stages in which this is the first."""
        folders, first = self.profile.folders, file.titled()
        later = open_campaign(folders.stages, folder).playable if folder else []
        run = self._run_on(first, variant_for(first, *(each.titled() for each in later)))
        if folder:
            run.notes |= campaign_notes(folders, folder)
        start_seated(self, run)

    def edit(self, path: Path | None = None) -> None:
        from tanks.editor.screen import open_editor

        open_editor(self, path)

    def test_play(self, stage: Stage, report: Callable[[Run], object] = lambda _run: None) -> None:
        self.shell.screens.push(TryOutScreen(self, self._run_on(stage, variant_for(stage)), report))

    def _run_on(self, stage: Stage, variant: str) -> Run:
        """A run on this stage, with bots in any seats that the variant needs and nobody has."""
        choices = self.shell.settings.choices(self.mode.id)
        common = common_options(self)
        players = max(common.players, VARIANTS[variant].players[0])
        common = replace(common, players=players, extras=self.mode.with_variant({}, variant))
        options = self._with_extras(choices, common)
        return chosen_run(self, campaign.on_stage(options, stage))

    def _play_number(self, progress: Progress, number: int) -> None:
        set_up.choose_stage(self.shell.settings.choices(self.mode.id), progress, number)
        self.shell.screens.pop()
        start_seated(self, chosen_run(self))

    # From one stage to the next

    def began(self, game: GameScreen) -> None:
        self.shell.screens.push(Curtain(game))

    def paused(self, game: GameScreen) -> None:
        if screen := _view(game.variant).pause_screen(game):
            self.shell.screens.push(screen)
        else:
            super().paused(game)

    def ended(self, game: GameScreen) -> None:
        world = campaign.world_of(game.run)
        if game.disposable:
            game.leave()
        elif screen := view_of(world.variant).end_screen(game):
            self.shell.screens.push(screen)
        elif world.status is Status.LOST:
            self.shell.screens.push(GameOver(game))
        else:
            before = self._note_progress(game.run)
            self.shell.screens.push(TallyScreen(game, before, partial(self._after_tally, game)))

    def retry_options(self, run: Run) -> Options:
        """The stage in play, with fresh lives and no score; after the ending, where it began.

        A match is dealt anew, so that the players do not start where they did.
        """
        world = campaign.world_of(run)
        if world.variant.competitive:
            return replace(run.options, seed=random_seed())
        if world.status is Status.WON and not campaign.next_options(self.profile.folders, run):
            world = cast(TankWorld, self.mode.create(run.options))
        own = None if world.is_ours else world.stage
        return campaign.on_stage(world.options, own, world.stage_number)

    def ticked(self, run: Run) -> None:
        variant = campaign.world_of(run).variant
        view_of(variant).keep_progress(self.shell, self._progress(variant.id), run)

    def keep_progress(self, run: Run) -> None:
        self.ticked(run)
        if run.world.status is Status.WON:
            self._note_progress(run)

    def _note_progress(self, run: Run) -> Bests | None:
        """Returns what the stage's bests were, if this run may better them."""
        world = campaign.world_of(run)
        if not (world.is_ours and world.variant.is_campaign and run.humans) or run.taken_over:
            return None
        progress, old_rules = self._progress(world.variant.id), Table.of_run(run).has_old_rules
        before = progress.bests(world.stage_number, old_rules=old_rules)
        progress.note_cleared(world, ranked=run.counts_for_records, old_rules=old_rules)
        settings = self.shell.settings
        set_up.choose_stage(settings.choices(self.mode.id), progress, world.stage_number + 1)
        settings.save()
        return before if run.counts_for_records else None

    def _after_tally(self, game: GameScreen) -> None:
        world, screens = campaign.world_of(game.run), self.shell.screens
        options, number = campaign.next_options(self.profile.folders, game.run), world.stage_number
        screens.pop_to(game)
        if not options:
            screens.push(victory(game) if number == 1 else Ending(game))
            return
        go_on = partial(game.go_on, self.mode.create(options))
        view_of(world.variant).interlude(game, self._progress(world.variant.id), go_on)
