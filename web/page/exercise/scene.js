// The exercise's scene: the figures and numbers of Python's `MapScene`, as a picture to drag in.

import { _ } from "../words.js";
import { html, svg } from "./dom.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {{role: string, points: Point[], radius?: number, arrow?: boolean, dashed?: boolean}} Figure
 */

/** @type {Record<string, Point>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const STRIDE = 5; // cells, with Shift

/** @type {(figure: Figure) => SVGElement} */
function drawn({ role, points, radius, arrow, dashed }) {
  const [cx, cy] = points[0];
  if (radius) return svg("circle", { class: `figure ${role}`, cx, cy, r: radius });
  if (points.length === 1) return svg("circle", { class: `dot ${role}`, cx, cy, r: 0.6 });
  let d = `M${points.join("L")}`;
  if (arrow) {
    const [x, y] = points[1];
    const back = Math.atan2(cy - y, cx - x);
    for (const side of [back - 0.5, back + 0.5]) {
      d += `M${x},${y}l${2 * Math.cos(side)},${2 * Math.sin(side)}`;
    }
  }
  return svg("path", { class: `figure ${role}${dashed ? " dashed" : ""}`, d });
}

export class SceneView {
  #layers = svg("g");
  #figures = svg("g");
  #field = svg("g", { transform: "scale(1 -1)" }, this.#layers, this.#figures); // y runs up
  #picture = svg("svg", { "aria-hidden": "true" }, this.#field);
  #frame = html("div", { class: "map", tabindex: 0, role: "application" }, this.#picture);
  #readouts = html("dl", { class: "readouts", "aria-live": "polite" });
  /** @type {Point} Where the shape should be. The worker may not have answered for it yet. */
  #at = [0, 0];
  /** @type {Point} */
  #home = [0, 0];
  #asking = false;
  #desk;

  /**
   * @param {import("./desk.js").Desk} desk
   * @param {[string, string][]} legend
   */
  constructor(desk, legend) {
    this.#desk = desk;
    const help = _("Drag the shape, or move it with the arrow keys. Home puts it back.");
    const keys = legend.map(([role, meaning]) => html("li", { class: role }, meaning));
    this.#frame.setAttribute("aria-label", help);
    this.element = html(
      "section",
      { class: "scene" },
      this.#frame,
      html("ul", { class: "legend" }, ...keys),
      this.#readouts,
      html("p", { class: "aside" }, help),
    );
    this.#frame.addEventListener("keydown", (event) => this.#steer(event));
    this.#frame.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      this.#frame.setPointerCapture(event.pointerId);
      this.#drag(event);
    });
    this.#frame.addEventListener("pointermove", (event) => {
      if (this.#frame.hasPointerCapture(event.pointerId)) this.#drag(event);
    });
  }

  /** Shows the worker's latest map, with the shape at the case that the verdict names. */
  async refresh() {
    const { columns, rows, home, layers } = await this.#desk.ask("map");
    this.#picture.setAttribute("viewBox", `-0.5 ${0.5 - rows} ${columns} ${rows}`);
    const paths = layers.map((/** @type {[string, number[][]]} */ [role, runs]) => {
      const d = runs.map(([x, y, length]) => `M${x - 0.5},${y - 0.5}h${length}v1h${-length}z`);
      return svg("path", { class: `cells ${role}`, d: d.join("") });
    });
    this.#layers.replaceChildren(...paths);
    this.#home = home;
    await this.#moveTo(home);
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const step = STEPS[event.key];
    if (event.altKey || event.metaKey || !(step || event.key === "Home")) return;
    event.preventDefault();
    const [[x, y], far] = [this.#at, event.shiftKey ? STRIDE : 1];
    this.#moveTo(step ? [x + step[0] * far, y + step[1] * far] : this.#home);
  }

  /** @param {PointerEvent} event */
  #drag({ clientX, clientY }) {
    const toField = this.#field.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toField);
    this.#moveTo([x, y]);
  }

  /**
   * Asks for one place at a time, so that a fast drag builds no queue.
   * @param {Point} wanted
   */
  async #moveTo(wanted) {
    this.#at = wanted;
    if (this.#asking) return;
    this.#asking = true;
    const seen = await this.#desk.ask("look", ...wanted).catch(() => null); // if it was stopped
    this.#asking = false;
    if (!seen) return;
    this.#figures.replaceChildren(...seen.figures.map(drawn));
    this.#readouts.replaceChildren(
      ...seen.readouts.flatMap((/** @type {string[]} */ [label, numbers, result, role]) => [
        html("dt", {}, label),
        html("dd", {}, numbers, " ", html("b", { class: role }, result)),
      ]),
    );
    if (this.#at === wanted) this.#at = seen.at;
    else await this.#moveTo(this.#at);
  }
}
