// Fits the game to the screen, in one of three layouts.
//
//   whole  The 1280x720 picture, as large as fits. Laptops and tablets have this.
//   play   The field as large as fits, the top of the HUD beside or above it, and the controls.
//   sheet  On a phone, any other screen: its field if it has one, and the rest flowed to fit.

import { byId, make } from "./dom.js";
import { HEIGHT, WIDTH } from "./graphics.js";
import { Sheet } from "./sheet.js";
import { touchControls } from "./touch.js";
import { _, speak } from "./words.js";

/** @typedef {import("./sheet.js").Box} Box */
/**
 * @typedef {object} View What `web/browser/view.py` says of the screen on top.
 * @property {number} screen It changes when another screen comes to the top.
 * @property {string} language
 * @property {Box} [field]
 * @property {boolean} [hud] Whether a game's panels lie beside the field of a `sheet`.
 * @property {import("./touch.js").Controls} [controls] While a game is being steered.
 * @property {import("./sheet.js").Part} [sheet]
 * @property {import("./sheet.js").Entry} [entry]
 * @property {string[]} [tools]
 * @property {[title: string, line: string] | null} [caption]
 * @property {string} [notice]
 */

const PHONE = matchMedia("(max-width: 700px), (max-height: 500px)");
// Pixels of the page.
const THUMB_WIDTH = 172;
const THUMB_HEIGHT = 188;
const LEAST_HUD = 72;
const LEAST_SHEET = 340;
const SHEET_HUD = 110;
// Pixels of the picture: the border between the field and the HUD, which a phone leaves out.
const BORDER = 20;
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
    new ResizeObserver(() => this.fit()).observe(this.#app);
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
      const works = (/** @type {string} */ label) =>
        document.fullscreenEnabled || label !== _("Full screen");
      byId("tools").replaceChildren(...(view.tools ?? []).filter(works).map(tool));
    }
    if (differs("caption")) {
      const [title, line] = view.caption ?? [];
      byId("caption").replaceChildren(...(line ? [make("span", "", title ?? ""), line] : []));
    }
    byId("notice").textContent = view.notice ?? "";
    if (differs("field", "hud", "controls", "entry") || !view.sheet !== !before.sheet) {
      this.#arrange();
    }
    if (!view.entry) this.#sheet.show(view.sheet, differs("screen", "entry"));
    else if (differs("screen", "entry")) this.#sheet.ask(view.entry);
    this.#paintAt = 0;
  }

  /** After a change of size or of input. */
  fit() {
    this.#host.set_layout(PHONE.matches, this.#touched);
    this.#arrange();
  }

  /** The field, if the next frame need draw no more, since the HUD is not due to be copied. */
  fieldAlone() {
    const between = this.#app.dataset.layout === "play" && performance.now() < this.#paintAt;
    return between ? this.#view.field : undefined;
  }

  /**
   * @param {boolean} drawn Whether this frame has drawn the picture, which lasts no longer.
   * @param {boolean} whole Whether it drew more than the field.
   */
  paint(drawn, whole) {
    const layout = this.#app.dataset.layout;
    this.#unpainted ||= drawn;
    if (layout === "whole" || !this.#unpainted || performance.now() < this.#paintAt) return;
    if (!(drawn && whole)) {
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
    byId("left").hidden = byId("right").hidden = true;
    this.#host.set_hud_height(HEIGHT);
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
    const beneath = pad * THUMB_HEIGHT;
    const upright = Math.min(width / across, (height - beneath - LEAST_HUD) / up);
    const sideways = Math.min((width - 2 * THUMB_WIDTH) / across, height / up);
    const scale = Math.max(upright, sideways);
    const margin = (width - across * scale) / 2;
    const hudWidth = upright > sideways ? width / 2 : margin;
    let [top, hudHeight, thumbHeight] = [(height - up * scale) / 2, height - beneath, beneath];
    if (upright > sideways) {
      top = hudHeight = Math.min(hudHeight - up * scale, hudWidth + (1 - pad) * height);
      thumbHeight = height - top - up * scale;
    }
    this.#showField(field, margin, top, scale);
    this.#showHuds(field, 0, width, hudWidth, hudHeight);
    const thumbWidth = Math.min(hudWidth, 1.6 * THUMB_WIDTH);
    this.#setLengths({
      "thumb-width": thumbWidth,
      "thumb-height": thumbHeight,
      "hud-width": hudWidth,
    });
  }

  /** @type {(width: number, height: number, field: Box | undefined) => void} */
  #arrangeSheet(width, height, field) {
    let [left, top] = [0, 0];
    this.#resize(WIDTH, HEIGHT);
    if (field) {
      const [across, up] = [field[2] - field[0], field[3] - field[1]];
      const sideways = width > height;
      const room = sideways ? [width - LEAST_SHEET, height] : [width, height / 2];
      const scale = Math.min(room[0] / across, room[1] / up);
      const hud = this.#view.hud ? SHEET_HUD : 0;
      if (sideways) this.#showField(field, 0, (height - up * scale) / 2, scale);
      else this.#showField(field, (width - across * scale) / 2, hud, scale);
      [left, top] = sideways ? [across * scale, hud] : [0, hud + up * scale];
      if (hud) this.#showHuds(field, left, width, (width - left) / 2, hud);
    }
    this.#setLengths({ "sheet-left": left, "sheet-top": top });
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
   * As much of each side of the picture, from its top, as fits a box of this width and height.
   * @type {(field: Box, left: number, right: number, width: number, height: number) => void}
   */
  #showHuds(field, left, right, width, height) {
    const across = field[0] - BORDER;
    const scale = Math.min(1, width / across);
    const top = Math.max(0, field[1] - BORDER / 2); // The HUD is centred, as a plain field is.
    const down = Math.floor(Math.max(1, Math.min(HEIGHT - top, height / scale)));
    const spare = (width - across * scale) / 2;
    const sides = { left: [left, 0], right: [right - width, WIDTH - across] };
    for (const [id, [x, from]] of Object.entries(sides)) {
      /** @type {HTMLCanvasElement} */
      const hud = byId(id);
      Object.assign(hud, { width: across, height: down, hidden: false });
      place(hud, x + spare, 0, across * scale, down * scale);
      this.#huds.set(hud, [from, top]);
    }
    this.#host.set_hud_height(down);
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
