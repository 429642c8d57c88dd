// Keys, typed text and pasting, as the desktop's window would deliver them.

import { byId } from "./dom.js";

/** @typedef {import("./main.js").Host} Host */

// With Ctrl or Cmd these stay the browser's: reload, the address bar, tabs, zoom and its tools.
const BROWSERS_OWN = /^(Key[RLTNW]|Digit\d|Minus|Equal|Tab|Page(Up|Down))$/;

export class Keyboard {
  /** @type {Record<string, string>} What each key types, by its code. */
  characters = {};
  /** @type {string | undefined} The clipboard's text, which can be read only during a paste. */
  pasted;
  #composer;

  /** @param {HTMLInputElement} composer An unseen field, without which no input method opens. */
  constructor(composer) {
    this.#composer = composer;
    /** @type {any} */ (navigator).keyboard?.getLayoutMap?.().then(
      (/** @type {Map<string, string>} */ map) =>
        Object.assign(this.characters, Object.fromEntries(map)),
      () => {},
    );
  }

  /** @param {boolean} wanted */
  takeText(wanted) {
    // A finger gets a field that can be seen, from `sheet.js`.
    if (!wanted) this.#composer.blur();
    else if (byId("app").dataset.pad !== "on") this.#composer.focus({ preventScroll: true });
  }

  /** @param {Host} host */
  deliverTo(host) {
    addEventListener("keydown", (event) => this.#down(host, event));
    addEventListener("keyup", (event) => host.key(event.code, false, ""));
    addEventListener("paste", (event) => {
      if (this.#isForThePage(event)) return;
      event.preventDefault();
      this.pasted = event.clipboardData?.getData("text/plain");
      const code = Object.keys(this.characters).find((key) => this.characters[key] === "v");
      for (const down of [true, false]) host.key(code ?? "KeyV", down, "c");
      this.pasted = undefined;
    });
    const compose = (/** @type {Event} */ event) => {
      if (event instanceof InputEvent && event.isComposing) return;
      if (this.#composer.value) host.on_text(this.#composer.value);
      this.#composer.value = "";
    };
    this.#composer.addEventListener("input", compose);
    this.#composer.addEventListener("compositionend", compose);
  }

  /** @param {Event} event */
  #isForThePage({ target }) {
    const pagesOwn = "input, a, #curtain, [data-own-keys]";
    const inside = target instanceof Element && target.closest(pagesOwn);
    return Boolean(inside) && target !== this.#composer;
  }

  /** @type {(host: Host, event: KeyboardEvent) => void} */
  #down(host, event) {
    const { code, key, shiftKey, ctrlKey, altKey, metaKey } = event;
    const composing = event.isComposing || key === "Process" || event.keyCode === 229;
    if (composing || this.#isForThePage(event)) return;
    const command = (ctrlKey && !altKey) || metaKey; // AltGr comes as Ctrl with Alt.
    const isLetter = [...key].length === 1;
    if (isLetter && !(shiftKey || altKey || command) && !code.startsWith("Numpad")) {
      this.characters[code] = key.toLowerCase();
    }
    const pastes = command && (key === "v" || (code === "KeyV" && !/^[a-z]$/.test(key)));
    const forTheBrowser = command && (BROWSERS_OWN.test(code) || (shiftKey && /[IJC]$/.test(code)));
    if (pastes || forTheBrowser || code === "F5" || code === "F12") return;
    if (key !== "Dead" && !(code === "Tab" && shiftKey)) event.preventDefault();
    const held = [shiftKey && "s", ctrlKey && "c", altKey && "a", metaKey && "m"];
    if (!event.repeat) host.key(code, true, held.filter(Boolean).join(""));
    if (isLetter && !command) host.on_text(key);
  }
}
