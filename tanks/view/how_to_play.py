"""The rules, in pictures. The figures in them come from `tuning`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from resources import palette
from shared.draw.canvas import Canvas
from shared.geometry import Rect
from shared.i18n import _
from shared.ui import widgets
from shared.ui.menu_screens import PagesScreen
from shared.ui.shell import Shell
from shared.world import TICK_RATE
from tanks.rules import tuning
from tanks.rules.state import Kind, Prize
from tanks.view import looks

COLUMNS, ROWS = 3, 2
SCALE = 5


@dataclass(frozen=True)
class Card:
    pictures: Sequence[str]
    name: str
    words: str


def how_to_play(shell: Shell) -> PagesScreen:
    pages = {
        _("Basics"): _basics(shell),
        _("Enemies"): _enemies(),
        _("Power-ups"): _power_ups(),
        _("Terrain"): _terrain(),
    }
    drawn = [(name, partial(_draw_cards, cards)) for name, cards in pages.items()]
    return PagesScreen(shell, _("How to play"), drawn)


def _draw_cards(cards: Sequence[Card], canvas: Canvas, box: Rect) -> None:
    width, height = box.width // COLUMNS, box.height // ROWS
    for place, card in enumerate(cards):
        row, column = divmod(place, COLUMNS)
        cell = Rect(box.left + column * width, box.top - (row + 1) * height, width, height).inset(6)
        widgets.plate(canvas, cell, palette.NIGHT)
        shelf = Rect(cell.left + 6, cell.top - 106, cell.width - 12, 100)
        canvas.tiled(f"tanks/{looks.soil(1)}", shelf, SCALE)
        for index, picture in enumerate(card.pictures):
            x = shelf.centre[0] + (index - (len(card.pictures) - 1) / 2) * 88
            canvas.picture(f"tanks/{picture}", (x, shelf.centre[1]), SCALE)
        name = Rect(cell.left + 10, shelf.bottom - 44, cell.width - 20, 40)
        canvas.text(card.name, name, palette.GOLD, 3, align="centre")
        words = Rect(name.left, cell.bottom, name.width, name.bottom - cell.bottom - 2)
        canvas.text(card.words, words, palette.MIST, align="centre", valign="top")


def _basics(shell: Shell) -> list[Card]:
    keys = shell.devices.seat_prompts(0, 1)
    move = " ".join(keys[way] for way in ("left", "up", "down", "right"))
    return [
        Card(
            ("player1_0_right_0", "bullet_right", "basic_left_0"),
            _("Clear the field"),
            _("Drive with {move} and fire with {fire}. Destroy every enemy to win a stage.").format(
                move=move, fire=keys["fire"]
            ),
        ),
        Card(
            ("brick", "base_0", "brick"),
            _("Guard the crystal"),
            _("It is your base. One bullet ends the game: even your own, except on Easy."),
        ),
        Card(
            [f"player1_{stars}_up_0" for stars in range(tuning.MAX_STARS + 1)],
            _("Collect stars"),
            _("One: faster shots. Two: a pair at a time. Three: they break steel."),
        ),
        Card(
            ("player1_0_up_0",) * tuning.LIVES,
            _("Mind your lives"),
            _("A hit costs a life and all your stars. {score:,} points earn one more.").format(
                score=tuning.EXTRA_LIFE_SCORE
            ),
        ),
        Card(
            ("player1_1_right_0", "player2_1_left_0"),
            _("Bring a friend"),
            _("Shooting your partner stalls them. Most kills earns {score:,} points.").format(
                score=tuning.MOST_KILLS_BONUS
            ),
        ),
        Card(
            ("bullet_right", "spark_1", "enemy_bullet_left"),
            _("Shoot their shots"),
            _("Your bullet and an enemy's cancel out when they meet."),
        ),
    ]


def _enemies() -> list[Card]:
    def card(kind: Kind, words: str, *pictures: str) -> Card:
        points = _("{score} points").format(score=tuning.MODELS[kind].score)
        shown = pictures or (f"{kind}_down_0", f"{kind}_right_0")
        return Card(shown, _(looks.ENEMY_NAMES[kind]), f"{words}\n{points}")

    worn = [f"armour{damage}_down_0" for damage in ("", "_hit1", "_hit2", "_hit3")]
    return [
        card(Kind.BASIC, _("Slow, with a slow gun. They come in numbers.")),
        card(Kind.FAST, _("Quicker than you. Do not let it slip past.")),
        card(Kind.POWER, _("Its bullets fly twice as fast. Stay out of its lane.")),
        card(Kind.ARMOUR, _("Takes four hits, and shows each one."), *worn),
        Card(
            [f"{kind}_carrier_down_0" for kind in looks.ENEMY_NAMES],
            _("Carrier"),
            _("Hit a red tank, and a power-up appears somewhere on the field."),
        ),
        Card(
            ("twinkle_0", "twinkle_1", "twinkle_3"),
            _("Incoming"),
            _("A twinkle marks where the next tank is about to arrive."),
        ),
    ]


def _power_ups() -> list[Card]:
    effects = {
        Prize.STAR: _("A better gun, up to three stars. They last from stage to stage."),
        Prize.GRENADE: _("Destroys every enemy on the field, for no points."),
        Prize.HELMET: _("Nothing can hurt you for {seconds} seconds.").format(
            seconds=tuning.HELMET_TICKS // TICK_RATE
        ),
        Prize.CLOCK: _("Enemies neither move nor fire for {seconds} seconds.").format(
            seconds=tuning.CLOCK_TICKS // TICK_RATE
        ),
        Prize.SHOVEL: _("Steel walls the base for {seconds} seconds, then new brick.").format(
            seconds=tuning.SHOVEL_TICKS // TICK_RATE
        ),
        Prize.TANK: _("One more life."),
    }
    return [
        Card((f"powerup_{prize}",), _(looks.PRIZE_NAMES[prize]), words)
        for prize, words in effects.items()
    ]


def _terrain() -> list[Card]:
    return [
        Card(("brick",), _("Brick"), _("Stops tanks and bullets. Shoot your way through it.")),
        Card(("steel",), _("Steel"), _("Stops both. Only a three-star gun breaks it.")),
        Card(("water_0",), _("Water"), _("Stops tanks. Bullets fly over it.")),
        Card(("tree_0",), _("Trees"), _("Stop nothing, and hide whatever is under them.")),
        Card(("ice",), _("Ice"), _("Your tank slides on it. Enemies keep their grip.")),
        Card(
            ("steel", "player1_0_up_0", "steel"),
            _("Gaps"),
            _("No need to aim for them: a turn lines your tank up."),
        ),
    ]
