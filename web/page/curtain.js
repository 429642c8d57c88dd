// What covers the game: the poster while it loads, and any message that stops play.

import { byId } from "./dom.js";
import { _ } from "./words.js";

/** @param {number} share Of the download. */
export function showProgress(share) {
  /** @type {HTMLProgressElement} */ (byId("progress")).value = share;
  if (document.body.dataset.state !== "loading") return;
  const words = share < 1 ? _("Loading…") : _("Starting…");
  if (byId("message").textContent !== words) byId("message").textContent = words;
}

/** @type {(message: string, label: string, act: () => void) => void} */
export function dropCurtain(message, label, act) {
  document.body.dataset.curtain = "";
  byId("message").textContent = message;
  Object.assign(byId("again"), { textContent: label, hidden: !label, onclick: act });
  byId("again").focus();
}

export function raiseCurtain() {
  delete document.body.dataset.curtain;
  byId("message").textContent = "";
}

/** @param {string} message */
export function fail(message) {
  document.body.dataset.state = "failed";
  dropCurtain(message, _("Try again"), () => location.reload());
}
