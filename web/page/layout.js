// Fits the game to the screen, in one of three layouts.
//
//   whole  The 1280x720 picture, as large as fits. Laptops and tablets have this.
//   play   The field as large as fits, the top of the HUD beside or above it, and the controls.
//   sheet  On a phone, any other screen: its field if it has one, and the rest flowed to fit.

import { byId, make } from "./dom.js";
import { HEIGHT, WIDTH } from "./graphics.js";
import { Sheet } from "./sheet.js";
import { touchControls } from "./touch.js";
import { speak } from "./words.js";

/** @typedef {import("./sheet.js").Box} Box */
/**
 * @typedef {object} View What `web/browser/view.py` says of the screen on top.
 * @property {number} screen It changes when another screen comes to the top.
 * @property {string} language
 * @property {Box} [field]
 * @property {import("./touch.js").Controls} [controls] While a game is being steered.
 * @property {import("./sheet.js").Part} [sheet]
 * @property {import("./sheet.js").Entry} [entry]
 * @property {string[]} [tools]
 * @property {string} [notice]
 */

const PHONE = matchMedia("(max-width: 700px), (max-height: 500px)");
// Pixels of the page.
const THUMB_WIDTH = 172;
const THUMB_HEIGHT = 188;
const EXTRAS_HEIGHT = 48;
const LEAST_HUD = 72;
const LEAST_SHEET = 320;
// Pixels of the picture: the HUD's margins, which a phone has no room for.
const HUD_INSET = 16;
const HUD_MS = 100;
const SHEET_MS = 40;

/** @type {(element: HTMLElement, left: number, top: number, width: number, height: number) => void} */
function place(element, left, top, width, height) {
  const px = (/** @type {number} */ length) => `${length}px`;
  Object.assign(element.style, {
    left: px(left),
    top: px(top),
    width: px(width),
    height: px(height),
  });
}

export class Layout {
  /** @type {View} */
  #view = { screen: 0, language: "" };
  #touched = matchMedia("(pointer: coarse)").matches;
  /** @type {Map<HTMLCanvasElement, [number, number]>} Where in the picture each HUD starts. */
  #huds = new Map();
  #paintAt = 0;
  #unpainted = false;
  #app = byId("app");
  /** @type {HTMLCanvasElement} */
  #picture = byId("picture");
  #host;
  #sheet;

  /** @param {import("./main.js").Host} host */
  constructor(host) {
    this.#host = host;
    this.#sheet = new Sheet(byId("sheet"), host);
    addEventListener("pointerdown", (event) => this.touched(event.pointerType !== "mouse"), true);
    addEventListener("keydown", (event) => {
      if (!(event.target instanceof HTMLInputElement)) this.touched(false);
    });
    const resized = new ResizeObserver(() => this.fit());
    resized.observe(this.#app);
    resized.observe(byId("tools"));
    this.#watchPixelRatio();
  }

  /** @param {boolean} touched Whether the player's last press was a touch. */
  touched(touched) {
    if (touched === this.#touched) return;
    this.#touched = touched;
    this.fit();
  }

  /** @param {View} view */
  show(view) {
    const before = this.#view;
    const differs = (/** @type {(keyof View)[]} */ ...keys) =>
      keys.some((key) => JSON.stringify(view[key]) !== JSON.stringify(before[key]));
    this.#view = view;
    if (differs("language")) speak(view.language);
    if (differs("controls")) {
      this.#host.let_go();
      byId("pad").replaceChildren(
        ...(view.controls ? touchControls(this.#host, view.controls) : []),
      );
    }
    if (differs("tools")) {
      const tool = (/** @type {string} */ label) =>
        Object.assign(make("button", "", label), { onclick: () => this.#host.use_tool(label) });
      byId("tools").replaceChildren(...(view.tools ?? []).map(tool));
    }
    byId("notice").textContent = view.notice ?? "";
    if (differs("field", "controls", "entry") || !view.sheet !== !before.sheet) this.#arrange();
    if (!view.entry) this.#sheet.show(view.sheet, differs("screen", "entry"));
    else if (differs("screen", "entry")) this.#sheet.ask(view.entry);
    this.#paintAt = 0;
  }

  /** After a change of size or of input. */
  fit() {
    this.#host.set_layout(PHONE.matches, this.#touched);
    this.#arrange();
  }

  /** @param {boolean} drawn Whether this frame has drawn the picture, which lasts no longer. */
  paint(drawn) {
    const layout = this.#app.dataset.layout;
    this.#unpainted ||= drawn;
    if (layout === "whole" || !this.#unpainted || performance.now() < this.#paintAt) return;
    if (!drawn) {
      this.#host.redraw();
      return;
    }
    this.#unpainted = false;
    this.#paintAt = performance.now() + (layout === "play" ? HUD_MS : SHEET_MS);
    if (layout === "sheet") this.#sheet.paint(this.#picture);
    for (const [hud, [left, top]] of this.#huds) {
      hud.getContext("2d")?.drawImage(this.#picture, -left, -top);
    }
  }

  /** A window that moves to another screen changes its ratio, and perhaps not its size. */
  #watchPixelRatio() {
    const changed = () => {
      this.#watchPixelRatio();
      this.fit();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", changed, { once: true });
  }

  #arrange() {
    const { field, controls, sheet, entry } = this.#view;
    const layout = controls ? "play" : sheet || entry ? "sheet" : "whole";
    Object.assign(this.#app.dataset, { layout, pad: this.#touched ? "on" : "off" });
    const { clientWidth: width, clientHeight: height } = this.#app;
    this.#huds.clear();
    byId("field").hidden = layout !== "whole" && !field;
    if (layout === "whole") this.#arrangeWhole(width, height);
    else if (layout === "play" && field) this.#arrangePlay(width, height, field);
    else this.#arrangeSheet(width, height, field);
    this.#paintAt = 0;
    this.#host.redraw();
  }

  /** @type {(width: number, height: number) => void} One canvas pixel is one of the screen's. */
  #arrangeWhole(width, height) {
    const ratio = devicePixelRatio;
    const scale = Math.min(width / WIDTH, height / HEIGHT) * ratio;
    const [across, up] = [Math.round(WIDTH * scale), Math.round(HEIGHT * scale)];
    const [left, top] = [(width * ratio - across) >> 1, (height * ratio - up) >> 1];
    this.#resize(across, up);
    place(byId("field"), left / ratio, top / ratio, across / ratio, up / ratio);
    place(this.#picture, 0, 0, across / ratio, up / ratio);
  }

  /** @type {(width: number, height: number, field: Box) => void} */
  #arrangePlay(width, height, field) {
    const [across, up] = [field[2] - field[0], field[3] - field[1]];
    const pad = Number(this.#touched);
    const beneath = pad * (THUMB_HEIGHT + EXTRAS_HEIGHT);
    const upright = Math.min(width / across, (height - beneath - LEAST_HUD) / up);
    const sideways = Math.min((width - 2 * THUMB_WIDTH) / across, height / up);
    const scale = Math.max(upright, sideways);
    const margin = (width - across * scale) / 2;
    const hudWidth = upright > sideways ? width / 2 : margin;
    const thumbWidth = Math.min(hudWidth, 1.6 * THUMB_WIDTH);
    let [top, hudHeight, thumbHeight] = [(height - up * scale) / 2, 0, pad * THUMB_HEIGHT];
    if (upright > sideways) {
      hudHeight = Math.min(height - beneath - up * scale, 0.9 * hudWidth + (1 - pad) * height);
      top = hudHeight;
      thumbHeight = height - top - up * scale - EXTRAS_HEIGHT;
    } else hudHeight = height - thumbHeight;
    this.#showField(field, margin, top, scale);
    this.#showHud(byId("left"), 0, field[0], 0, hudWidth, hudHeight);
    const besideExtras = upright > sideways ? 0 : pad * (EXTRAS_HEIGHT - 24);
    this.#showHud(
      byId("right"),
      field[2],
      WIDTH,
      width - hudWidth,
      hudWidth,
      hudHeight - besideExtras,
    );
    const lengths = {
      "thumb-width": thumbWidth,
      "thumb-height": thumbHeight,
      "extras-bottom": thumbHeight - (upright > sideways ? 4 : 24),
    };
    this.#setLengths(lengths);
  }

  /** @type {(width: number, height: number, field: Box | undefined) => void} */
  #arrangeSheet(width, height, field) {
    const lengths = { "sheet-left": 0, "sheet-top": 0, tools: byId("tools").offsetHeight };
    this.#resize(WIDTH, HEIGHT);
    if (field) {
      const [across, up] = [field[2] - field[0], field[3] - field[1]];
      const sideways = width > height;
      const room = sideways ? [width - LEAST_SHEET, height] : [width, height / 2];
      const scale = Math.min(room[0] / across, room[1] / up);
      const left = sideways ? 0 : (width - across * scale) / 2;
      this.#showField(field, left, sideways ? (height - up * scale) / 2 : 0, scale);
      if (sideways) lengths["sheet-left"] = across * scale;
      else lengths["sheet-top"] = up * scale;
    }
    this.#setLengths(lengths);
  }

  /** @type {(field: Box, left: number, top: number, scale: number) => void} */
  #showField([fromLeft, fromBottom, fromRight, fromTop], left, top, scale) {
    this.#resize(WIDTH, HEIGHT);
    place(byId("field"), left, top, (fromRight - fromLeft) * scale, (fromTop - fromBottom) * scale);
    place(
      this.#picture,
      -fromLeft * scale,
      (fromTop - HEIGHT) * scale,
      WIDTH * scale,
      HEIGHT * scale,
    );
  }

  /**
   * As much of one side of the picture, from its top, as fits.
   * @type {(hud: HTMLCanvasElement, from: number, to: number, left: number, width: number, height: number) => void}
   */
  #showHud(hud, from, to, left, width, height) {
    const across = to - from - 2 * HUD_INSET;
    const scale = Math.min(1, width / across);
    const top = Math.max(0, HEIGHT - (this.#view.field?.[3] ?? HEIGHT) - HUD_INSET / 2);
    hud.width = Math.max(1, across);
    hud.height = Math.max(1, Math.min(HEIGHT - top, height / scale));
    place(hud, left + (width - across * scale) / 2, 0, across * scale, hud.height * scale);
    this.#huds.set(hud, [from + HUD_INSET, top]);
  }

  /** @type {(width: number, height: number) => void} Setting a canvas's size clears it. */
  #resize(width, height) {
    if (this.#picture.width !== width) this.#picture.width = width;
    if (this.#picture.height !== height) this.#picture.height = height;
    // Where a pixel is made smaller, taking the nearest would lose strokes.
    this.#app.style.setProperty("--scaling", devicePixelRatio < 2 ? "auto" : "pixelated");
  }

  /** @param {Record<string, number>} lengths */
  #setLengths(lengths) {
    for (const [name, length] of Object.entries(lengths)) {
      this.#app.style.setProperty(`--${name}`, `${length}px`);
    }
  }
}
