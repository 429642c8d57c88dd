// `#scene=NAME`: beside the playground, the open scene's explanation and source as real text.

import { _ } from "../words.js";
import { addStyles, fill, html, listing } from "./dom.js";

const LOOK_MS = 250; // between two looks at which scene is open
let started = false;

/** @typedef {{name: string, source: string, isMistake: boolean, isAnswer: boolean}} Source */

/** @param {Source} source An exercise's answer stays folded until it is asked for. */
function folded({ name, source, isMistake, isAnswer }) {
  const note = isMistake
    ? _("A wrong version. Do not copy it.")
    : isAnswer
      ? _("This answers an exercise.")
      : "";
  const title = html("summary", {}, html("code", {}, name), " ", html("small", {}, note));
  return html("details", isAnswer ? {} : { open: "" }, title, listing(source));
}

/** @param {any} lesson From `web.browser.course.lesson`. */
function written({ title, terms, lesson, tryThis, inPractice, sources, exercise }) {
  /** @type {(heading: string, ...parts: Node[]) => Node[]} */
  const section = (heading, ...parts) => [html("h2", {}, heading), ...parts];
  const link = html(
    "a",
    { href: `#exercise=${exercise}`, tabindex: 0 }, // Safari's Tab would pass over it.
    fill(_("Exercise: {name}"), { name: exercise }),
  );
  return [
    html("h1", {}, title),
    html("p", { class: "aside" }, terms),
    html("p", {}, lesson),
    ...section(_("Try this"), html("p", {}, tryThis)),
    ...section(_("In practice"), html("p", {}, inPractice)),
    ...(exercise ? section(_("Write it yourself"), html("p", {}, link)) : []),
    ...section(_("Code"), ...sources.map(folded)),
  ];
}

/**
 * The panel follows the playground from scene to scene, and is hidden on any other screen.
 * @param {import("../python.js").Python} python
 * @param {unknown} app
 */
export async function showLesson(python, app) {
  if (started) return;
  started = true;
  const course = python.pyimport("web.browser.course");
  const panel = html("aside", { class: "course lesson", "data-own-keys": "", tabindex: 0 });
  const keys = html(
    "p",
    { class: "aside" },
    _("Shift+Tab comes here, and Esc goes back to the scene."),
  );
  await addStyles();
  document.body.append(panel);
  const leave = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  document.querySelector("canvas")?.addEventListener("pointerdown", () => {
    if (panel.contains(document.activeElement)) leave();
  });
  addEventListener(
    "keydown",
    (event) => {
      const inside = panel.contains(document.activeElement);
      if (event.key === "Escape" && inside) leave();
      else if (event.code === "Tab" && event.shiftKey && !inside && !panel.hidden) panel.focus();
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
  /** @type {string | undefined} */
  let shown;
  const follow = () => {
    const name = course.open_scene_name(app);
    if (name === shown) return;
    shown = name;
    panel.hidden = !name;
    document.body.classList.toggle("with-lesson", Boolean(name));
    if (!name) {
      if (location.hash.startsWith("#scene="))
        history.replaceState(null, "", location.pathname + location.search);
      return;
    }
    panel.replaceChildren(...written(JSON.parse(course.lesson(name))), keys);
    panel.scrollTop = 0;
    history.replaceState(null, "", `#scene=${name}`);
  };
  follow();
  setInterval(follow, LOOK_MS);
}
