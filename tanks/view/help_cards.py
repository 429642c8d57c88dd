"""What How to play says of each thing. The figures come from the rules."""

from __future__ import annotations

from collections.abc import Sequence

from resources.sheets import picture
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui.help import Card
from shared.ui.shell import Shell
from shared.world import TICK_RATE
from tanks.kinds import CLASSIC_KINDS, KINDS
from tanks.rules import tuning
from tanks.rules.state import Kind, Prize
from tanks.rules.variant import TankVariant
from tanks.view import looks
from tanks.view.painter import SOILS

_WINDOW = 150  # px wide
_LARGEST_ZOOM = 5


def card(pictures: Sequence[str], name: str, words: str) -> Card:
    """A card with its pictures on a patch of soil. In a name, a + lays the next picture on top."""
    piles = [[f"tanks/{layer}" for layer in pile.split("+")] for pile in pictures]
    side = max(16, *(max(picture(layer).size) for pile in piles for layer in pile))

    def draw(canvas: Canvas, window: Rect, _ticks: int) -> None:
        canvas.tiled(f"tanks/{SOILS[0]}", window, _LARGEST_ZOOM)
        across = len(piles) if len(piles) <= 3 else -(-len(piles) // 2)
        rows = -(-len(piles) // across)
        width, height = window.width / across, window.height / rows
        zoom = max(1, min(_LARGEST_ZOOM, int(min(width, height) // side)))
        for place, pile in enumerate(piles):
            row, column = divmod(place, across)
            at = window.left + (column + 0.5) * width, window.top - (row + 0.5) * height
            for layer in pile:
                canvas.picture(layer, at, zoom)

    return Card(name, words, draw, _WINDOW)


def driving(shell: Shell) -> str:
    keys = shell.prompts.seat()
    move = " ".join(keys[way] for way in ("left", "up", "down", "right"))
    return _("Drive with {move} and fire with {fire}.").format(move=move, fire=keys["fire"])


def _enemy(kind: Kind, words: str, *pictures: str) -> Card:
    points = _("{score} points").format(score=KINDS[kind].score)
    shown = pictures or (f"{kind}_down_0", f"{kind}_right_0")
    return card(shown, _(KINDS[kind].title), f"{words}\n{points}")


def basics(shell: Shell, crystal: str = "") -> list[Card]:
    """`crystal` takes the place of what is usually said of the base."""
    crystal = crystal or _(
        "It is your base. The pips under it show the hits that it can still take."
    )
    return [
        card(
            ("player1_0_right_0", "bullet_right", "basic_left_0"),
            _("Clear the field"),
            looks.sentences(driving(shell), _("Destroy every enemy to win a stage.")),
        ),
        card(
            ("brick", "base_0", "brick"),
            _("Guard the crystal"),
            crystal,
        ),
        card(
            [f"player1_{stars}_up_0" for stars in range(tuning.MAX_STARS + 1)],
            _("Collect stars"),
            _("One: faster shots. Two: a pair at a time. Three: they break steel."),
        ),
        card(
            ("player1_0_up_0",) * tuning.LIVES,
            _("Mind your lives"),
            _("A hit costs a life and all your stars. {score:,} points earn one more.").format(
                score=tuning.EXTRA_LIFE_SCORE
            ),
        ),
        card(
            [f"player{seat}_1_up_0" for seat in (1, 2, 3, 4)],
            _("Bring friends"),
            _(
                "Shooting a partner stalls them. Most kills earns {score:,} points. "
                "Out of lives? Fire borrows one."
            ).format(score=tuning.MOST_KILLS_BONUS),
        ),
        card(
            ("bullet_right", "spark_1", "enemy_bullet_left"),
            _("Shoot their shots"),
            _("Your bullet and an enemy's cancel out when they meet."),
        ),
    ]


def enemies() -> list[Card]:
    worn = [f"armour{damage}_down_0" for damage in ("", "_hit1", "_hit2", "_hit3")]
    return [
        _enemy(Kind.BASIC, _("Slow, with a slow gun. They come in numbers.")),
        _enemy(Kind.FAST, _("Quicker than you. Do not let it slip past.")),
        _enemy(Kind.POWER, _("Its bullets fly twice as fast. Stay out of its lane.")),
        _enemy(Kind.ARMOUR, _("Takes four hits, and shows each one."), *worn),
        card(
            [f"{kind}_carrier_down_0+cargo" for kind in CLASSIC_KINDS],
            _("Carrier"),
            _("Hit a tank that carries a starred crate, and a power-up appears on the field."),
        ),
        card(
            ("twinkle_0", "twinkle_1", "twinkle_3"),
            _("Incoming"),
            _("A twinkle marks where the next tank is about to arrive."),
        ),
    ]


def power_ups(variant: TankVariant, own_notes: dict[Prize, str]) -> list[Card]:
    """The power-ups that this way to play has."""
    met = set(variant.rules.prizes)
    for number in range(1, variant.stages + 1):
        met.update(map(Prize, variant.stage(number).prizes))
    effects = {
        Prize.STAR: _("Each one is a better gun. You keep them until you are hit."),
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
        Prize.BOAT: _("Lets you drive on water."),
        Prize.PISTOL: _("Three stars at once."),
    }
    page = [
        card((f"powerup_{prize}",), _(looks.PRIZE_NAMES[prize]), words)
        for prize, words in (effects | own_notes).items()
        if prize in met
    ]
    fourth = card(("player1_4_up_0",), _("Fourth star"), _("Your bullets cut down trees."))
    return [*page, fourth] if variant.rules.max_stars > tuning.MAX_STARS else page


def terrain() -> list[Card]:
    return [
        card(("brick",), _("Brick"), _("Stops tanks and bullets. Shoot your way through it.")),
        card(("steel",), _("Steel"), _("Stops both. Only a three-star gun breaks it.")),
        card(("water_0",), _("Water"), _("Stops tanks. Bullets fly over it.")),
        card(("tree_0",), _("Trees"), _("Stop nothing, and hide whatever is under them.")),
        card(("ice",), _("Ice"), _("Your tank slides on it. Enemies keep their grip.")),
        card(
            ("steel", "player1_0_up_0", "steel"),
            _("Gaps"),
            _("No need to aim for them: a turn lines your tank up."),
        ),
    ]


def specialists() -> list[Card]:
    return [
        _enemy(
            Kind.SKIMMER,
            _("Crosses water, so a river is no wall. Watch the banks."),
            *("water_0", "water_0+skimmer_right_0", "water_0"),
        ),
        _enemy(
            Kind.BULWARK,
            _("Its shield stops shots from the front. Hit its side or back."),
            *("bulwark_right_0", "icon_blocked", "bullet_left"),
        ),
        _enemy(
            Kind.SAPPER,
            _("Lays mines behind it. Shoot them, or drive round."),
            *("mine_1", "mine_0", "sapper_right_0"),
        ),
        _enemy(
            Kind.MORTAR,
            _("Lobs shells over walls. Get close: there it is helpless."),
            *("mortar_right_0", "shell", "mark"),
        ),
        _enemy(
            Kind.THIEF,
            _("Races you to power-ups. Destroy it, and it drops its loot."),
            *("thief_right_0", "powerup_star"),
        ),
        card(
            ("mark", "arrow_right", "player1_0_right_0"),
            _("Marked shell"),
            _("A shell lands on its mark when the square has filled. Be somewhere else."),
        ),
    ]


def bosses() -> list[Card]:
    def boss(kind: Kind, *pictures: str) -> Card:
        return card(pictures, _(KINDS[kind].title), _(looks.BOSS_ADVICE[kind]))

    return [
        boss(Kind.JUGGERNAUT, "player1_0_right_0", "bullet_right", "juggernaut_right_0"),
        boss(Kind.LEVIATHAN, "leviathan_down_0", "leviathan_down_0+weak_0"),
        boss(Kind.CITADEL, "citadel_0", "weak_0", "arrow_left"),
        card(
            ("arrow_right", "weak_0", "icon_blocked"),
            _("Weak point"),
            _("Only shots at the glowing target hurt a boss. The rest bounce off."),
        ),
        card(
            ("icon_warning", "danger_right", "danger_right", "mark"),
            _("Warnings"),
            _("Before each attack, its lanes or marks light up. Get out of them."),
        ),
        card(
            ("icon_skull",) * 3,
            _("Three phases"),
            _("Its health bar has three parts. It grows fiercer as each one empties."),
        ),
    ]


def foes() -> dict[str, list[Card]]:
    return {_("Enemies"): enemies(), _("Specialists"): specialists(), _("Bosses"): bosses()}
