// The page's own words. The build finds each literal that is given to `_` in the catalogues.

import { site } from "./site.js";

const KEY = "bumpcade-language";
let language = navigator.language.startsWith("zh") ? "zh_CN" : "en";
try {
  language = localStorage.getItem(KEY) ?? language;
} catch {
  // A worker has no storage, and a browser may refuse it.
}

/** @param {string} text */
export function _(text) {
  return site.words[language]?.[text] ?? text;
}

export function spoken() {
  return language;
}

/**
 * Follows the game's setting, and remembers it for the next loading screen.
 * @param {string} chosen
 */
export function speak(chosen) {
  language = chosen;
  document.documentElement.lang = chosen.replace("_", "-");
  try {
    localStorage.setItem(KEY, chosen);
  } catch {
    // The next loading screen follows the browser's language.
  }
}
