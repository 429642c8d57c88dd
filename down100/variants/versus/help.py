"""Versus's page of How to play."""

from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.rules.zones import FORGE, GROTTO, ICE_CAVES, KEEP, MINE, VAULT_ZONE
from down100.view import poses
from down100.view.characters import CHARACTERS
from down100.view.help import card
from down100.view.help_scenes import LOOP, Set, fallen, net
from resources import palette
from shared.draw.canvas import UNTINTED
from shared.text.i18n import _
from shared.ui.help import Page


def versus() -> Page:
    shove = _("A short wind-up, a push, then a wait.")
    caught = _("Early in a round, a fall only costs {life} life.")
    return Page(
        _("Versus"),
        _("Be the last hero alive, round after round."),
        _("Each round is in another zone. If the last heroes fall together, it is played again."),
        [
            card(_shove, KEEP, _("Shove"), shove),
            card(
                _rounds,
                VAULT_ZONE,
                _("Rounds"),
                _("The first to three or five takes the match."),
            ),
            card(
                _speed_up,
                FORGE,
                _("Speed"),
                _("The shaft gets faster until a round is decided."),
            ),
            card(net, MINE, _("Net"), caught, tuning.NET_DAMAGE),
            card(_stack, ICE_CAVES, _("Heads"), _("You can land on a rival, and ride along.")),
            card(
                _places,
                GROTTO,
                _("Places"),
                _("Everyone starts in another place each round."),
            ),
        ],
    )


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


def _rounds(on: Set) -> None:
    on.platform(Kind.PLAIN, at=(0, -8))
    on.hero(poses.cheering(on.ticks), feet=-8)
    for place in range(3):
        tint = UNTINTED if place <= on.ticks // 50 % 3 else palette.SLATE
        on.canvas.picture("down100/trophy", (26 * (place - 1), 46), tint=tint)


def _places(on: Set) -> None:
    on.platform(Kind.PLAIN)
    for seat, hero in enumerate(CHARACTERS[:3]):
        place = (seat + on.ticks // 60) % 3
        on.canvas.picture(hero.picture(poses.idling(on.ticks)), (32 * (place - 1), 16))


def _speed_up(on: Set) -> None:
    risen = (on.ticks % 240) ** 2 / 120
    for row, x in enumerate((-40, 44, -30)):
        on.platform(Kind.PLAIN, at=(x, (risen + 48 * row) % 144 - 48))
    on.hero(poses.falling(on.ticks), 4, 6)
