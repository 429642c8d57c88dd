"""How to play: for each way to play, its goal, and a card for each thing in its shaft."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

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
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui.help import Card, HelpScreen, Page
from shared.ui.shell import Shell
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
        [card(scene, KEEP, name, words, life) for scene, name, words, life in cards],
    )


def _upper_zones() -> Page:
    return Page(
        _("Mine, grotto"),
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


def _lower_zones() -> Page:
    icicle = _("It shivers, then falls. A hit costs {life} life.")
    plate = _("Flares when its fuse is full, and costs {life} life.")
    return Page(
        _("Ice, forge"),
        _("Icicles and plates always give a warning first."),
        _("The Ice Caves start at floor 60, and the Deep Forge at floor 80."),
        [
            card(scenes.ice, ICE_CAVES, _("Sheet ice"), _("You keep sliding. Steer back to stop.")),
            card(scenes.icicle, ICE_CAVES, _("Icicle"), icicle, tuning.ICICLE_DAMAGE),
            card(scenes.plate, FORGE, _("Hot plate"), plate, tuning.HEAT_DAMAGE),
            card(scenes.vent, FORGE, _("Vent"), _("Its steam slows your fall.")),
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
            card(
                scenes.gems,
                MINE,
                _("Gems"),
                _("Take them in quick succession to multiply their points."),
            ),
            card(
                partial(scenes.pickup, ThingKind.HEART), KEEP, _("Heart"), heart, tuning.HEART_LIFE
            ),
            card(partial(scenes.pickup, ThingKind.HELMET), ICE_CAVES, _("Helmet"), helmet),
            card(partial(scenes.pickup, ThingKind.PARACHUTE), GROTTO, _("Parachute"), chute),
            card(scenes.net, FORGE, _("Net"), net, tuning.NET_DAMAGE),
            card(
                scenes.vault,
                VAULT_ZONE,
                _("The Vault"),
                _("The shaft stops. Gather gems, then touch the chest."),
            ),
        ],
    )


def _medals() -> Page:
    medals = [
        card(partial(scenes.medal, medal), zone, _(MEDAL_NAMES[medal]), how_to_win(medal))
        for zone, medal in enumerate(Medal)
    ]
    return Page(
        _("Medals"),
        _("Each zone is a checkpoint, and has three medals."),
        _("Practice keeps neither. A team with a bot in it keeps checkpoints, but no medals."),
        [
            *medals,
            card(
                scenes.checkpoint,
                ICE_CAVES,
                _("Checkpoint"),
                _("Start from any zone that you have reached."),
            ),
            card(scenes.together, FORGE, _("Co-op"), _("The fallen come back at the next zone.")),
            card(scenes.unlocks, VAULT_ZONE, _("Heroes"), _("Medals unlock four more to play as.")),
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
            card(scenes.shove, KEEP, _("Shove"), shove),
            card(
                scenes.rounds,
                VAULT_ZONE,
                _("Rounds"),
                _("The first to three or five takes the match."),
            ),
            card(
                scenes.speed_up,
                FORGE,
                _("Speed"),
                _("The shaft gets faster until a round is decided."),
            ),
            card(scenes.net, MINE, _("Net"), net, tuning.NET_DAMAGE),
            card(
                scenes.stack, ICE_CAVES, _("Heads"), _("You can land on a rival, and ride along.")
            ),
            card(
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


def how_to_play(
    shell: Shell, variant: str, controls: Sequence[tuple[Sequence[str], str]]
) -> HelpScreen:
    return HelpScreen(shell, [make() for make in _PAGES.get(variant, (_basics,))], controls)
