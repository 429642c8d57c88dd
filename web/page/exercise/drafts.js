// A student's drafts and passes, as files among the player's other saves.
//
// The game never replaces these files, so this page need not take the saves from a tab that shows a
// scene. It opens the database for one request at a time, and so never holds that tab up.

import { DATABASE, drafted, FILES, result } from "../saves.js";

/** @type {(name: string) => string} */
export const draftOf = (name) => `/exercises/${name}.py`;
/** @type {(name: string) => string} The last solution that passed. */
export const passOf = (name) => `/exercises/passed/${name}.py`;

/** @type {<T>(mode: IDBTransactionMode, ask: (files: IDBObjectStore) => IDBRequest<T>) => Promise<T>} */
async function request(mode, ask) {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  const database = await result(opening);
  try {
    const transaction = database.transaction(FILES, mode);
    const asked = ask(transaction.objectStore(FILES));
    transaction.commit();
    await new Promise((done, fail) => {
      transaction.oncomplete = done;
      transaction.onabort = () => fail(transaction.error);
    });
    return asked.result;
  } finally {
    database.close();
  }
}

/** @type {(path: string) => Promise<string | undefined>} */
export async function readText(path) {
  // A browser that refuses this refuses writing too, and that is reported.
  const stored = await request("readonly", (files) => files.get(path)).catch(() => undefined);
  return stored && new TextDecoder().decode(stored.data);
}

/**
 * An import puts a second draft of an exercise beside the first, as `circles-2.py`.
 * @type {(name: string) => Promise<string[]>}
 */
export async function importedDrafts(name) {
  const paths = await request("readonly", (files) => files.getAllKeys()).catch(() => []);
  return paths.map(String).filter((path) => path.match(`^/exercises/${name}(-\\d+)+\\.py$`));
}

/** @type {(path: string, text: string) => Promise<void>} */
export async function writeText(path, text) {
  const stored = { data: new TextEncoder().encode(text), modified: Date.now() };
  await request("readwrite", (files) => files.put(stored, path));
  drafted.postMessage({ path, stored }); // Else that tab would export an older draft.
}
