// Gamepads send no events but for plugging, so each frame compares them with the last.

// The "standard" layout, in the desktop's names. A pad with no layout is read in the same order.
const BUTTONS = `a b x y leftshoulder rightshoulder lefttrigger righttrigger back start
  leftstick rightstick dpup dpdown dpleft dpright`.split(/\s+/);
const STRONG_RUMBLE = 0.5;

/** @returns {Gamepad[]} */
function connected() {
  try {
    return [...navigator.getGamepads()].flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    return []; // A page served over plain http, or in a frame, may not ask.
  }
}

export class Gamepads {
  /** @type {Map<string, {down: boolean[], stick: string}>} */
  #known = new Map();

  /** So that the next poll reports every pad as new. */
  forget() {
    this.#known.clear();
  }

  /**
   * @param {import("./main.js").Host} host
   * @returns {boolean} Whether a button went down.
   */
  poll(host) {
    const pads = new Map(connected().map((pad) => [`${pad.index} ${pad.id}`, pad]));
    let pressed = false;
    for (const name of this.#known.keys()) {
      if (!pads.has(name) && this.#known.delete(name)) host.plug(name, false);
    }
    for (const [name, pad] of pads) {
      const before = this.#known.get(name);
      if (!before) host.plug(name, true);
      const down = BUTTONS.map((_name, index) => pad.buttons[index]?.pressed ?? false);
      const [x = 0, y = 0] = pad.axes;
      const stick = `${x.toFixed(2)} ${y.toFixed(2)}`;
      this.#known.set(name, { down, stick });
      for (const [index, button] of BUTTONS.entries()) {
        if (down[index] === (before?.down[index] ?? false)) continue;
        pressed ||= down[index];
        host.button(name, button, down[index]);
      }
      if (stick !== before?.stick) host.stick(name, x, -y);
    }
    return pressed;
  }
}

/** @type {(name: string, strength: number, seconds: number) => void} */
export function rumble(name, strength, seconds) {
  const duration = 1000 * seconds;
  if (name === "touch") {
    navigator.vibrate?.(Math.round(duration * strength));
    return;
  }
  const motors = connected().find((pad) => `${pad.index} ${pad.id}` === name)?.vibrationActuator;
  const strongMagnitude = strength >= STRONG_RUMBLE ? strength : 0;
  const effect = { duration, weakMagnitude: strength, strongMagnitude };
  motors?.playEffect?.("dual-rumble", effect).catch(() => {});
}
