// Loads Python, gives it the page, and runs its frames.

import { Graphics } from "./graphics.js";
import { Keyboard } from "./keyboard.js";
import { letter } from "./letters.js";
import { deliverPointer } from "./pointer.js";
import { completePython, startPython } from "./python.js";
import { Sound } from "./sound.js";

/** @typedef {any} Host `web.browser.host.Host`. */

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const gl = /** @type {WebGL2RenderingContext} */ (
  canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false })
);
const keyboard = new Keyboard(
  /** @type {HTMLInputElement} */ (document.querySelector("#composer")),
);
const sound = new Sound();
const python = await startPython();
const start = python.pyimport("web.browser.start");
/** @type {Host} */
const host = start.open_app({
  graphics: new Graphics(gl, () => host.graphics_restored()),
  sound,
  languages: navigator.languages.join(),
  letter,
  characters: () => JSON.stringify(keyboard.characters),
  takeText: (/** @type {boolean} */ wanted) => keyboard.takeText(wanted),
  fillTheScreen() {},
});
host.wake();
host.frame(0);
document.body.dataset.state = "ready";
keyboard.deliverTo(host);
deliverPointer(canvas, host);
let last = performance.now();
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  host.frame(Math.max(0, now - last) / 1000);
  last = now;
});
const complete = completePython(python);
sound.fetchEffects();
Object.assign(globalThis, {
  bumpcade: {
    python,
    run: (/** @type {string[]} */ words) => complete.then(() => start.run(words)),
  },
});
