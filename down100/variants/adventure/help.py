"""Adventure's pages of How to play."""

from functools import partial
from math import sin

from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.rules.things import ThingKind
from down100.rules.zones import FORGE, GROTTO, ICE_CAVES, KEEP, MINE, VAULT_ZONE
from down100.variants.adventure.builds import PERKS
from down100.variants.adventure.creatures import SPECIES, Creature, is_spiny
from down100.variants.adventure.progress import MEDAL_NAMES, how_to_win
from down100.variants.adventure.state import Medal
from down100.variants.adventure.tuning import TUNING
from down100.view import fittings, poses
from down100.view.characters import CHARACTERS
from down100.view.help import card
from down100.view.help_scenes import LOOP, Set, fallen, net
from resources import palette
from shared.draw.canvas import Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import _
from shared.ui.help import Card, Page


def adventure() -> Page:
    heart = _("Gives {life} life, and brings a fallen partner back.")
    helmet, chute = _("Takes one hit for you."), _("Opens by itself, to save you from one fall.")
    caught = _("Over the net, a fall costs {life} life and puts you back.")
    return Page(
        _("Adventure"),
        _("Go down through five zones, beat the Warden on floor 100, and open the chest."),
        _("Gems lie off the safe route. Friends share the score and the medals."),
        [
            card(
                _gems,
                MINE,
                _("Gems"),
                _("Take them in quick succession to multiply their points."),
            ),
            card(partial(_pickup, ThingKind.HEART), KEEP, _("Heart"), heart, TUNING.heart_life),
            card(partial(_pickup, ThingKind.HELMET), ICE_CAVES, _("Helmet"), helmet),
            card(partial(_pickup, ThingKind.PARACHUTE), GROTTO, _("Parachute"), chute),
            card(_dive, MINE, _("Dive"), _("Fire drops you fast, through planks and spines.")),
            card(_shop, KEEP, _("Shop"), _("Spend your gems on perks after each zone.")),
            card(
                _warden,
                VAULT_ZONE,
                _("The Warden"),
                _("Keep clear of its warnings. Stomp it while it sleeps."),
            ),
            card(net, FORGE, _("Net"), caught, tuning.NET_DAMAGE),
            card(
                _vault,
                VAULT_ZONE,
                _("The Vault"),
                _("Each win opens a harder depth."),
            ),
        ],
    )


def medals() -> Page:
    cards = [
        card(partial(_medal, medal), zone, _(MEDAL_NAMES[medal]), how_to_win(medal))
        for zone, medal in enumerate(Medal)
    ]
    return Page(
        _("Adventure"),
        _("Each zone is a checkpoint, and has three medals."),
        _("Practice keeps neither. A team with a bot in it keeps checkpoints, but no medals."),
        [
            *cards,
            card(
                _checkpoint,
                ICE_CAVES,
                _("Checkpoint"),
                _("Start from any zone that you have reached."),
            ),
            card(_together, FORGE, _("Co-op"), _("The fallen come back at the next zone.")),
            card(
                _unlocks,
                VAULT_ZONE,
                _("Heroes"),
                _("Each has a trait and a cost. Medals unlock four more."),
            ),
        ],
    )


def creatures() -> Page:
    return Page(
        _("Creatures"),
        _("Land on a creature for gems and a longer chain. A dive pays double."),
        _("Its sides and its spines cost {life} life.").format(life=TUNING.bite_damage),
        [
            card(partial(_creature, id), min(habits.floors), _(name), _(line))
            for id, (name, line, habits) in SPECIES.items()
        ],
    )


def perks() -> Page:
    def draw(id: str, canvas: Canvas, window: Rect, _ticks: int) -> None:
        canvas.picture(f"down100/perk_{id}", window.centre, 4)

    cards = [Card(_(p.name), _(p.line), partial(draw, id), 80) for id, p in PERKS.items()]
    return Page(_("Perks"), "", "", cards)


def _creature(id: str, on: Set) -> None:
    habits, creature = SPECIES[id].habits, Creature(0, id, 0)
    (x, lift), (next_x, next_lift) = creature.place(on.ticks), creature.place(on.ticks + 1)
    look = "_spiny" * bool(habits.spines_from and is_spiny(id, on.ticks))
    frame = int(lift != next_lift) if habits.hop else on.ticks // 10 % 2
    on.platform(habits.perches[0])
    on.canvas.picture(f"down100/{id}{look}_{frame}", (x, lift + 2), (-1 if next_x < x else 1, 1))


def _dive(on: Set) -> None:
    since = on.ticks % LOOP - 30
    if since < 6:
        on.platform(Kind.PLANK)
        on.canvas.picture(f"down100/beetle_{on.ticks // 10 % 2}", (0, 10))
    else:
        for x in range(-42, 43, 12):
            on.canvas.picture(
                "down100/splinter", (x, -5 - fallen(since) - x % 7), angle=x + since / 5
            )
    on.hero(
        poses.falling(on.ticks) if since < 0 else "land",
        feet=34 - (5 * since if since > 0 else since),
    )


def _shop(on: Set) -> None:
    on.platform(Kind.SHOP)
    on.canvas.picture("down100/shop_pad", (0, 1))
    on.hero(poses.cheering(on.ticks) if on.ticks % LOOP > 60 else "")
    on.canvas.picture(f"down100/perk_{list(PERKS)[on.ticks // LOOP % len(PERKS)]}", (0, 50))


def _warden(on: Set) -> None:
    on.platform(Kind.GOLD, at=(0, -8))
    mood = "rest" if on.ticks // LOOP % 2 else "warn"
    on.canvas.picture(f"down100/warden_{mood}_{on.ticks // 12 % 2}", (0, 21))


def _gems(on: Set) -> None:
    x = on.ticks % 120 - 56
    on.platform(Kind.PLAIN)
    taken = 0
    for place in (-20, 8, 36):
        if x < place - 14:
            fittings.draw_hovering(on.canvas, ThingKind.GEM, (place, 18), on.ticks + place)
        else:
            taken += 1
    on.hero(poses.running(on.ticks), x)
    if taken > 1:
        on.canvas.label(f"×{taken}", (x, 44), palette.ICE, 1.5)


def _pickup(kind: ThingKind, on: Set) -> None:
    beat = on.ticks % 150
    x, taken = min(10, max(-30, beat - 100)), beat > 100
    on.platform(Kind.PLAIN)
    if not taken:
        fittings.draw_hovering(on.canvas, kind, (22, 18), on.ticks)
    elif kind is ThingKind.PARACHUTE:
        on.canvas.picture("down100/parachute_open", (x, 35))
    elif kind is ThingKind.HEART:
        on.canvas.picture("down100/heart", (x, 40 + min(12, (beat - 100) / 2)))
    on.hero(poses.cheering(beat) if taken else poses.running(beat) if beat > 70 else "", x)
    if taken and kind is ThingKind.HELMET:
        on.canvas.picture("down100/helmet", (x, 32))


def _checkpoint(on: Set) -> None:
    on.platform(Kind.PLAIN)
    on.canvas.picture("down100/flag", (26, 13), 2)
    on.hero(poses.cheering(on.ticks), -14)


def _together(on: Set) -> None:
    on.platform(Kind.PLAIN)
    on.partner(poses.idling(on.ticks), 22)
    on.drop(on.since_landing(), x=-20)


def _vault(on: Set) -> None:
    on.platform(Kind.GOLD)
    opened = on.ticks % 120 > 50
    fittings.draw_chest(on.canvas, (20, 16), opened=opened)
    on.hero(poses.cheering(on.ticks) if opened else "", -24)


def _medal(which: Medal, on: Set) -> None:
    on.canvas.picture(f"down100/medal_{which}", (0, 20 + round(2 * sin(on.ticks / 14))), 2)


def _unlocks(on: Set) -> None:
    locked = [character for character in CHARACTERS if character.medals]
    on.platform(Kind.PLAIN)
    hero = locked[on.ticks // LOOP % len(locked)]
    on.canvas.picture(hero.picture(poses.idling(on.ticks)), (0, 16))
    on.canvas.picture("down100/padlock", (26, 36))
