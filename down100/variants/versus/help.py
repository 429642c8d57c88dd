"""Versus's pages of How to play."""

from functools import partial

from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.rules.zones import FORGE, GROTTO, ICE_CAVES, KEEP, MINE, VAULT_ZONE
from down100.variants.versus import looks
from down100.variants.versus.state import TUNING, Item, Missile
from down100.view import poses
from down100.view.help import card
from down100.view.help_scenes import GROUND, LOOP, Set, fallen
from resources import palette
from shared.draw.canvas import UNTINTED
from shared.text.i18n import _
from shared.ui.help import Page


def versus() -> Page:
    return Page(
        _("Versus"),
        _("Be the last hero alive, round after round."),
        _("Each round is in another zone. If the last heroes fall together, it is played again."),
        [
            card(_shove, KEEP, _("Shove"), _("A short wind-up, a push, then a wait.")),
            card(
                _lives,
                GROTTO,
                _("Lives"),
                _("You have {life} in each round."),
                1 + TUNING.spare_lives,
            ),
            card(_haunt, MINE, _("Ghosts"), _("Knocked out? Steer, and fire to drop things.")),
            card(
                _revenge,
                VAULT_ZONE,
                _("Revenge"),
                _("With no life left, {life} hits bring you back."),
                TUNING.hits_to_return,
            ),
            card(
                _speed_up, FORGE, _("Speed"), _("The shaft gets faster until a round is decided.")
            ),
            card(_stack, ICE_CAVES, _("Heads"), _("You can land on a rival, and ride along.")),
        ],
    )


def crates() -> Page:
    words = {
        Item.GLOVE: _("Your next hit reaches far, and throws hard."),
        Item.BOMB: _("Sticks to a rival, who must shove it on."),
        Item.SWAP: _("Trade places with a rival, even as you fall."),
        Item.QUAKE: _("Rivals drop through their floors."),
        Item.BUBBLE: _("For a while, only a fall can hurt you."),
        Item.LIFE: _("One more life in this round."),
    }
    return Page(
        _("Crates"),
        _("A crate shows what is in it. Touch it first, and it is yours."),
        _("Fire uses what you hold. A frame marks whom a bomb or a swap will go for."),
        [
            card(partial(_item, item), zone, _(looks.ITEM_NAMES[item]), line)
            for zone, (item, line) in enumerate(words.items())
        ],
    )


def _item(item: Item, on: Set) -> None:
    """The hero walks into the crate, and then the item does its work."""
    since = on.ticks % (2 * LOOP) - 60
    acted, x = max(0, since - 30), -30.0
    on.platform(Kind.PLAIN)
    if since < 0:
        looks.draw_crate(on.canvas, item, (-4, tuning.HOVER), on.ticks)
        on.hero("" if since < -6 else poses.running(on.ticks), x - min(6, -since))
        on.partner("", 30)
        return
    swapped = item is Item.SWAP and acted
    on.hero("shove" if item is Item.GLOVE and 0 < acted < 16 else "", -x if swapped else x)
    if item is Item.GLOVE and acted:
        on.partner("hurt", 30 + 5 * acted)
        if acted < 16:
            looks.draw_glove(on.canvas, (x, 16), 1, 44)
    elif item is Item.QUAKE and acted:
        on.partner("hurt", 30, -fallen(acted))
    else:
        on.partner("hurt" if swapped else "", x if swapped else 30)
    if item is Item.BUBBLE:
        looks.draw_bubble(on.canvas, (x, 16), 2 * LOOP - since)
    elif item is Item.BOMB and acted > 70:
        on.canvas.picture(looks.BLAST[(acted - 71) // 5], (30, 16))
    elif item is Item.BOMB and acted:
        looks.draw_stuck_bomb(on.canvas, (30, 16), 70 - acted)
    elif item is Item.LIFE or not acted:
        looks.draw_item(on.canvas, item, (x, 44))


def _shove(on: Set) -> None:
    struck = on.ticks % LOOP - 44
    on.platform(Kind.PLAIN, at=(-14, 0))
    on.hero("wind_up" if -20 < struck < 0 else "shove" if 0 <= struck < 20 else "", -22)
    if struck < 0:
        on.partner("", 14)
    else:
        on.partner("hurt", 14 + 2 * struck, -fallen(max(0, struck - 14)))
    if 0 <= struck < 10:
        on.canvas.picture("down100/swoosh", (struck - 2, 11))


def _stack(on: Set) -> None:
    on.platform(Kind.PLAIN, at=(0, -8))
    on.partner("land", 0, -8)
    on.hero(poses.cheering(on.ticks), 2, 21)


def _lives(on: Set) -> None:
    on.platform(Kind.PLAIN, at=(0, -8))
    on.hero(feet=-8)
    for place in range(1 + TUNING.spare_lives):
        tint = UNTINTED if place <= 2 - on.ticks // 50 % 3 else palette.SLATE
        on.canvas.picture(on.star.picture("pin"), (20 * (place - 1), 44), tint=tint)


def _haunt(on: Set) -> None:
    falling = max(0, on.ticks % LOOP - TUNING.missile_warning)
    fled, y = min(14, max(0, on.ticks % LOOP - 24)), 32 - 3 * falling
    looks.draw_lane(on.canvas, (14, y), -GROUND, on.star.colour, on.ticks)
    on.platform(Kind.PLAIN, at=(0, -14))
    on.partner(poses.running(on.ticks) if 0 < fled < 14 else "", 14 - 2.5 * fled, -14)
    looks.draw_missile(on.canvas, Missile.ANVIL, (14, y))
    looks.draw_ghost(on.canvas, on.star, (14, 50), -1, on.ticks)


def _revenge(on: Set) -> None:
    beat = on.ticks % LOOP
    on.platform(Kind.PLAIN, at=(0, -14))
    on.partner("hurt" if beat > 24 else "", 22, -14)
    if beat <= 24:
        looks.draw_missile(on.canvas, Missile.PUMPKIN, (22, 36 - max(0, beat - 16) * 2))
    if beat < 40:
        looks.draw_ghost(on.canvas, on.star, (22, 52), -1, on.ticks)
    else:
        on.hero(poses.cheering(on.ticks), -22, -14)


def _speed_up(on: Set) -> None:
    risen = (on.ticks % 240) ** 2 / 120
    for row, x in enumerate((-40, 44, -30)):
        on.platform(Kind.PLAIN, at=(x, (risen + 48 * row) % 144 - 48))
    on.hero(poses.falling(on.ticks), 4, 6)
