// Shows a screen as `web/browser/sheet.py` has taken it apart: rows and columns that wrap to fit.

import { make } from "./dom.js";
import { HEIGHT, WIDTH } from "./graphics.js";
import { _ } from "./words.js";

/** @typedef {[number, number, number, number]} Box Left, bottom, right and top, with y up. */
/**
 * @typedef {object} Part
 * @property {"row" | "column" | "panel" | "button" | "text" | "picture" | "meter"} kind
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

const SHRINK = 0.64; // from the picture's pixels to the page's
const [SMALL, WIDE] = [240, 360]; // px of the picture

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
    root.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest(".button");
      const part = button && this.#parts.get(button);
      if (part) host.tap(...part.box, part.scroll ?? 0);
    });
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
      dress(element, part);
      if (part.parts) this.#fill(element, part.parts);
    }
  }
}

/** @type {(element: HTMLElement, part: Part) => void} */
function dress(element, { kind, box, text, size = 0, colour = "", edge = "", centred }) {
  const [width, height] = [box[2] - box[0], box[3] - box[1]];
  const traits = {
    small: width < SMALL && height < SMALL / 3,
    wide: width >= WIDE && height >= SMALL,
    filled: colour,
    centred,
    [`size${Math.min(4, size)}`]: kind === "text",
  };
  element.className = [kind, ...Object.keys(traits).filter((trait) => traits[trait])].join(" ");
  const { style } = element;
  style.setProperty("--width", `${width * SHRINK}px`);
  style.setProperty("--fill", colour || "none");
  style.setProperty("--edge", edge || "transparent");
  if (kind === "button") element.role = "button";
  if (kind === "meter") style.setProperty("--full", `${100 * size}%`);
  if (kind === "text") {
    style.color = colour;
    if (element.textContent !== text) element.textContent = text ?? "";
  }
  if (element instanceof HTMLCanvasElement) {
    if (element.width !== width || element.height !== height)
      Object.assign(element, { width, height });
    style.width = `${width * (traits.wide ? 1 : 0.75)}px`;
  }
}
