// What the build has put on the site, and how it is fetched. It works in a worker too.

import { fetchInWorker, fetchWhole } from "./fetcher.js";

/**
 * @typedef {{url: string, bytes: number}} SiteFile A file whose name holds its contents' hash.
 * @typedef {object} Site
 * @property {string} version
 * @property {string} pyodide The folder of Pyodide's scripts.
 * @property {{python: string}} runtime What Pyodide says of its own build.
 * @property {Record<string, SiteFile>} files See `devtools/web/packs.py`.
 * @property {Record<string, SiteFile>} tunes
 * @property {Record<string, number>} seconds The length of every tune and effect.
 * @property {Record<string, Record<string, string>>} words The page's own, by language.
 */

export const ROOT = new URL("..", import.meta.url);

/** @type {Site} */
export const site = await (await fetch(new URL("site.json", import.meta.url))).json();

/**
 * Large files are compressed by the build, so the host need not, and progress can be counted.
 * @type {(file: SiteFile, arrived?: (bytes: number) => void) => Promise<ArrayBuffer>}
 */
export function download({ url, bytes }, arrived = () => {}) {
  // Later visits read the service worker's cache, where WebKit's workers have failed.
  const firstVisit = globalThis.document && !navigator.serviceWorker?.controller;
  const get = firstVisit ? fetchInWorker : fetchWhole;
  return get(new URL(url, ROOT).href, bytes, arrived);
}

/**
 * Blocks until the file is here, which only an `import` in Python has reason to do.
 * @param {SiteFile} file
 */
export function downloadNow(file) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(file.url, ROOT), false);
  request.overrideMimeType("text/plain; charset=x-user-defined"); // A byte for each letter.
  request.send();
  const text = request.responseText;
  if (text.length !== file.bytes) throw new Error(`${file.url} was cut short`);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

/**
 * A pack is the length of its index, the index as JSON, and then each file's bytes.
 * @param {ArrayBuffer} pack
 * @returns {Generator<[string, Uint8Array<ArrayBuffer>]>}
 */
export function* unpack(pack) {
  let at = 4 + new DataView(pack).getUint32(0, true);
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(pack.slice(4, at)));
  for (const [path, size] of Object.entries(sizes)) {
    yield [path, new Uint8Array(pack, at, size)];
    at += size;
  }
}
