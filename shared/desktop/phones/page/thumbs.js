/** Turns touches into the buttons that they hold. A thumb may slide from one to the next. */

/** @typedef {"dpup" | "dpdown" | "dpleft" | "dpright" | "a" | "b" | "start"} Button */

const DEAD_ZONE = 0.07; // of the cross's width, from its middle
const DIAGONAL = Math.tan(Math.PI / 6); // each way gets 60 degrees to itself, so menus move once

/**
 * @param {Element} element
 * @param {PointerEvent} touch
 */
function fromMiddle(element, touch) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: touch.clientX - left - width / 2, y: touch.clientY - top - height / 2, width };
}

/**
 * The leading direction of a diagonal comes last, which makes it the heading.
 * @param {Element} cross
 * @param {PointerEvent} touch
 * @returns {Button[]}
 */
function directions(cross, touch) {
  const { x, y, width } = fromMiddle(cross.firstElementChild ?? cross, touch);
  if (Math.hypot(x, y) < DEAD_ZONE * width) return [];
  /** @type {[Button, Button]} */
  const ways = [x < 0 ? "dpleft" : "dpright", y < 0 ? "dpup" : "dpdown"];
  if (Math.abs(x) > Math.abs(y)) ways.reverse();
  const slant = Math.min(Math.abs(x), Math.abs(y)) / Math.max(Math.abs(x), Math.abs(y));
  return slant > DIAGONAL ? ways : [ways[1]];
}

/**
 * The button that is nearest for its size, so that a near miss of A is not taken for B.
 * @param {Element} zone
 * @param {PointerEvent} touch
 * @returns {Button[]}
 */
function nearest(zone, touch) {
  const distance = (/** @type {Element} */ button) => {
    const { x, y, width } = fromMiddle(button, touch);
    return Math.hypot(x, y) / width;
  };
  const buttons = [...zone.querySelectorAll("[data-button]")];
  const button = buttons.reduce((best, each) => (distance(each) < distance(best) ? each : best));
  return [/** @type {Button} */ (button.getAttribute("data-button"))];
}

/**
 * @param {(held: Button[]) => void} changed Is given them in the order of pressing.
 * @returns {() => void} Lets go of all.
 */
export function followThumbs(changed) {
  /** @type {Map<number, Button[]>} */
  const thumbs = new Map();
  /** @type {Button[]} */
  let held = [];

  function update() {
    const now = [...thumbs.values()].flat();
    const next = [...new Set([...held.filter((button) => now.includes(button)), ...now])];
    if (next.join() === held.join()) return;
    held = next;
    changed(held);
    for (const button of document.querySelectorAll("[data-button]")) {
      const name = /** @type {Button} */ (button.getAttribute("data-button"));
      button.classList.toggle("down", held.includes(name));
    }
  }

  function letGo() {
    thumbs.clear();
    update();
  }

  for (const zone of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".zone"))) {
    const follow = (/** @type {PointerEvent} */ touch) => {
      thumbs.set(touch.pointerId, (zone.id === "cross" ? directions : nearest)(zone, touch));
      update();
    };
    zone.addEventListener("pointerdown", (touch) => {
      zone.setPointerCapture(touch.pointerId);
      follow(touch);
    });
    zone.addEventListener("pointermove", (touch) => thumbs.has(touch.pointerId) && follow(touch));
    // Safari zooms, magnifies and swipes back whatever the style says, unless this is refused.
    zone.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    zone.addEventListener("contextmenu", (event) => event.preventDefault());
  }
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(ending, (touch) => thumbs.delete(touch.pointerId) && update());
  }
  addEventListener("touchend", (event) => event.touches.length === 0 && letGo());
  addEventListener("blur", letGo);
  return letGo;
}
