// Shows a screen as `web/browser/sheet.py` has taken it apart: rows and columns that wrap to fit.

import { make } from "./dom.js";
import { HEIGHT, WIDTH } from "./graphics.js";
import { _ } from "./words.js";

/** @typedef {[number, number, number, number]} Box Left, bottom, right and top, with y up. */
/**
 * @typedef {object} Part
 * @property {"row" | "column" | "grid" | "panel" | "button" | "text" | "picture" | "meter"} kind
 * @property {Box} box
 * @property {Part[]} [parts]
 * @property {string} [text]
 * @property {number} [size]
 * @property {string} [colour]
 * @property {string} [edge]
 * @property {boolean} [centred]
 * @property {number} [scroll] Rows that a button scrolls its list by, with up as positive.
 */
/** @typedef {{title: string, text: string, longest: number, digits: boolean}} Entry */

// Pixels of the picture: widths of parts, and then gaps between them.
const [CELL, SMALL, WIDE] = [90, 240, 360];
const [TOUCHING, NEAR] = [5, 28];

export class Sheet {
  /** @type {WeakMap<Element, Part>} */
  #parts = new WeakMap();
  /** Reading a WebGL canvas is slow, so it is copied once, and the pictures are cut from that. */
  #copy = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  #root;
  #host;

  constructor(/** @type {HTMLElement} */ root, /** @type {import("./main.js").Host} */ host) {
    this.#root = root;
    this.#host = host;
    root.addEventListener("click", ({ target, clientX }) => {
      const button = target instanceof Element && target.closest(".button");
      const part = button && this.#parts.get(button);
      if (part) host.tap(...part.box, part.scroll ?? 0);
      else if (target instanceof Element && target.matches(".meter")) this.#seek(target, clientX);
    });
  }

  /** @type {(meter: Element, x: number) => void} A replay's timeline is one, and can be pressed. */
  #seek(meter, x) {
    const [left, bottom, right, top] = this.#parts.get(meter)?.box ?? [0, 0, 0, 0];
    const shown = meter.getBoundingClientRect();
    const at = [left + ((right - left) * (x - shown.left)) / shown.width, (bottom + top) / 2];
    this.#host.on_mouse_motion(...at, 0, 0);
    this.#host.on_mouse_press(...at, 1, 0);
    this.#host.on_mouse_release(...at, 1, 0);
  }

  /** @type {(part: Part | undefined, afresh: boolean) => void} */
  show(part, afresh) {
    if (afresh) this.#root.replaceChildren();
    this.#fill(this.#root, part ? [part] : []);
    if (afresh) this.#root.scrollTop = 0;
  }

  /** @param {Entry} entry A real field, so that the phone's own keyboard opens. */
  ask({ title, text, longest, digits }) {
    const input = Object.assign(make("input", ""), { value: text, maxLength: longest });
    Object.assign(input, { inputMode: digits ? "numeric" : "text", enterKeyHint: "done" });
    const label = make("label", "size3", title, input);
    const form = make("form", "", label, make("button", "", _("Done")));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#host.submit(input.value);
    };
    this.#root.replaceChildren(form);
    input.focus();
    input.select();
  }

  /** @param {HTMLCanvasElement} picture Just drawn. */
  paint(picture) {
    const tiles = this.#root.querySelectorAll("canvas");
    if (!tiles.length) return;
    this.#copy.getContext("2d")?.drawImage(picture, 0, 0);
    for (const tile of tiles) {
      const [left, , , top] = this.#parts.get(tile)?.box ?? [0, 0, 0, 0];
      tile.getContext("2d")?.drawImage(this.#copy, -left, top - HEIGHT);
    }
  }

  /**
   * Elements are kept where they can be, or one would be replaced under a finger.
   * @type {(parent: Element, parts: Part[]) => void}
   */
  #fill(parent, parts) {
    while (parent.children.length > parts.length) parent.lastElementChild?.remove();
    for (const [index, part] of parts.entries()) {
      let element = /** @type {HTMLElement | undefined} */ (parent.children[index]);
      if (!element || this.#parts.get(element)?.kind !== part.kind) {
        const made = make(part.kind === "picture" ? "canvas" : "div", "");
        if (element) element.replaceWith(made);
        else parent.append(made);
        element = made;
      }
      this.#parts.set(element, part);
      dress(element, part, this.#parts.get(parent), parts[index - 1]);
      if (part.parts) this.#fill(element, part.parts);
    }
  }
}

/** @param {Part} part */
const widthOf = ({ box }) => box[2] - box[0];

/** @type {(element: HTMLElement, part: Part, holder?: Part, before?: Part) => void} */
function dress(element, part, holder, before) {
  const { kind, box, parts = [], text, size = 0, colour = "", edge = "", centred } = part;
  const [width, height] = [widthOf(part), box[3] - box[1]];
  const gap = holder?.kind === "row" && before ? box[0] - before.box[2] : NaN;
  const room = holder ? widthOf(holder) : WIDTH;
  const indent = (box[0] - (holder?.box[0] ?? box[0])) / room;
  const isCell = (/** @type {Part} */ each) => each.kind === "panel" && widthOf(each) < CELL;
  const words = kind === "row" && parts.every((each) => each.kind === "text");
  const joined = parts.some((each, at) => at && each.box[0] - parts[at - 1].box[2] < TOUCHING);
  const traits = {
    far: gap > NEAR,
    touching: kind === "text" && before?.kind === "text" && gap < TOUCHING,
    code: words && joined,
    heads: words && !joined && parts.length > 2,
    cells:
      kind === "row" &&
      room < WIDTH / 2 &&
      (parts.every(isCell) || (words && !joined && parts.length > 5)),
    whole: width >= WIDTH,
    strip: width > 4 * height,
    small: width < SMALL && height < SMALL / 3,
    wide: width >= WIDE && height >= SMALL,
    filled: colour,
    centred,
    [`size${Math.min(4, size)}`]: kind === "text",
  };
  element.className = [kind, ...Object.keys(traits).filter((trait) => traits[trait])].join(" ");
  const { style } = element;
  style.setProperty("--width", `calc(${width}px * var(--shrink))`);
  style.setProperty("--span", `${box[2] - (before?.box[2] ?? holder?.box[0] ?? 0)}`);
  if (kind === "row") style.setProperty("--lead", `${traits.heads ? indent * room : 0}`);
  if (kind === "grid") style.setProperty("--cell", `${widthOf(parts[0])}px`);
  style.setProperty("--indent", `${100 * indent}%`);
  style.setProperty("--share", `${(100 * width) / room}%`);
  style.setProperty("--fill", colour || "none");
  style.setProperty("--edge", edge || "transparent");
  if (kind === "button") element.role = "button";
  if (kind === "meter") style.setProperty("--full", `${100 * size}%`);
  if (kind === "text") {
    style.color = colour;
    if (element.textContent !== text) element.textContent = text ?? "";
  }
  if (element instanceof HTMLCanvasElement) {
    if (element.width !== width || element.height !== height) {
      Object.assign(element, { width, height });
    }
    style.setProperty("--natural", `${width * (traits.wide ? 1 : 0.75)}px`);
  }
}
