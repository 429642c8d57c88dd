// A student's drafts and passes, as files among the player's other saves.
//
// The game never writes these files, so this page need not take the saves from a tab that is
// playing. It opens the database for one request at a time, and so never holds that tab up.

import { DATABASE, FILES, result } from "../saves.js";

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

/** @type {(path: string, text: string) => Promise<unknown>} */
export function writeText(path, text) {
  const stored = { data: new TextEncoder().encode(text), modified: Date.now() };
  return request("readwrite", (files) => files.put(stored, path));
}
