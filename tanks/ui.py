"""Tank Battle's screens, and the order that they come in."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from shared.app.game.screen import GameScreen
from shared.app.game_ui import GameUI
from shared.app.setup import chosen_run, common_options, start_seated
from shared.errors import BumpcadeError, printable
from shared.i18n import _
from shared.plain import Plain
from shared.run import Run
from shared.seeds import random_seed
from shared.ui.menu import Row
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.world import Difficulty, Options, Status
from tanks.editor.my_stages import MyStages
from tanks.editor.try_out import TryOutScreen
from tanks.rules.world import TankWorld
from tanks.stages import CAMPAIGN_LENGTH, Stage, campaign_stage, read_stage
from tanks.stages.library import StageFile
from tanks.view import campaign
from tanks.view.curtain import Curtain
from tanks.view.ending import Ending, victory
from tanks.view.field import TankField
from tanks.view.how_to_play import how_to_play
from tanks.view.looks import in_campaign
from tanks.view.stage_select import StageSelect
from tanks.view.tally import GameOver, Tally

# Few trees to hide the tanks, and the fighting is in the middle, which is all that a card shows.
PREVIEW_STAGES = (26, 31, 33, 35)


class TanksUI(GameUI):
    music = "tanks"
    linger = 80
    preview_head_start = 240

    def field(self, shell: Shell, world: TankWorld) -> TankField:
        return TankField(shell, world)

    def help(self, variant: str) -> Screen:
        return how_to_play(self.shell)

    def describe_difficulty(self, difficulty: Difficulty, variant: str) -> str:
        return {
            Difficulty.EASY: _("Enemies patrol at random, and your shots cannot harm the base."),
            Difficulty.NORMAL: _("Enemies roam, then chase you, then make for the base."),
            Difficulty.HARD: _("Enemies plan routes, aim, and dodge. Trees hide you from them."),
        }[difficulty]

    def preview_options(self, variant: str) -> Options:
        seed = random_seed()
        number = PREVIEW_STAGES[seed % len(PREVIEW_STAGES)]
        return campaign.on_stage(Options(seed, 2, Difficulty.HARD), None, number)

    # Ways into a game

    def open(self) -> None:
        self.shell.settings.check_choice(self.mode.id, "stage", 1, campaign.NUMBERS)
        super().open()

    def setup_rows(self, choices: Plain) -> list[Row]:
        number = campaign.chosen_number(self.profile.records, choices)

        def change(step: int) -> None:
            choices["stage"] = (number - 1 + step) % campaign.furthest_open(
                self.profile.records
            ) + 1

        return [
            Row(
                _("Stage select"),
                lambda: self.shell.screens.push(
                    StageSelect(self.shell, self.profile.records, number, self._play_number)
                ),
                f"{number}. {_(campaign_stage(number).name)}",
                change,
                _("See the whole campaign, and start from any stage that you have reached."),
            ),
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

    def options(self, choices: Plain, common: Options) -> Options:
        return campaign.on_stage(
            common, None, campaign.chosen_number(self.profile.records, choices)
        )

    def open_file(self, path: Path) -> bool:
        if path.is_dir():
            advice = _("{name} is a folder. To play its stages as a campaign, copy it into {home}")
            raise BumpcadeError(
                printable(advice.format(name=path.name, home=self.profile.folders.stages))
            )
        stage = read_stage(path)
        self.play_own(StageFile(path, stage))
        for note in stage.notes:
            self.shell.notify(note)
        return True

    def play_own(self, file: StageFile, folder: str | None = None) -> None:
        """`folder` names the sub-folder of the player's stages in which this is the first."""
        run = self._run_on(file.titled())
        if folder:
            run.notes[campaign.FOLDER_NOTE] = folder
        start_seated(self, run)

    def edit(self, path: Path | None = None) -> None:
        from tanks.editor.screen import open_editor

        open_editor(self, path)

    def test_play(self, stage: Stage) -> None:
        self.shell.screens.push(TryOutScreen(self, self._run_on(stage)))

    def _run_on(self, stage: Stage) -> Run:
        common = common_options(self.shell.settings.choices(self.mode.id))
        return chosen_run(self, campaign.on_stage(common, stage))

    def _play_number(self, number: int) -> None:
        self.shell.settings.choices(self.mode.id)["stage"] = number
        self.shell.screens.pop()
        start_seated(self, chosen_run(self))

    # From one stage to the next

    def began(self, game: GameScreen) -> None:
        self.shell.screens.push(Curtain(game))

    def ended(self, game: GameScreen) -> None:
        if game.disposable:
            game.leave()
        elif game.run.world.status is Status.LOST:
            self.shell.screens.push(GameOver(game))
        else:
            self._note_progress(game.run)
            self.shell.screens.push(Tally(game, partial(self._after_tally, game)))

    def retry_options(self, run: Run) -> Options:
        """The stage in play, with fresh lives and no score; after the ending, where it began."""
        world = campaign.world_of(run)
        if world.status is Status.WON and not campaign.next_options(self.profile.folders, run):
            world = TankWorld.create(run.options)
        own = None if in_campaign(world) else world.stage
        return campaign.on_stage(world.options, own, world.stage_number)

    def _note_progress(self, run: Run) -> None:
        world = campaign.world_of(run)
        if in_campaign(world) and run.humans and not run.taken_over:
            campaign.note_cleared(
                self.profile.records, world.stage_number, world.options.difficulty
            )
            self.shell.settings.choices(self.mode.id)["stage"] = (
                world.stage_number % CAMPAIGN_LENGTH + 1
            )
            self.shell.settings.save()

    def _after_tally(self, game: GameScreen) -> None:
        if options := campaign.next_options(self.profile.folders, game.run):
            game.go_on(self.mode.create(options))
        else:
            self.shell.screens.pop_to(game)
            one_stage = campaign.world_of(game.run).stage_number == 1
            self.shell.screens.push(victory(game) if one_stage else Ending(game))
