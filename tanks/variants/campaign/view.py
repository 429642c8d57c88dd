"""How the Campaign looks."""

from shared.text.i18n import N_, _
from shared.ui.help import Card
from shared.ui.shell import Shell
from shared.world import Difficulty
from tanks.view import help_cards
from tanks.view.painter import Poster
from tanks.view.variant_view import MissionView

ONE_BRAIN = {
    Difficulty.EASY: N_("Enemies patrol at random, and your shots cannot harm the base."),
    Difficulty.NORMAL: N_("Enemies roam, then chase you, then make for the base."),
    Difficulty.HARD: N_("Enemies plan routes, aim, and dodge. Trees hide you from them."),
}


class CampaignView(MissionView):
    poster = Poster(
        "ground_meadow",
        (".........", "##.....@#", "%.......%", "%........", "...###...", "~~.#.#.##"),
        (
            *(("base_0", 72, 82), ("player1_1_up_0", 40, 66), ("bullet_up", 40, 42)),
            *(("muzzle_up_0", 40, 55), ("basic_down_0", 40, 18), ("blast_3", 92, 24)),
            *(("fast_left_0", 122, 54), ("enemy_bullet_left", 100, 54), ("powerup_star", 66, 46)),
        ),
    )
    stages_a_soil = 3
    preview_stages = (26, 31, 33, 35)
    difficulty_notes = ONE_BRAIN
    shows_base_hits = False
    stage_key = "stage"

    def help(self, shell: Shell) -> dict[str, list[Card]]:
        crystal = _("It is your base. One bullet ends the game: even your own, except on Easy.")
        return {_("Basics"): help_cards.basics(shell, crystal), _("Enemies"): help_cards.enemies()}
