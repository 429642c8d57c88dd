"""Joining the party from any menu, and what menus say about who has."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from resources import palette
from shared.desktop.actions import Action, Press
from shared.desktop.devices.device import KEY_GROUPS, Device, Source
from shared.desktop.devices.party import Member, Party
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Rect
from shared.text.i18n import N_, _
from shared.ui import widgets
from shared.ui.screen import Hint, Screen
from shared.ui.shell import Shell

if TYPE_CHECKING:
    from shared.app.mode_ui import ModeUI

# As on an arcade cabinet. Fire will not do, since someone alone uses either half's to select.
_JOIN_KEYS = dict(zip("12", KEY_GROUPS, strict=True))
_PEOPLE = (N_("One player"), N_("Two players"), N_("Three players"), N_("Four players"))


def joins(shell: Shell, press: Press) -> bool:
    """Seats whoever pressed, if that is what the press asks for."""
    top, source = shell.screens.top, _asking(shell, press)
    if not (source and isinstance(top, Screen) and top.joinable):
        return False
    if (member := welcome(shell, source)) and top is not shell.screens[0]:  # That shows them.
        shell.notify(_("{name} has joined.").format(name=shell.devices.party.name_of(member)))
    return True


def _asking(shell: Shell, press: Press) -> Source | None:
    devices, party = shell.devices, shell.devices.party
    source = devices.last_source
    if not isinstance(source, Device):
        source = None if source or press.ctrl else _JOIN_KEYS.get(press.place)
    elif Action.PAUSE not in press.actions:
        # Until someone has joined, a gamepad's A is only a lone player's way to select.
        begun = any(member.device for member in party.people) and party.next_place is not None
        if not (begun and Action.CONFIRM in press.actions and source.kind == "gamepad"):
            return None
    return None if party.member_of(source) else source


def welcome(shell: Shell, source: Source, place: int | None = None) -> Member | None:
    member = shell.devices.join(source, place)
    shell.audio.play("ui/confirm" if member else "ui/error")
    if not member:
        shell.notify(_("The party is full."))
    return member


def join_hint(shell: Shell) -> Hint:
    """Names the keys and the button that are still free to join with."""
    devices, party = shell.devices, shell.devices.party
    caps = [
        shell.prompts.bound(place, False)
        for place, half in _JOIN_KEYS.items()
        if not (party.member_of(half) or shell.settings.bindings.slot_of(place, False))
    ]
    if any(not party.member_of(device) for device in devices.plugged):
        caps.append(shell.prompts.named("start", pad=True))
    return Hint(_("Join"), caps=caps, hidden=party.next_place is None)


def describe(party: Party) -> str:
    people = len(party.people)
    bots = len(party.members) - people
    if not bots:
        return _(_PEOPLE[people - 1])
    if not people:
        return _("Bots only")
    if people == 1:
        return _("You and the bot") if bots == 1 else _("You and {count} bots").format(count=bots)
    words = _("{people} people, 1 bot") if bots == 1 else _("{people} people, 2 bots")
    return words.format(people=people)


def portrait(member: Member, uis: Iterable[ModeUI]) -> str:
    """A person is pictured as their hero, and a bot by its skill."""
    heroes = (ui.seat_picture(member.place) for ui in uis if not member.bot)
    return next(filter(None, heroes), f"pages/sitter_{member.bot or 'person'}")


def draw_chip(canvas: Canvas, box: Rect, party: Party, member: Member, picture: str) -> None:
    colour = widgets.SEAT_COLOURS[party.colour_of(member)][0]
    widgets.panel(canvas, box, palette.DUSK)
    widgets.frame(canvas, box, palette.STONE if member.away else colour)
    tint = palette.STONE if member.away else UNTINTED
    canvas.picture(picture, (box.left + 24, box.centre[1]), 1 + bool(member.bot), tint=tint)
    words = Rect(box.left + 48, box.bottom, box.width - 54, box.height)
    canvas.text(party.name_of(member), words, colour, shorten=True)
