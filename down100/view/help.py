"""How to play: the pages that variants share, with a card for each kind of platform."""

from __future__ import annotations

from collections.abc import Callable

from down100.rules import tuning
from down100.rules.zones import FORGE, GROTTO, ICE_CAVES, KEEP, MINE
from down100.view import help_scenes as scenes
from down100.view.characters import CHARACTERS
from down100.view.scenery import draw_close_up
from down100.view.themes import THEMES
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui.help import Card, Page
from shared.world import MAX_SEATS


def card(
    scene: Callable[[scenes.Set], None], zone: int, name: str, words: str, life: int = 0
) -> Card:
    """A card whose scene is played in a zone. `life` fills `{life}` in the words."""

    def draw(canvas: Canvas, window: Rect, ticks: int) -> None:
        theme, star = THEMES[zone], CHARACTERS[len(name) % MAX_SEATS]
        draw_close_up(canvas, window, theme)
        with canvas.zoomed((window.centre[0], window.bottom + 2 * scenes.GROUND), 2, clip=window):
            scene(scenes.Set(canvas, theme, star, ticks))

    return Card(name, words.format(life=life), draw)


def basics() -> Page:
    rules = _(
        "You can steer in the air. You are out if you fall out of the bottom or lose all "
        "{life} life. Heroes can push and stand on each other; in Arcade the last one alive wins."
    )
    goal = _("Step off each platform before it lifts you into the spikes, and reach floor {floor}.")
    heal, spikes, ceiling = tuning.LANDING_HEAL, tuning.SPIKE_DAMAGE, tuning.CEILING_DAMAGE
    cards = [
        (scenes.plain, _("Plain"), _("Any landing but spikes gives {life} life."), heal),
        (scenes.belt, _("Belt"), _("Carries you along. You can still walk against it."), 0),
        (scenes.spring, _("Spring"), _("Throws you up. Beware of it near the ceiling."), 0),
        (scenes.flip, _("Flip floor"), _("Holds for a moment, then tips you off."), 0),
        (scenes.spikes, _("Spikes"), _("Each landing costs {life} life."), spikes),
        (scenes.ceiling, _("Ceiling"), _("Costs {life} life, and knocks you down."), ceiling),
    ]
    return Page(
        _("Basics"),
        goal.format(floor=tuning.GOAL_FLOOR),
        rules.format(life=tuning.MAX_LIFE),
        [card(scene, KEEP, name, words, life) for scene, name, words, life in cards],
    )


def upper_zones() -> Page:
    return Page(
        _("Zones"),
        _("Every twenty floors the shaft enters a new zone, with platforms of its own."),
        _("The Gold Mine starts at floor 20, and the Glow Grotto at floor 40."),
        [
            card(scenes.cart, MINE, _("Cart"), _("Runs to and fro on its rail, and carries you.")),
            card(scenes.plank, MINE, _("Planks"), _("They crack under you, then give way.")),
            card(
                scenes.dark,
                GROTTO,
                _("Darkness"),
                _("Beyond your lamp, only edges and points glow."),
            ),
            card(
                scenes.mushroom,
                GROTTO,
                _("Mushroom"),
                _("Throws you the way that its arrows point."),
            ),
        ],
    )


def lower_zones() -> Page:
    icicle = _("It shivers, then falls. A hit costs {life} life.")
    plate = _("Flares when its fuse is full, and costs {life} life.")
    return Page(
        _("Zones"),
        _("Icicles and plates always give a warning first."),
        _("The Ice Caves start at floor 60, and the Deep Forge at floor 80."),
        [
            card(scenes.ice, ICE_CAVES, _("Sheet ice"), _("You keep sliding. Steer back to stop.")),
            card(scenes.icicle, ICE_CAVES, _("Icicle"), icicle, tuning.ICICLE_DAMAGE),
            card(scenes.plate, FORGE, _("Hot plate"), plate, tuning.HEAT_DAMAGE),
            card(scenes.vent, FORGE, _("Vent"), _("Its steam slows your fall.")),
        ],
    )
