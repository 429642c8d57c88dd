"""The lines of a side panel that say which keys each person holds."""

from collections.abc import Sequence

from shared.desktop.devices import Devices
from shared.draw import typeset
from shared.text.i18n import _
from shared.ui.widgets import Control, key_caps_width
from shared.world import TICK_RATE

KEYS_SHOWN_FOR = 6 * TICK_RATE  # ticks of play; after that, only in the pause
_PANEL_WIDTH = 220  # px, as `Hud.controls` promises
_OTHER_LINES = 2  # Pause and X-ray


def key_lines(
    devices: Devices,
    seats: Sequence[int],
    groups: Sequence[tuple[Sequence[str], str]],
    room: int,
    *,
    numbered: bool,
) -> list[Control]:
    """Lists each person's keys, on one line each if a panel of `room` lines is too short."""
    crowded = len(groups) > 1 and len(seats) * len(groups) > room - _OTHER_LINES
    lines: list[Control] = []
    for place, seat in enumerate(seats):
        prompts = devices.seat_prompts(place, len(seats))
        named = _("P{number} {action}") if numbered else "{action}"
        number = devices.party.colours[seat] + 1
        own = [
            ([prompts[control] for control in controls], named.format(number=number, action=does))
            for controls, does in groups
        ]
        lines += [_in_one_line(own, number)] if crowded else own
    return lines


def _in_one_line(lines: Sequence[Control], number: int) -> Control:
    """Joins a player's keys on one line, or keeps the first line if they do not fit."""
    caps, whose = [cap for caps, _label in lines for cap in caps], _("P{number}")
    whose = whose.format(number=number)
    fits = typeset.width(whose) + key_caps_width(caps) <= _PANEL_WIDTH
    return (caps, whose) if fits else lines[0]
