"""How Frontier looks."""

from collections.abc import Callable

from shared.app.game.screen import GameScreen
from shared.app.game_ui import Honour, Honours
from shared.text.i18n import N_, _
from shared.ui.help import Card
from shared.ui.shell import Shell
from tanks.kinds import KINDS, Kind
from tanks.rules.world import TankWorld
from tanks.variants.frontier.chapter_map import ChapterMap, NewChapter
from tanks.variants.frontier.chapters import CHAPTER_LENGTH, CHAPTERS, SOILS, chapter_of
from tanks.view import help_cards
from tanks.view.campaign import world_of
from tanks.view.help_cards import card
from tanks.view.looks import Story
from tanks.view.painter import Poster
from tanks.view.progress import Progress
from tanks.view.variant_view import MissionView


class FrontierView(MissionView):
    poster = Poster(
        "ground_plates",
        ("~~......#", "~~......#", "~........", "%........", "%%.....@@", "%%#......"),
        (
            *(("juggernaut_left_0", 72, 30), ("weak_0", 86, 30), ("skimmer_down_0", 18, 20)),
            *(("player1_2_left_0", 128, 42), ("bullet_left", 104, 39), ("burst_1", 92, 36)),
            *(("mark", 50, 70), ("truck_right_0", 84, 76), ("mine_1", 34, 48)),
        ),
    )
    soils, stages_a_soil = SOILS, CHAPTER_LENGTH
    preview_stages = (5, 10, 15)
    chooser = ChapterMap
    story = Story(
        N_("The frontier is free"),
        (
            N_("The Citadel's eye goes dark, and its guns fall silent."),
            N_("The foundry cools. The herons come back to the marshes."),
            N_("The road is open from end to end, and the trucks are rolling home."),
            N_("Thank you for playing."),
        ),
        trucks=3,
    )

    def help(self, shell: Shell) -> dict[str, list[Card]]:
        basics = help_cards.basics(shell)
        stars = _(
            "One: faster shots. Two: a pair at a time. Each chapter allows one more, up to four."
        )
        basics[2] = basics[2]._replace(words=stars)
        return {_("Basics"): basics, _("Goals"): _goals()} | help_cards.foes()

    def honours(self, progress: Progress) -> list[Honours]:
        items = progress.medal_honours()
        for number in progress.numbers:
            if boss := self.variant.stage(number).boss:
                how = _("Defeat the boss of stage {number}.").format(number=number)
                name, won = _(KINDS[Kind(boss)].title), number in progress.cleared
                items.append(Honour(name, how, "tanks/icon_skull", won))
        return [Honours(_(self.variant.title), items)]

    def chapter(self, world: TankWorld) -> str:
        return _(CHAPTERS[chapter_of(world.stage_number)]) if world.is_ours else ""

    def interlude(self, game: GameScreen, progress: Progress, go_on: Callable[[], object]) -> None:
        world = world_of(game.run)
        if world.is_ours and world.stage_number % CHAPTER_LENGTH == 0:
            game.shell.screens.push(NewChapter(game.shell, progress, world.stage_number + 1, go_on))
        else:
            go_on()


def _goals() -> list[Card]:
    return [
        card(
            ("player1_0_right_0", "truck_right_0", "road_right", "exit"),
            _("Escort"),
            _("The truck drives while a player is near. Get it to the flag in one piece."),
        ),
        card(
            ("factory_0", "basic_right_0"),
            _("Factory"),
            _("It makes enemies until you knock it out, which takes {hits} hits a player.").format(
                hits=KINDS[Kind.FACTORY].hits
            ),
        ),
        card(
            ("powerup_clock", "base_0"),
            _("Hold out"),
            _("The enemies never run out. Keep the crystal whole until the time is up."),
        ),
        card(
            ("base_0", "player1_0_up_0", "base_0"),
            _("Two crystals"),
            _("A crystal can stand anywhere. Where there are two, you need both."),
        ),
        card(("juggernaut_down_0",), _("Bosses"), _("One waits at the end of each chapter.")),
        card(
            ("medal_cleared", "medal_swift", "medal_unhurt"),
            _("Medals"),
            _("Each stage has three: clear it, clear it fast, and lose no life."),
        ),
    ]
