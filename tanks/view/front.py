"""Tank Battle's screens, and the order that they come in."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from shared.errors import BumpcadeError, printable
from shared.i18n import _
from shared.plain import Plain
from shared.run import Run
from shared.seeds import random_seed
from shared.ui.front import GameFront
from shared.ui.game.screen import GameScreen
from shared.ui.game.setup import chosen_run, common_options, start_seated
from shared.ui.menu import Row
from shared.ui.screen import Screen
from shared.world import Difficulty, Options, Status
from tanks.stages import CAMPAIGN_LENGTH, Stage, campaign_stage, read_stage
from tanks.stages.library import StageFile
from tanks.view import campaign
from tanks.view.curtain import Curtain
from tanks.view.ending import Ending, victory
from tanks.view.field import TankField
from tanks.view.how_to_play import how_to_play
from tanks.view.looks import in_campaign
from tanks.view.my_stages import MyStages
from tanks.view.stage_select import StageSelect
from tanks.view.tally import GameOver, Tally
from tanks.view.trial import Trial
from tanks.world import TankWorld

if TYPE_CHECKING:
    from shared.ui.app import App

# Few trees to hide the tanks, and the fighting is in the middle, which is all that a card shows.
PREVIEW_STAGES = (26, 31, 33, 35)


class TanksFront(GameFront):
    music = "tanks"
    linger = 80
    preview_head_start = 240

    def field(self, app: App, world: TankWorld) -> TankField:
        return TankField(app, world)

    def help(self, app: App) -> Screen:
        return how_to_play(app)

    def describe_difficulty(self, difficulty: Difficulty) -> str:
        return {
            Difficulty.EASY: _("Enemies patrol at random, and your shots cannot harm the base."),
            Difficulty.NORMAL: _("Enemies roam, then chase you, then make for the base."),
            Difficulty.HARD: _("Enemies plan routes, aim, and dodge. Trees hide you from them."),
        }[difficulty]

    def preview_options(self) -> Options:
        seed = random_seed()
        number = PREVIEW_STAGES[seed % len(PREVIEW_STAGES)]
        return campaign.on_stage(Options(seed, 2, Difficulty.HARD), None, number)

    # Ways into a game

    def open(self, app: App) -> None:
        app.settings.check_choice(self.mode.id, "stage", 1, campaign.NUMBERS)
        super().open(app)

    def setup_rows(self, app: App, choices: Plain) -> list[Row]:
        number = campaign.chosen_number(app.records, choices)

        def change(step: int) -> None:
            choices["stage"] = (number - 1 + step) % campaign.furthest_open(app.records) + 1

        return [
            Row(
                _("Stage select"),
                lambda: app.push(StageSelect(app, number, partial(self._play_number, app))),
                f"{number}. {_(campaign_stage(number).name)}",
                change,
                _("See the whole campaign, and start from any stage that you have reached."),
            ),
            Row(
                _("My stages"),
                lambda: app.push(MyStages(app, self)),
                note=_("Stages and campaigns that you have made or been given."),
            ),
            Row(
                _("Stage editor"),
                partial(self.edit, app),
                note=_("Draw a stage of your own, and try it at once."),
            ),
        ]

    def options(self, app: App, choices: Plain, common: Options) -> Options:
        return campaign.on_stage(common, None, campaign.chosen_number(app.records, choices))

    def open_file(self, app: App, path: Path) -> bool:
        if path.is_dir():
            advice = _("{name} is a folder. To play its stages as a campaign, copy it into {home}")
            raise BumpcadeError(printable(advice.format(name=path.name, home=app.folders.stages)))
        stage = read_stage(path)
        self.play_own(app, StageFile(path, stage))
        for note in stage.notes:
            app.notify(note)
        return True

    def play_own(self, app: App, file: StageFile, folder: str | None = None) -> None:
        """`folder` names the sub-folder of the player's stages in which this is the first."""
        run = self._run_on(app, file.titled())
        if folder:
            run.notes[campaign.FOLDER_NOTE] = folder
        start_seated(app, self, run)

    def edit(self, app: App, path: Path | None = None) -> None:
        from tanks.view.editor.screen import open_editor

        open_editor(app, self, path)

    def test_play(self, app: App, stage: Stage) -> None:
        app.push(Trial(app, self, self._run_on(app, stage)))

    def _run_on(self, app: App, stage: Stage) -> Run:
        common = common_options(app.settings.choices(self.mode.id))
        return chosen_run(app, self, campaign.on_stage(common, stage))

    def _play_number(self, app: App, number: int) -> None:
        app.settings.choices(self.mode.id)["stage"] = number
        app.pop()
        start_seated(app, self, chosen_run(app, self))

    # From one stage to the next

    def began(self, game: GameScreen) -> None:
        game.app.push(Curtain(game))

    def ended(self, game: GameScreen) -> None:
        if game.disposable:
            game.leave()
        elif game.run.world.status is Status.LOST:
            game.app.push(GameOver(game))
        else:
            self._note_progress(game.app, game.run)
            game.app.push(Tally(game, partial(self._after_tally, game)))

    def retry_options(self, app: App, run: Run) -> Options:
        """The stage in play, with fresh lives and no score; after the ending, where it began."""
        world = campaign.world_of(run)
        if world.status is Status.WON and not campaign.next_options(app, run):
            world = TankWorld.create(run.options)
        own = None if in_campaign(world) else world.stage
        return campaign.on_stage(world.options, own, world.stage_number)

    def _note_progress(self, app: App, run: Run) -> None:
        world = campaign.world_of(run)
        if in_campaign(world) and run.humans and not run.taken_over:
            campaign.note_cleared(app.records, world.stage_number, world.options.difficulty)
            app.settings.choices(self.mode.id)["stage"] = world.stage_number % CAMPAIGN_LENGTH + 1
            app.settings.save()

    def _after_tally(self, game: GameScreen) -> None:
        if options := campaign.next_options(game.app, game.run):
            game.go_on(self.mode.create(options))
        else:
            game.app.pop_to(game)
            one_stage = campaign.world_of(game.run).stage_number == 1
            game.app.push(victory(game) if one_stage else Ending(game))
