// Installs `sw.js`, and notices a new version.

import { ROOT } from "./site.js";

/** @param {() => void} updated A newer version will start the next time the page is opened. */
export async function keepOffline(updated) {
  const workers = navigator.serviceWorker;
  if (!workers) return; // It needs https, and private windows may lack it.
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (controlled) updated();
    controlled = true;
  });
  // Installed, the saves are worth protecting from the browser's clearing. In a tab it may ask.
  if (matchMedia("(display-mode: standalone), (display-mode: fullscreen)").matches) {
    navigator.storage?.persist?.();
  }
  try {
    await (await workers.register(new URL("sw.js", ROOT))).update();
  } catch {
    // It is offline now, or the browser refuses. The game plays on either way.
  }
}
