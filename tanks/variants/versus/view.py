"""How Versus looks and sounds, and its rows in the set-up."""

from functools import partial
from itertools import product

from resources import palette
from shared.app.game.screen import GameScreen
from shared.draw.canvas import Canvas
from shared.plain import Plain
from shared.rules.geometry import Point, Rect
from shared.storage.settings import Settings
from shared.text.i18n import N_, _
from shared.ui.field import Hud
from shared.ui.help import Card
from shared.ui.menu import Row, choice_row
from shared.ui.screen import Screen
from shared.ui.shell import Shell
from shared.world import TICK_RATE, Difficulty, Event, Options, Status
from tanks.rules.extras import USUAL_KILLS
from tanks.rules.state import Prize, Tank
from tanks.rules.world import TankWorld
from tanks.variants.versus import panels
from tanks.variants.versus.referee import crowned
from tanks.variants.versus.scoreboard import Scoreboard, verdict_of
from tanks.variants.versus.state import TERMS, state_of
from tanks.view import help_cards, looks
from tanks.view.cues import Cue
from tanks.view.effects import Effects
from tanks.view.help_cards import card
from tanks.view.notices import Banner
from tanks.view.painter import Poster
from tanks.view.progress import Progress
from tanks.view.variant_view import VariantView

KILLS = (3, 5, 10, 15, 20)
SIGHTED = palette.faded(palette.RED, 0.25)
CUES: dict[object, Cue] = {
    "powerup_announce": Cue("announce"),
    "frag": Cue("frag"),
    ("frag", "crown"): Cue("dethroned", jolt=6, felt_by_all=True),
    ("powerup", Prize.GRENADE): Cue("air_strike", jolt=4, felt_by_all=True),
    "spotted": Cue("spotted", jolt=2),
    "crowned": Cue("crowned"),
    "match_point": Cue("match_point"),
    "countdown": Cue("countdown"),
    "sudden_death": Cue("sudden_death"),
}
COUNTED = {"frag": N_("Rivals destroyed")}


class VersusView(VariantView):
    poster = Poster(
        "ground_flags",
        ("....#....", ".........", "@.......@", "@.......@", ".........", "....#...."),
        (
            *(("player1_1_right_0", 28, 24), ("player2_1_left_0", 116, 24), ("spark_1", 72, 24)),
            *(("bullet_right", 54, 24), ("bullet_left", 90, 24), ("player3_1_right_0", 30, 72)),
            *(("bullet_right", 62, 72), ("player4_1_up_0", 112, 72), ("bullet_up", 112, 48)),
            *(("prize_spot", 72, 48), ("icon_crown", 72, 48), ("burst_1", 102, 72)),
        ),
    )
    soils = ("ground_flags", "ground_meadow", "ground_earth", "ground", "ground_plates")
    preview_stages, preview_players = (1, 2), 4
    difficulty_notes = dict.fromkeys(
        Difficulty, N_("A match has no enemies, so this changes nothing. Choose each bot's skill.")
    )
    stage_label = N_("Arena")
    stage_key = "arena"
    takes_own_stages = True
    cues, counted = CUES, COUNTED

    def setup_rows(self, choices: Plain, progress: Progress) -> list[Row]:
        sides = choice_row(
            _("Sides"),
            {False: _("Free for all"), True: _("Teams")},
            _teams(choices),
            partial(choices.__setitem__, "teams"),
            _(
                "In teams, players 1 and 3 meet players 2 and 4, "
                "and each side has a crystal to guard."
            ),
        )
        kills = choice_row(
            _("Points to win"),
            {kills: str(kills) for kills in KILLS},
            _kills(choices),
            partial(choices.__setitem__, "kills"),
            _("A kill is a point, and so is a power-up. When time runs out, the leader wins."),
        )
        return [sides] if _teams(choices) else [sides, kills]

    def more_rows(self, choices: Plain) -> list[Row]:
        return []

    def check_choices(self, settings: Settings, mode_id: str) -> None:
        settings.check_choice(mode_id, "teams", False)
        settings.check_choice(mode_id, "kills", USUAL_KILLS, KILLS)

    def extras(self, choices: Plain, options: Options, progress: Progress) -> Plain:
        if _teams(choices):
            return {"teams": True}
        return {} if _kills(choices) == USUAL_KILLS else {"kills": _kills(choices)}

    def help(self, shell: Shell) -> dict[str, list[Card]]:
        return {_("The match"): _cards(shell)}

    def prize_notes(self) -> dict[Prize, str]:
        helmet, freeze = TERMS.helmet_ticks // TICK_RATE, TERMS.freeze_ticks // TICK_RATE
        return {
            Prize.GRENADE: _("Shells fall on and ahead of every rival. The kills are yours."),
            Prize.HELMET: _("Nothing can hurt you for {seconds} seconds.").format(seconds=helmet),
            Prize.CLOCK: _("Rivals cannot drive for {seconds} seconds.").format(seconds=freeze),
        }

    def orders(self, world: TankWorld) -> str:
        if world.bases:
            return _("Shoot the other team's crystal, and guard your own.")
        return _("First to {points} points. Kills and power-ups score.").format(
            points=state_of(world.battle).match.target
        )

    def draw_line_up(self, canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
        width = box.width / len(hud.seats)
        order = sorted(range(len(hud.seats)), key=lambda seat: seat % 2 * world.in_teams)
        for place, seat in enumerate(order):
            name = Rect(box.left + place * width, box.bottom - 4, width, 24)
            canvas.picture(
                looks.player_picture(hud.colours[seat], 0), (name.centre[0], box.top - 22), 3
            )
            if world.in_teams:
                canvas.picture(f"tanks/team_{seat % 2}", (name.centre[0] + 38, box.top - 12), 2)
            words, colour = hud.name_of(seat), looks.SEAT_COLOURS[hud.colours[seat]]
            canvas.text(words, name.inset(8, 0), colour, align="centre", shorten=True)

    def heading(self, world: TankWorld) -> str:
        return _("Teams") if world.in_teams else _("Free for all")

    def footer(self, world: TankWorld) -> tuple[str, str]:
        return _(self.variant.title), ""

    def draw_score(self, canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
        panels.draw_clock(canvas, box, world)

    def frags(self, world: TankWorld, seat: int) -> int:
        return state_of(world.battle).match.frags[seat]

    def draw_goal(self, canvas: Canvas, box: Rect, world: TankWorld, hud: Hud) -> None:
        panels.draw_standings(canvas, box, world, hud)

    def draw_floor(self, canvas: Canvas, world: TankWorld) -> None:
        for spot in state_of(world.battle).prize_spots:
            canvas.picture("tanks/prize_spot", spot)

    def draw_pads(self, canvas: Canvas, world: TankWorld) -> None:
        match = state_of(world.battle).match
        if coming := match.next_prize:
            canvas.picture(f"tanks/powerup_{coming.kind}", (coming.x, coming.y), tint=looks.FAINT)
            seconds = -(-world.ticks_left(match.prize_at) // TICK_RATE)
            canvas.label(str(seconds), (coming.x, coming.y), palette.WHITE, 1)
        for tank in () if match.sudden_death else world.battle.solid_players():
            _draw_sight(canvas, world, tank)

    def draw_trim(self, canvas: Canvas, world: TankWorld, tank: Tank, at: Point) -> None:
        if not tank.plates:  # it smokes, since one more hit will destroy it
            for age in (world.tick % 30, (world.tick + 15) % 30):
                canvas.picture(f"tanks/smoke_{age // 10}", (at[0] + 3, at[1] + 2 + age / 3))
            canvas.picture(f"tanks/spark_{world.tick // 8 % 3}", (at[0] + 3, at[1] + 1), 2 / 3)
        if world.ticks_left(tank.stun_until):
            canvas.picture("tanks/frost", at)
        if tank.seat == crowned(world.battle):
            rise = 22 if world.options.players > 2 else 13  # clear of the seat's number
            fits = at[1] + rise + 3 < world.terrain.height
            canvas.picture("tanks/icon_crown", (at[0], at[1] + (rise if fits else -22)))

    def react(self, effects: Effects, world: TankWorld, event: Event) -> None:
        if event.type == "frag":
            at = event.x or 0, event.y or 0
            effects.pop_up("popup_2" if event.kind == "crown" else "icon_skull", at)
        elif event.type == "spotted":
            effects.say(N_("Move!"), (event.x or 0, event.y or 0))

    def passing_banner(self, event: Event) -> Banner | None:
        return Banner(_("Sudden death!"), palette.CORAL) if event.type == "sudden_death" else None

    def final_banner(self, world: TankWorld, hud: Hud) -> Banner | None:
        over = world.status is not Status.PLAYING
        return Banner(verdict_of(world, hud), palette.GOLD) if over else None

    def end_screen(self, game: GameScreen) -> Screen:
        return Scoreboard(game)


def _draw_sight(canvas: Canvas, world: TankWorld, tank: Tank) -> None:
    """The sight closes on a tank that stands still, and the shell leaves when it has closed."""
    camped, ground = state_of(world.battle).players[tank.seat or 0].camped, world.terrain
    if camped >= TERMS.camp_warning:
        left = max(0, TERMS.camp_ticks - camped) / (TERMS.camp_ticks - TERMS.camp_warning)
        reach = 10 + 14 * left
        canvas.rect(Rect.around(tank.x, tank.y, 2 * reach, 2 * reach), SIGHTED)
        for across, up in product((-1, 1), repeat=2):
            x = min(max(tank.x + across * reach, 3), ground.width - 3)
            y = min(max(tank.y + up * reach, 3), ground.height - 3)
            canvas.picture("tanks/sight_corner", (x, y), (-across, up))


def _teams(choices: Plain) -> bool:
    return choices.get("teams") is True


def _kills(choices: Plain) -> int:
    kills = choices.get("kills")
    return kills if isinstance(kills, int) and kills in KILLS else USUAL_KILLS


def _cards(shell: Shell) -> list[Card]:
    return [
        card(
            [f"player{seat}_0_up_0" for seat in (1, 2, 3, 4)],
            _("Free for all"),
            looks.sentences(
                help_cards.driving(shell), _("A tank takes two hits. A kill is a point.")
            ),
        ),
        card(
            ("team_0_base_0", "team_0", "team_1", "team_1_base_0"),
            _("Teams"),
            _("Sun against Moon. Break the other crystal, or lead when time runs out."),
        ),
        card(
            ("icon_crown", "player2_0_up_0", "popup_2"),
            _("The crown"),
            _("Whoever leads by two points wears it, and is worth two."),
        ),
        card(
            ("player3_0_up_0+mark", "shell"),
            _("Keep moving"),
            _("Stand still, and you are shelled. Falling to such a shell costs a point."),
        ),
        card(
            ("prize_spot", "prize_spot+digit_3", "powerup_star"),
            _("Announced power-ups"),
            _("Each is a point, and mends your armour. A count shows which is next, and where."),
        ),
        card(
            ("mark", "shell", "mark"),
            _("Sudden death"),
            _("If it ends level, shells rain. The last leader not to be hit wins."),
        ),
    ]
