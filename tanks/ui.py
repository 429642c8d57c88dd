"""Tank Battle's screens, and the order that they come in."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar, cast

from shared.app.game.screen import GameScreen
from shared.app.game_ui import GameUI, Honours
from shared.app.setup import chosen_run, common_options, start_seated
from shared.commands import IDLE, Command
from shared.draw.canvas import Canvas
from shared.plain import Plain
from shared.rules.geometry import Rect
from shared.rules.rng import random_seed
from shared.run import Run
from shared.text.i18n import N_, _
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
from tanks.stages.playlist import campaign_notes
from tanks.variants import VARIANTS, variant_for
from tanks.view import campaign, looks, own_stage, set_up, variant_pictures
from tanks.view.auto_fire import worth_a_shot
from tanks.view.chapter_map import ChapterMap, NewChapter, chapter_of
from tanks.view.curtain import Curtain
from tanks.view.ending import Ending, victory
from tanks.view.field import TankField
from tanks.view.honours import honours_of
from tanks.view.how_to_play import how_to_play
from tanks.view.looks import CAMPAIGN, FRONTIER, SURVIVAL, VERSUS
from tanks.view.progress import Bests, Progress
from tanks.view.scoreboard import Scoreboard
from tanks.view.stage_select import StageWall
from tanks.view.tally import GameOver, TallyScreen

# Few trees to hide the tanks, and the fighting is in the middle, which is all that a card shows.
PREVIEW_STAGES = {CAMPAIGN: (26, 31, 33, 35), FRONTIER: (5, 10, 15), SURVIVAL: (1,), VERSUS: (1, 2)}


class TanksUI(GameUI):
    music = "tanks"
    linger = 80
    preview_head_start = 240
    counted: ClassVar[dict[str, str]] = {
        "shot": N_("Shots fired"),
        "explode": N_("Enemies destroyed"),
        "powerup": N_("Power-ups taken"),
        "player_explode": N_("Tanks lost"),
        "upgrade": N_("Upgrades chosen"),
        "frag": N_("Rivals destroyed"),
    }

    def field(self, shell: Shell, world: TankWorld) -> TankField:
        return TankField(shell, world)

    def help(self, variant: str) -> Screen:
        return how_to_play(self.shell, variant)

    def draw_variant(self, canvas: Canvas, variant: str, box: Rect) -> None:
        variant_pictures.draw_variant(canvas, variant, box)

    def music_of(self, world: TankWorld) -> str | None:
        beaten = world.state.won_at is not None and world.stage.boss
        return "tanks-boss" if world.boss or beaten else self.music

    def honours(self) -> list[Honours]:
        return [honours_of(self._progress(variant)) for variant in (CAMPAIGN, FRONTIER)]

    def auto_fire(self, observation: Sight, command: Command = IDLE) -> bool:
        return worth_a_shot(observation, command.heading)

    def describe_difficulty(self, difficulty: Difficulty, variant: str) -> str:
        return set_up.describe_difficulty(difficulty, variant)

    def preview_options(self, variant: str) -> Options:
        seed, numbers = random_seed(), PREVIEW_STAGES.get(variant, (1,))
        players = 4 if variant == VERSUS else 2
        options = Options(seed, players, Difficulty.HARD, self.mode.with_variant({}, variant))
        return campaign.on_stage(options, None, numbers[seed % len(numbers)])

    # Ways into a game

    def open(self) -> None:
        set_up.check(self.shell.settings, self.mode.id, list(map(self._progress, VARIANTS)))
        super().open()

    def setup_rows(self, choices: Plain) -> list[Row]:
        variant = self.chosen_variant()
        if variant == VERSUS:
            return [self._stage_row(choices, variant), *set_up.versus_rows(choices)]
        return [] if variant == SURVIVAL else [self._stage_row(choices, variant), *self._own_rows()]

    def more_rows(self, choices: Plain) -> list[Row]:
        variant = self.chosen_variant()
        own = own_stage.row(choices, self.profile.folders.stages, variant)
        if variant == VERSUS:
            return [own, *self._own_rows()]
        return [set_up.borrowing_row(choices), *[own] * (variant != SURVIVAL)]

    def options(self, choices: Plain, common: Options) -> Options:
        variant = self.mode.variant_id(common)
        own = own_stage.chosen_stage(choices, self.profile.folders.stages, variant)
        number = 1 if own else set_up.stage_number(choices, self._progress(variant))
        return campaign.on_stage(set_up.with_switches(choices, common, variant), own, number)

    def _progress(self, variant: str) -> Progress:
        return Progress(self.profile.records, VARIANTS[variant])

    def _stage_row(self, choices: Plain, variant: str) -> Row:
        progress = self._progress(variant)
        number = set_up.stage_number(choices, progress)
        chooser = ChapterMap if variant == FRONTIER else StageWall
        label = _("Stage select")
        note = _("See the whole campaign, and start from any stage that you have reached.")
        if variant == VERSUS:
            label, note = _("Arena"), _(progress.variant.stage(number).hint)
        play = partial(self._play_number, progress)
        own = own_stage.chosen_stage(choices, self.profile.folders.stages, variant)
        return Row(
            label,
            lambda: self.shell.screens.push(chooser(self.shell, progress, number, play)),
            own.name if own else f"{number}. {_(progress.variant.stage(number).name)}",
            lambda step: set_up.choose_stage(choices, progress, number + step),
            note,
        )

    def _own_rows(self) -> list[Row]:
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

    def play_own(self, file: StageFile, folder: str | None = None) -> None:
        """`folder` names the sub-folder of the player's stages in which this is the first."""
        folders, first = self.profile.folders, file.titled()
        variant = variant_for(first)
        if folder and variant == CAMPAIGN:
            later = open_campaign(folders.stages, folder).playable
            if any(variant_for(each.titled()) == FRONTIER for each in later):
                variant = FRONTIER
        run = self._run_on(first, variant)
        if folder:
            run.notes |= campaign_notes(folders, folder)
        start_seated(self, run)

    def edit(self, path: Path | None = None) -> None:
        from tanks.editor.screen import open_editor

        open_editor(self, path)

    def test_play(self, stage: Stage) -> None:
        self.shell.screens.push(TryOutScreen(self, self._run_on(stage, variant_for(stage))))

    def _run_on(self, stage: Stage, variant: str) -> Run:
        """With bots in any seats that the way to play needs and the set-up lacks."""
        choices = self.shell.settings.choices(self.mode.id)
        common = common_options(choices)
        players = max(common.players, VARIANTS[variant].players[0])
        common = replace(common, players=players, extras=self.mode.with_variant({}, variant))
        options = set_up.with_switches(choices, common, variant)
        return chosen_run(self, campaign.on_stage(options, stage))

    def _play_number(self, progress: Progress, number: int) -> None:
        set_up.choose_stage(self.shell.settings.choices(self.mode.id), progress, number)
        self.shell.screens.pop()
        start_seated(self, chosen_run(self))

    # From one stage to the next

    def began(self, game: GameScreen) -> None:
        self.shell.screens.push(Curtain(game))

    def ended(self, game: GameScreen) -> None:
        world = campaign.world_of(game.run)
        if game.disposable:
            game.leave()
        elif world.state.match:
            self.shell.screens.push(Scoreboard(game))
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
        if world.state.match:
            return replace(run.options, seed=random_seed())
        if world.status is Status.WON and not campaign.next_options(self.profile.folders, run):
            world = cast(TankWorld, self.mode.create(run.options))
        own = None if looks.is_ours(world) else world.stage
        return campaign.on_stage(world.options, own, world.stage_number)

    def keep_progress(self, run: Run) -> None:
        if run.world.status is Status.WON and not campaign.world_of(run).state.match:
            self._note_progress(run)

    def _note_progress(self, run: Run) -> Bests | None:
        """Returns what the stage's bests were, if this run may better them."""
        world = campaign.world_of(run)
        if not (looks.is_ours(world) and run.humans) or run.taken_over:
            return None
        progress = self._progress(world.variant.id)
        before = progress.bests(world.stage_number)
        progress.note_cleared(world, ranked=run.counts_for_records)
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
        on_the_map = world.variant.id == FRONTIER and looks.is_ours(world)
        if on_the_map and chapter_of(number + 1) > chapter_of(number):
            screens.push(NewChapter(self.shell, self._progress(FRONTIER), number + 1, go_on))
        else:
            go_on()
