"""The one place that knows what is held down, and what that means."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from pyglet.window import key

from shared.commands import CONTROLS, DIRECTIONS, FIRE, IDLE, Command, HeldControls
from shared.desktop.actions import Action, Press
from shared.desktop.devices.device import KEY_GROUPS, Device, Source, Tilt
from shared.desktop.devices.party import Member, Party
from shared.desktop.devices.ports import Ports
from shared.desktop.keyboard import Layout, place_of_symbol
from shared.desktop.systems.base import PadSupport
from shared.storage.bindings import REWIND, XRAY, Bindings, Group, Slot
from shared.storage.settings import Settings

REPEAT_DELAY = 0.35  # seconds
REPEAT_INTERVAL = 0.08  # seconds
_WELCOME = (0.6, 0.2)  # the strength and seconds of the rumble for joining

_MOVES = frozenset(Action(direction.value) for direction in DIRECTIONS)
_COMMAND_KEYS = (key.LCOMMAND, key.RCOMMAND)
_REPEATING_KEYS = frozenset({"backspace", "delete", "pageup", "pagedown", "comma", "period"})

# Menus answer to these whatever the bindings are. An action's first entry is its prompt.
MENU_KEYS = {
    **{move.value: {move} for move in _MOVES},
    **{name: {Action.CONFIRM} for name in ("enter", "num_enter", "space")},
    "escape": {Action.BACK, Action.PAUSE},
    "f3": {Action.XRAY},
    "f11": {Action.FULL_SCREEN},
}
MENU_BUTTONS = {
    **{f"{part}{move.value}": {move} for part in ("dp", "stick") for move in _MOVES},
    "a": {Action.CONFIRM},
    "b": {Action.BACK},
    "start": {Action.PAUSE},
}

Input = tuple[Device | None, str]
"""A pad and one of its buttons, or None and a key's place."""
_USUAL_BINDINGS = Bindings()


class Devices:
    def __init__(
        self,
        settings: Settings,
        on_press: Callable[[Press], None],
        on_plug: Callable[[Device, bool], None],
        pads: PadSupport | None = None,
    ) -> None:
        self.party = Party(settings)
        self.plugged: list[Device] = []
        self.ports = Ports(self, pads)
        self.layout = Layout()
        self.last_source: Source | None = None
        """The source of the latest press; None for a key that is neither player's."""
        self.phone_pressing = False
        """The press that is being handled now is a phone's."""
        self._settings = settings
        self._on_press = on_press
        self._on_plug = on_plug
        self._started = False
        self._down: dict[Input, Press] = {}
        self._swallowed: set[Input] = set()
        self._repeating: Input | None = None
        self._until_repeat = 0.0
        self._lone_keys = Group.PLAYER2
        """The keys that were last used to move: a lone player is shown those."""
        self._alone = HeldControls()
        self._keyboard = HeldControls()
        self._held: defaultdict[Source, HeldControls] = defaultdict(HeldControls)
        self._fire_quiet = 0.0

    def start(self) -> None:
        """Opens the gamepads. Those that are there already are not announced."""
        if not self._started:
            self.ports.open()
            self._started = True

    def close(self) -> None:
        self.ports.close()

    def update(self, dt: float) -> None:
        self.ports.update(dt)
        self._fire_quiet = (
            0 if any(map(self._fires, self._down.values())) else self._fire_quiet + dt
        )
        self._until_repeat -= dt
        if self._repeating in self._down and self._until_repeat <= 0:
            self._until_repeat = REPEAT_INTERVAL
            self._on_press(replace(self._down[self._repeating], repeat=True))

    # What comes in

    def key_down(self, symbol: int | None, modifiers: int) -> None:
        if symbol is None:  # A Mac's key that pyglet has no name for.
            return
        pressed = (None, place_of_symbol(symbol))
        if self._is_full_screen_chord(pressed[1], modifiers):
            self._on_press(Press("f11", frozenset({Action.FULL_SCREEN})))
            return
        # On Windows, AltGr comes as Ctrl with Alt.
        ctrl = modifiers & (key.MOD_CTRL | key.MOD_COMMAND) and not modifiers & key.MOD_ALT
        self._press(pressed, bool(ctrl), bool(modifiers & key.MOD_SHIFT))
        if modifiers & key.MOD_COMMAND and symbol not in _COMMAND_KEYS:
            self._release(pressed)  # A Mac reports no release while Cmd is held.

    def key_up(self, symbol: int | None) -> None:
        if symbol in _COMMAND_KEYS:
            for pressed in [pressed for pressed in self._down if pressed[0] is None]:
                self._release(pressed)
        elif symbol is not None:
            self._release((None, place_of_symbol(symbol)))

    def _is_full_screen_chord(self, place: str, modifiers: int) -> bool:
        if modifiers & key.MOD_COMMAND:
            return bool(modifiers & key.MOD_CTRL) and self.layout.name_at(place) == "f"
        # One player may fire with Alt while the other fires with Enter.
        in_play = any(
            (None, alt) in self._down and self._settings.bindings.slot_of(alt, False)
            for alt in ("lalt", "ralt")
        )
        return bool(modifiers & key.MOD_ALT) and place in ("enter", "num_enter") and not in_play

    def pad_button(self, pad: Device, name: str, down: bool) -> None:
        if down:
            self._press((pad, name))
        else:
            self._release((pad, name))

    def pad_tilted(self, pad: Device, before: Tilt) -> None:
        """Play takes both directions of a diagonal, the leading one last. Menus take only that."""
        for direction in before:
            self._let_go((pad, f"stick{direction}"))
        for direction in pad.tilt:
            self._hold(pad, (pad, f"stick{direction}"), direction)
        if before[-1:] != pad.tilt[-1:]:
            for direction in before[-1:]:
                self._down.pop((pad, f"stick{direction}"), None)
            for direction in pad.tilt[-1:]:
                self._press((pad, f"stick{direction}"))

    def pad_plugged(self, pad: Device, plugged: bool) -> None:
        if plugged == (pad in self.plugged):
            return
        if plugged:
            self.plugged.append(pad)
            self.party.find(pad)
        else:
            self.plugged.remove(pad)
            self.party.lose(pad)
            for held in [held for held in self._down if held[0] is pad]:
                self._release(held)  # An unplugged pad sends no releases.
            if pad.kind == "gamepad" or self.party.member_of(pad):
                self.release_all()  # The game pauses.
            self._held.pop(pad, None)
            if self.last_source is pad:
                self.last_source = None
        if self._started:
            self._on_plug(pad, plugged)

    def release_all(self) -> None:
        self._down.clear()
        for controls in self._all_controls():
            controls.clear()
        self.swallow()

    def swallow(self) -> None:
        """What is held now does not count until it is pressed again, except to steer a player.

        So the press that closed a menu fires nothing, but a player can resume already on the move.
        """
        self._swallowed = set(self._down)
        self._repeating = None
        for pad, name in self._down:
            if (slot := self._slot_of((pad, name))) and slot[1] == FIRE:
                self._let_go((pad, name))
        self.commands(humans=0)  # Uses up the taps.

    def join(self, source: Source, place: int | None = None) -> Member | None:
        """Seats whoever holds this in the party. None if it is full."""
        member = self.party.join(source, place)
        if member and self._settings.rumble and isinstance(source, Device):
            source.rumble(*_WELCOME)
        return member

    def can_play(self, humans: int) -> bool:
        """Whether everyone has a device, or there is only one sensible way to share them out."""
        present = [member for member in self.party.people if member.device and not member.away]
        keyboard_only = not self.plugged and not any(m.away for m in self.party.people)
        return humans <= max(1, len(present), len(KEY_GROUPS) * keyboard_only)

    # What goes out

    def commands(self, humans: int) -> list[Command]:
        """Call once a tick. A lone player may use any device."""
        alone, keyboard = self._alone.take(), self._keyboard.take()
        given: dict[Source | None, Command] = {
            source: controls.take() for source, controls in self._held.items()
        }
        if humans <= 1:
            return [alone] * humans
        sources = self.party.sources(humans, self.plugged)
        if len(halves := [keys for keys in KEY_GROUPS if keys in sources]) == 1:
            given[halves[0]] = keyboard  # With nobody to share it with, one has all of it.
        return [given.get(source, IDLE) for source in sources]

    def fire_quiet_for(self) -> float:
        """Seconds since anyone's fire or confirm was last down, swallowed or not."""
        return self._fire_quiet

    def held(self, action: Action) -> bool:
        # Rewinding starts on one screen and goes on in the next.
        ignored = () if action is Action.REWIND else self._swallowed
        return any(action in p.actions for held, p in self._down.items() if held not in ignored)

    def is_move_key(self, name: str) -> bool:
        """Whether a binding makes this key a direction in menus, as the arrows always are."""
        place = self.layout.place_named(name)
        _group, control = self._settings.bindings.slot_of(place, False) or (None, None)
        return control in _MOVES and name not in MENU_KEYS

    def is_down(self, name: str, pad: bool = False) -> bool:
        return any(press.name == name and press.pad == pad for press in self._down.values())

    def is_typing(self, text: str) -> bool:
        """Whether a key that is down now types this."""
        return any(self.layout.types(place, text) for pad, place in self._down if not pad)

    def rumble(self, seat: int, humans: int, strength: float, seconds: float) -> None:
        """Shakes the pad that this player is holding, if any."""
        source = self.source_of(seat, humans) if seat < humans else None
        if self._settings.rumble and isinstance(source, Device):
            source.rumble(strength, seconds)

    @property
    def using_pad(self) -> bool:
        return isinstance(self.last_source, Device)

    def bindings_of(self, source: Source | None) -> Bindings:
        """Buttons on a screen are labelled, so they cannot be bound to anything else."""
        on_a_screen = isinstance(source, Device) and source.kind != "gamepad"
        return _USUAL_BINDINGS if on_a_screen else self._settings.bindings

    def source_of(self, seat: int, humans: int) -> Source | None:
        if humans > 1:
            return self.party.sources(humans, self.plugged)[seat]
        return self.last_source if isinstance(self.last_source, Device) else self._lone_keys

    def _press(self, pressed: Input, ctrl: bool = False, shift: bool = False) -> None:
        pad, place = pressed
        name = place if pad else self.layout.name_at(place)
        group, control = self._slot_of(pressed) or (None, None)
        self.last_source = pad or group
        actions = set((MENU_BUTTONS if pad else MENU_KEYS).get(name, ()))
        if control in (REWIND, XRAY) or (control in _MOVES and not ctrl and not actions):
            actions.add(Action(control))
        if self.last_source and control in CONTROLS:
            self._hold(self.last_source, pressed, control)
            if group and not pad and control != FIRE:
                self._lone_keys = group
        move_key = not pad and self.is_move_key(name)
        press = Press(
            name, frozenset(actions), bool(pad), ctrl, shift, move_key=move_key, place=place
        )
        self._down[pressed] = press
        self._swallowed.discard(pressed)
        if self._fires(press):
            self._fire_quiet = 0
        if actions & _MOVES or name in _REPEATING_KEYS:
            self._repeating, self._until_repeat = pressed, REPEAT_DELAY
        self._on_press(press)

    def _slot_of(self, pressed: Input) -> Slot | None:
        device, name = pressed
        return self.bindings_of(device).slot_of(name, bool(device))

    def is_fire(self, press: Press) -> bool:
        slot = self._settings.bindings.slot_of(press.place, press.pad)
        return slot is not None and slot[1] == FIRE

    def _fires(self, press: Press) -> bool:
        return Action.CONFIRM in press.actions or self.is_fire(press)

    def _all_controls(self) -> list[HeldControls]:
        return [self._alone, self._keyboard, *self._held.values()]

    def _release(self, released: Input) -> None:
        self._down.pop(released, None)
        self._let_go(released)

    def _hold(self, source: Source, held: Input, control: str) -> None:
        self._alone.press(held, control)
        if isinstance(source, Device):  # A spare pad steps in when another's battery dies.
            self.party.find(source)
        else:
            self._keyboard.press(held, control)
        self._held[source].press(held, control)

    def _let_go(self, released: Input) -> None:
        for controls in self._all_controls():
            controls.release(released)
