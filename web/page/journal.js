// A copy of the last changes, for when the page ends before IndexedDB has stored them.
//
// WebKit aborts the transactions of a page that is left. A write to localStorage is done at once.

const KEY = "bumpcade journal";

/** @typedef {[path: string, data: Uint8Array | null][]} Changes A deleted file has null. */

/** @type {(version: number, changes: Changes) => void} `version` is the database's. */
export function keepJournal(version, changes) {
  const asText = (/** @type {Uint8Array} */ data) =>
    Array.from(data, (byte) => String.fromCharCode(byte)).join("");
  const files = changes.map(([path, data]) => [path, data && asText(data)]);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version, files }));
  } catch {
    // It is full or refused. The transaction may still end in time.
  }
}

/** @type {(version?: number) => Changes} Removes it. Another version's changes are out of date. */
export function takeJournal(version) {
  try {
    /** @type {{version: number, files: [string, string | null][]} | null} */
    const journal = JSON.parse(localStorage.getItem(KEY) ?? "null");
    localStorage.removeItem(KEY);
    if (!journal || journal.version !== version) return [];
    return journal.files.map(([path, text]) => [
      path,
      text === null ? null : Uint8Array.from(text, (letter) => letter.charCodeAt(0)),
    ]);
  } catch {
    return [];
  }
}
