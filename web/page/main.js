// Loads Python, gives it the page, and starts the app.

import { fail, showProgress } from "./curtain.js";
import { byId } from "./dom.js";
import { deliverFiles, saveFile, share } from "./files.js";
import { rumble } from "./gamepads.js";
import { Graphics } from "./graphics.js";
import { Keyboard } from "./keyboard.js";
import { letter } from "./letters.js";
import { keepOffline } from "./offline.js";
import { deliverPointer } from "./pointer.js";
import { completePython, startPython } from "./python.js";
import { Session } from "./session.js";
import { Sound } from "./sound.js";
import { _, speak, spoken } from "./words.js";

/** @typedef {Record<string, (...values: unknown[]) => any>} Host `web.browser.host.Host`. */

const EXERCISE_PAGE = "./exercise/index.js";

/** @param {boolean} full */
function fillTheScreen(full) {
  if (full === Boolean(document.fullscreenElement)) return Promise.resolve();
  const asked = full ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
  return asked ?? Promise.reject();
}

/** @param {WebGL2RenderingContext} gl */
async function play(gl) {
  const keyboard = new Keyboard(byId("composer"));
  const sound = new Sound();
  const graphics = new Graphics(gl, () => app.graphics_restored());
  const python = await startPython(showProgress);
  const start = python.pyimport("web.browser.start");
  const fullScreenChanged = () => session.host.screen_filled(Boolean(document.fullscreenElement));
  /** `web/browser/page.py` describes this. */
  const page = {
    graphics,
    sound,
    languages: navigator.languages.join(),
    letter,
    rumble,
    share,
    saveFile,
    pickFile: () => byId("picker").click(),
    goTo: (/** @type {string} */ link) => location.assign(link),
    paste: () => keyboard.pasted ?? prompt(_("Paste it here:")) ?? "",
    alert: (/** @type {string} */ text) => alert(text),
    characters: () => JSON.stringify(keyboard.characters),
    takeText: (/** @type {boolean} */ wanted) => keyboard.takeText(wanted),
    // It is refused unless a key or a click has just asked, and an iPhone has none.
    fillTheScreen: (/** @type {boolean} */ full) =>
      void fillTheScreen(full).catch(fullScreenChanged),
  };
  const app = start.open_app(page);
  const session = new Session(app, python.FS, graphics, sound);
  const { host } = session;
  await session.start();
  if (document.body.dataset.state === "failed") return;
  performance.mark("first frame");
  console.timeStamp("first frame"); // For the benchmark, which reads CPU time from a trace.

  keyboard.deliverTo(host);
  deliverPointer(byId("picture"), host);
  deliverFiles(python.FS, host);
  document.addEventListener("fullscreenchange", fullScreenChanged);
  gl.canvas.addEventListener("webglcontextlost", () => host.on_deactivate());

  const complete = completePython(python);
  const run = (/** @type {string[]} */ words) => complete.then(() => start.run(words));
  Object.assign(globalThis, { bumpcade: { run, python, session } });
  const followLink = async () => {
    const link = location.hash.slice(1);
    if (!link) return;
    if (link.startsWith("exercise=")) return location.reload();
    // A reload then offers Continue, and does not start the link's game again.
    history.replaceState(null, "", location.pathname + location.search);
    await Promise.all([complete, session.wake()]);
    host.follow_link(link);
    if (link.startsWith("scene="))
      await (await import("./exercise/lesson.js")).showLesson(python, app);
  };
  addEventListener("hashchange", followLink);
  await followLink();
  document.body.dataset.state = "ready";

  await Promise.allSettled([sound.fetchEffects(), complete]);
  keepOffline(() => host.tell(_("A new version is ready. It starts when you next open Bumpcade.")));
}

/** @param {string} name */
async function showExercise(name) {
  const { show } = await import(EXERCISE_PAGE);
  for (const id of ["app", "curtain"]) byId(id).style.display = "none";
  await show(name, document.body);
  document.body.dataset.state = "ready";
  addEventListener("hashchange", () => location.hash.startsWith("#exercise=") || location.reload());
  keepOffline(() => {});
}

async function main() {
  speak(spoken());
  byId("licences").textContent = _("Licences");
  const exercise = new URLSearchParams(location.hash.slice(1)).get("exercise");
  const options = { alpha: false, antialias: false, depth: false };
  const gl = /** @type {HTMLCanvasElement} */ (byId("picture")).getContext("webgl2", options);
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    fail(_("Bumpcade needs WebAssembly, which this browser lacks or has switched off."));
  } else if (exercise) await showExercise(exercise);
  else if (gl) await play(/** @type {WebGL2RenderingContext} */ (gl));
  else fail(_("Bumpcade needs WebGL 2, which this browser lacks or has switched off."));
}

main().catch((error) => {
  console.error(error);
  byId("curtain").style.display = "";
  fail(_("Bumpcade could not be loaded. Check the connection, or try a newer browser."));
});
