"""How to play: for each way to play, its goal, and a card for each thing in its shaft."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from down100.rules import tuning
from down100.rules.course import VAULT_ZONE
from down100.rules.quest import Medal
from down100.rules.things import ThingKind
from down100.variants.zones import FORGE, GROTTO, ICE_CAVES, KEEP, MINE
from down100.view import help_scenes as scenes
from down100.view.characters import CHARACTERS
from down100.view.choices import ADVENTURE, VERSUS
from down100.view.scenery import draw_close_up
from down100.view.themes import THEMES
from down100.view.words import MEDAL_NAMES, how_to_win
from resources import palette
from shared.draw import typeset
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui import widgets
from shared.ui.menu_screens import PagesScreen
from shared.ui.shell import Shell
from shared.world import MAX_SEATS, TICK_RATE

_WINDOW_HEIGHT = 180  # px
_WINDOW_SHARE, _NARROW_SHARE = 0.53, 0.34  # of a card's width; the second, beside larger text
_INTRO, _TITLE = 104, 32  # px tall


class Card(NamedTuple):
    scene: Callable[[scenes.Set], None]
    zone: int
    name: str
    words: str
    life: int = 0
    """Fills `{life}` in the words."""

    @property
    def text(self) -> str:
        return self.words.format(life=self.life)


class Page(NamedTuple):
    tab: str
    goal: str
    rules: str
    cards: Sequence[Card]
    """Six at most."""


def _basics() -> Page:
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
        [Card(scene, KEEP, name, words, life) for scene, name, words, life in cards],
    )


def _upper_zones() -> Page:
    return Page(
        _("Mine, grotto"),
        _("Every twenty floors the shaft enters a new zone, with platforms of its own."),
        _("The Gold Mine starts at floor 20, and the Glow Grotto at floor 40."),
        [
            Card(scenes.cart, MINE, _("Cart"), _("Runs to and fro on its rail, and carries you.")),
            Card(scenes.plank, MINE, _("Planks"), _("They crack under you, then give way.")),
            Card(
                scenes.dark,
                GROTTO,
                _("Darkness"),
                _("Beyond your lamp, only edges and points glow."),
            ),
            Card(
                scenes.mushroom,
                GROTTO,
                _("Mushroom"),
                _("Throws you the way that its arrows point."),
            ),
        ],
    )


def _lower_zones() -> Page:
    icicle = _("It shivers, then falls. A hit costs {life} life.")
    plate = _("Flares when its fuse is full, and costs {life} life.")
    return Page(
        _("Ice, forge"),
        _("Icicles and plates always give a warning first."),
        _("The Ice Caves start at floor 60, and the Deep Forge at floor 80."),
        [
            Card(scenes.ice, ICE_CAVES, _("Sheet ice"), _("You keep sliding. Steer back to stop.")),
            Card(scenes.icicle, ICE_CAVES, _("Icicle"), icicle, tuning.ICICLE_DAMAGE),
            Card(scenes.plate, FORGE, _("Hot plate"), plate, tuning.HEAT_DAMAGE),
            Card(scenes.vent, FORGE, _("Vent"), _("Its steam slows your fall.")),
        ],
    )


def _adventure() -> Page:
    heart = _("Gives {life} life, and brings a fallen partner back.")
    helmet, chute = _("Takes one hit for you."), _("Opens by itself, to save you from one fall.")
    net = _("On Easy, a fall costs {life} life and puts you back.")
    return Page(
        _("Adventure"),
        _("Go down through five zones, and open the chest in the Vault on floor 100."),
        _("Gems lie off the safe route. Friends share the score and the medals."),
        [
            Card(
                scenes.gems,
                MINE,
                _("Gems"),
                _("Take them in quick succession to multiply their points."),
            ),
            Card(
                partial(scenes.pickup, ThingKind.HEART), KEEP, _("Heart"), heart, tuning.HEART_LIFE
            ),
            Card(partial(scenes.pickup, ThingKind.HELMET), ICE_CAVES, _("Helmet"), helmet),
            Card(partial(scenes.pickup, ThingKind.PARACHUTE), GROTTO, _("Parachute"), chute),
            Card(scenes.net, FORGE, _("Net"), net, tuning.NET_DAMAGE),
            Card(
                scenes.vault,
                VAULT_ZONE,
                _("The Vault"),
                _("The shaft stops. Gather gems, then touch the chest."),
            ),
        ],
    )


def _medals() -> Page:
    medals = [
        Card(partial(scenes.medal, medal), zone, _(MEDAL_NAMES[medal]), how_to_win(medal))
        for zone, medal in enumerate(Medal)
    ]
    return Page(
        _("Medals"),
        _("Each zone is a checkpoint, and has three medals."),
        _("Practice keeps neither. A team with a bot in it keeps checkpoints, but no medals."),
        [
            *medals,
            Card(
                scenes.checkpoint,
                ICE_CAVES,
                _("Checkpoint"),
                _("Start from any zone that you have reached."),
            ),
            Card(scenes.together, FORGE, _("Co-op"), _("The fallen come back at the next zone.")),
            Card(scenes.unlocks, VAULT_ZONE, _("Heroes"), _("Medals unlock four more to play as.")),
        ],
    )


def _versus() -> Page:
    shove = _("A short wind-up, a push, then a wait.")
    net = _("Early in a round, a fall only costs {life} life.")
    return Page(
        _("Versus"),
        _("Be the last hero alive, round after round."),
        _("Each round is in another zone. If the last heroes fall together, it is played again."),
        [
            Card(scenes.shove, KEEP, _("Shove"), shove),
            Card(
                scenes.rounds,
                VAULT_ZONE,
                _("Rounds"),
                _("The first to three or five takes the match."),
            ),
            Card(
                scenes.speed_up,
                FORGE,
                _("Speed"),
                _("The shaft gets faster until a round is decided."),
            ),
            Card(scenes.net, MINE, _("Net"), net, tuning.NET_DAMAGE),
            Card(
                scenes.stack, ICE_CAVES, _("Heads"), _("You can land on a rival, and ride along.")
            ),
            Card(
                scenes.places,
                GROTTO,
                _("Places"),
                _("Everyone starts in another place each round."),
            ),
        ],
    )


_PAGES = {
    ADVENTURE: (_basics, _adventure, _upper_zones, _lower_zones, _medals),
    VERSUS: (_versus, _basics, _upper_zones, _lower_zones),
}


class Help(PagesScreen):
    animated = True

    def __init__(
        self, shell: Shell, variant: str, controls: Sequence[tuple[Sequence[str], str]]
    ) -> None:
        pages = [make() for make in _PAGES.get(variant, (_basics,))]
        super().__init__(shell, _("How to play"), [(p.tab, partial(self._draw, p)) for p in pages])
        self._controls, self._seconds = controls, 0.6

    def on_update(self, seconds: float) -> None:
        self._seconds += seconds

    def _draw(self, page: Page, canvas: Canvas, box: Rect) -> None:
        caps = self.shell.devices.seat_prompts(0, 1)
        keys = [([caps[key] for key in group], label) for group, label in self._controls]
        width: float = max(
            typeset.width(label) + 12 + widgets.key_caps_width(c) for c, label in keys
        )
        widgets.controls(canvas, keys, Rect(box.right - width, box.top - 68, width, 76))
        intro = Rect(box.left, box.top - _INTRO, box.width - width - 16, _INTRO)
        canvas.text(page.goal, intro, palette.GOLD, valign="top")
        below = Rect(intro.left, intro.bottom, intro.width, intro.height - 32)
        canvas.text(page.rules, below, palette.MIST, valign="top")
        area = Rect(box.left, box.bottom, box.width, box.height - _INTRO)
        places = _lay_out(page.cards, area, _NARROW_SHARE if canvas.large_text else _WINDOW_SHARE)
        pairs = list(zip(page.cards, places, strict=True))
        size = canvas.body_size((card.text, place.words) for card, place in pairs)
        for index, (card, place) in enumerate(pairs):
            widgets.plate(canvas, place.box, palette.NIGHT)
            self._draw_scene(canvas, card, place.window, index)
            title = Rect(place.words.left, place.words.top + 4, place.words.width, _TITLE)
            canvas.text(card.name, title, palette.GOLD, size)
            canvas.text(card.text, place.words, palette.MIST, size, valign="top")

    def _draw_scene(self, canvas: Canvas, card: Card, window: Rect, index: int) -> None:
        theme, ticks = THEMES[card.zone], int(self._seconds * TICK_RATE)
        draw_close_up(canvas, window, theme)
        with canvas.zoomed((window.centre[0], window.bottom + 2 * scenes.GROUND), 2, clip=window):
            card.scene(scenes.Set(canvas, theme, CHARACTERS[index % MAX_SEATS], ticks))


class _Place(NamedTuple):
    box: Rect
    window: Rect
    words: Rect


def _lay_out(cards: Sequence[Card], area: Rect, window_share: float) -> list[_Place]:
    """In two rows."""
    across, places = -(-len(cards) // 2), []
    width, height = (area.width + 12) / across - 12, (area.height + 12) / 2 - 12
    for index in range(len(cards)):
        row, column = divmod(index, across)
        left, bottom = area.left + column * (width + 12), area.bottom + (1 - row) * (height + 12)
        box, shown = Rect(left, bottom, width, height), 4 * round(width * window_share / 4)
        window = Rect(left + 8, box.centre[1] - _WINDOW_HEIGHT / 2, shown, _WINDOW_HEIGHT)
        words = Rect(window.right + 12, bottom, width - shown - 26, window.top - _TITLE - bottom)
        places.append(_Place(box, window, words))
    return places
