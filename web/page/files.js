// Files and text, in and out: drops, the picker, downloads and sharing.

import { byId } from "./dom.js";
import { borrow } from "./python.js";
import { _ } from "./words.js";

const INBOX = "/tmp/opened";
const MOST_BYTES = 256e6;
const MOST_FILES = 2000;
let opened = 0;

/** @type {(entry: FileSystemEntry) => AsyncGenerator<[string, File]>} */
async function* filesIn(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    yield [entry.fullPath, await new Promise((resolve, reject) => file.file(resolve, reject))];
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return;
    for (const inner of some) yield* filesIn(inner);
  }
}

/**
 * Copies what is dropped or picked to where Python can read it, and has the app open it.
 * @type {(disk: any, host: import("./main.js").Host) => void}
 */
export function deliverFiles(disk, host) {
  /** @param {(AsyncIterable<[string, File]> | [string, File][])[]} things */
  async function open(things) {
    const folder = `${INBOX}/${++opened}`;
    const tops = new Set();
    let [bytes, count] = [0, 0];
    try {
      for (const thing of things) {
        for await (const [path, file] of thing) {
          bytes += file.size;
          if (bytes > MOST_BYTES || ++count > MOST_FILES) {
            host.tell(_("That is too large to open."));
            return;
          }
          disk.mkdirTree(folder + path.slice(0, path.lastIndexOf("/")));
          disk.writeFile(folder + path, new Uint8Array(await file.arrayBuffer()));
          tops.add(`${folder}/${path.split("/")[1]}`);
        }
      }
    } catch {
      tops.clear();
    }
    if (tops.size) host.open_paths(...tops);
    else host.tell(_("That file could not be read."));
  }

  /** @type {HTMLInputElement} */
  const picker = byId("picker");
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    if (files.length) open(files.map((file) => [[`/${file.name}`, file]]));
    picker.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    const things = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      /** @type {[string, File][]} */
      const alone = file ? [[`/${file.name}`, file]] : [];
      return entry?.isDirectory ? filesIn(entry) : alone;
    });
    if (things.length) open(things);
  });
}

/** @type {(name: string, bytes: import("pyodide/ffi").PyBuffer) => void} */
export function saveFile(name, bytes) {
  borrow(bytes, (data) => {
    const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/**
 * To the clipboard, and on a phone to its own Share sheet too. A browser allows either only just
 * after a key or a touch, so after a gamepad's press the text may be shown to copy by hand.
 * @param {string} text
 */
export async function share(text) {
  const sheet = matchMedia("(pointer: coarse)").matches && navigator.share;
  const copied = navigator.clipboard?.writeText(text) ?? Promise.reject();
  if (sheet) navigator.share({ text }).catch(() => {});
  await copied.catch(() => sheet || prompt(_("Copy this:"), text));
}
