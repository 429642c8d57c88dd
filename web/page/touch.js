// The controls under the thumbs. To the game they are one more pad, called "touch".

import { make } from "./dom.js";
import { _ } from "./words.js";

/** @typedef {import("./main.js").Host} Host */
/** @typedef {Record<string, string>} Controls A label for each control that the game uses. */

const ARROWS = { up: "▲", down: "▼", left: "◀", right: "▶" };
const FULL_TILT = 0.3; // of the cross's width, from its middle

/**
 * Calls `moved` with where the finger that came down here is, and with null when it lifts.
 * @type {(zone: HTMLElement, moved: (finger: PointerEvent | null) => void) => HTMLElement}
 */
function follow(zone, moved) {
  /** @type {number | undefined} */
  let finger;
  zone.onpointerdown = (event) => {
    finger = event.pointerId;
    if (event.isTrusted) zone.setPointerCapture(finger);
    moved(event);
  };
  zone.onpointermove = (event) => {
    if (event.pointerId === finger) moved(event);
  };
  zone.onpointerup = zone.onpointercancel = (event) => {
    if (event.pointerId !== finger) return;
    finger = undefined;
    moved(null);
  };
  zone.oncontextmenu = (event) => event.preventDefault();
  // Safari would zoom on a double tap, or bring up its magnifier.
  zone.addEventListener("touchstart", (event) => event.preventDefault());
  return zone;
}

/**
 * Keys side by side. The finger holds the nearest, and can slide from one to another.
 * @type {(host: Host, className: string, keys: Record<string, HTMLElement>) => HTMLElement}
 */
function buttons(host, className, keys) {
  let held = "";
  const names = Object.keys(keys);
  for (const name of names) keys[name].dataset.button = name;
  const zone = make("div", className, ...Object.values(keys));
  return follow(zone, (finger) => {
    const { left, width } = zone.getBoundingClientRect();
    const wanted = finger ? names[finger.clientX > left + width / 2 ? names.length - 1 : 0] : "";
    if (wanted === held) return;
    if (held) host.button("touch", held, false);
    held = wanted;
    for (const name of names) keys[name].classList.toggle("held", name === held);
    if (held) host.button("touch", held, true);
  });
}

/** @param {Host} host Four ways, read as a stick so that a thumb between two does not chatter. */
function cross(host) {
  const keys = Object.entries(ARROWS).map(([way, arrow]) => {
    const key = make("div", "key", arrow);
    key.style.gridArea = way;
    key.dataset.button = `dp${way}`;
    return key;
  });
  const face = make("div", "cross", ...keys);
  return follow(make("div", "thumb left", face), (finger) => {
    const { left, top, width, height } = face.getBoundingClientRect();
    const x = finger ? (finger.clientX - left - width / 2) / width / FULL_TILT : 0;
    const y = finger ? (top + height / 2 - finger.clientY) / width / FULL_TILT : 0;
    const way = host.stick("touch", x, y);
    for (const key of keys) key.classList.toggle("held", key.dataset.button === `dp${way}`);
  });
}

/** @type {(host: Host, controls: Controls) => HTMLElement[]} */
export function touchControls(host, controls) {
  const [dpleft, dpright] = [ARROWS.left, ARROWS.right].map((arrow) => make("div", "key", arrow));
  const pause = make("div", "key", "II");
  pause.ariaLabel = _("Pause");
  const extras = make("div", "extras", buttons(host, "", { start: pause }));
  if (controls.rewind) {
    extras.prepend(buttons(host, "", { leftshoulder: make("div", "key", controls.rewind) }));
  }
  if (!controls.fire && !controls.up && !controls.down) {
    return [
      buttons(host, "thumb left", { dpleft }),
      buttons(host, "thumb right", { dpright }),
      extras,
    ];
  }
  const fourWays = controls.up || controls.down;
  const steering = fourWays ? cross(host) : buttons(host, "thumb left", { dpleft, dpright });
  const fire = buttons(host, "thumb right", { a: make("div", "key fire", controls.fire ?? "") });
  return [steering, fire, extras];
}
