// Starts Python with Bumpcade and its libraries in place, in the page or in a module worker.

import { download, downloadNow, ROOT, site, unpack } from "./site.js";

/** @typedef {import("pyodide").PyodideAPI} Python */

export const HOME = "/home/player";
const STDLIB = `/lib/python${site.runtime.python.split(".", 2).join(".")}`;
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...Array(18).fill(0));
const IMPORTER = "web.browser.importer";
const RETRY_MS = 3000;
const PATIENCE_MS = 90_000;
const late = new Set([site.files.more_game, site.files.more_libraries]); // and not yet installed

/**
 * @param {any} disk Emscripten's file system.
 * @param {ArrayBuffer} pack
 */
function install(disk, pack) {
  let made = "";
  for (const [path, data] of unpack(pack)) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== made) disk.mkdirTree(folder);
    made = folder;
    disk.writeFile(path, data, { canOwn: true });
  }
}

/**
 * Resolves once all that the app imports is there. See `completePython` for the rest.
 * @param {(share: number) => void} [progress] Of the download, from 0 to 1.
 * @returns {Promise<Python>}
 */
export async function startPython(progress = () => {}) {
  const needed = ["wasm", "boot", "libraries", "game"].map((name) => site.files[name]);
  const total = needed.reduce((sum, file) => sum + file.bytes, 0);
  let done = 0;
  const count = (/** @type {number} */ bytes) => {
    done += bytes;
    progress(done / total);
  };
  const folder = new URL(site.pyodide, ROOT);
  const [{ loadPyodide }, runtime, [wasm, boot, ...packs]] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
    Promise.all(needed.map((file) => download(file, count))),
  ]);
  const wasmUrl = URL.createObjectURL(new Blob([wasm], { type: "application/wasm" }));
  const loading = loadPyodide({
    // Pyodide adds its file's name to this, where it becomes a harmless fragment.
    indexURL: `${wasmUrl}#/`,
    createPyodideModule: runtime.default,
    packageBaseUrl: folder.href,
    lockFileContents: { info: site.runtime, packages: {} },
    // The standard library is in the packs, already compiled.
    stdLibURL: URL.createObjectURL(new Blob([EMPTY_ZIP])),
    fsInit: async (/** @type {any} */ disk) => install(disk, boot),
    env: {
      HOME,
      BUMPCADE_HOME: HOME,
      BUMPCADE_SITE: ROOT.href,
      PYTHONPATH: `/app:${STDLIB}`,
      PYTHONDONTWRITEBYTECODE: "1",
      LANG: "",
    },
  });
  // If its WebAssembly cannot be started, Pyodide only logs that, and never answers.
  const python = await new Promise((resolve, reject) => {
    loading.then(resolve, reject);
    setTimeout(() => reject(new Error("Python did not start")), PATIENCE_MS);
  });
  URL.revokeObjectURL(wasmUrl);
  const importer = python.pyimport(IMPORTER);
  importer.begin(() => {
    for (const file of late) installLate(python, file, downloadNow(file));
  });
  for (const pack of packs) importer.install(new Uint8Array(pack));
  return python;
}

/** @type {(python: Python, file: import("./site.js").SiteFile, compressed: Uint8Array) => void} */
function installLate(python, file, compressed) {
  if (late.delete(file)) python.pyimport(IMPORTER).install(compressed);
}

/**
 * Adds what the app does not import at first: the command line, the editor, our source text, and
 * the rest of the standard library and numpy. It keeps trying while the network is down.
 * @param {Python} python
 */
export async function completePython(python) {
  while (late.size) {
    const [file] = late;
    const pack = await download(file).catch(() => null);
    if (pack) installLate(python, file, new Uint8Array(pack));
    else await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}

/**
 * Reads Python's `bytes` in place.
 * @param {import("pyodide/ffi").PyBuffer} bytes
 * @param {(data: Uint8Array<ArrayBuffer>) => void} read It must not keep `data`.
 */
export function borrow(bytes, read) {
  const view = bytes.getBuffer("u8");
  try {
    read(/** @type {Uint8Array<ArrayBuffer>} */ (view.data));
  } finally {
    view.release();
  }
}
