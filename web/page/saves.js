// Keeps the player's folder, which Python has in memory, in IndexedDB.
//
// One tab at a time has the saves. A tab takes them by opening the database at the next version.
// IndexedDB then asks the tab that has them to finish and close, and refuses it any later write.
// So no tab ever writes over what it has not read.

import { keepJournal, takeJournal } from "./journal.js";
import { HOME } from "./python.js";

/** @typedef {{data: Uint8Array, modified: number}} Stored */
/**
 * @typedef {object} Listener
 * @property {() => void} wanted Another tab asks for the saves. What is written in here is kept.
 * @property {() => void} blocked The tab that has them does not answer.
 * @property {(problem: DOMException | null) => void} failed Told once, until a write works again.
 */

export const [DATABASE, FILES] = ["bumpcade", "files"];
/** The exercise page stores its own files, and tells the tabs that are playing of each. */
export const drafted = new BroadcastChannel("bumpcade drafts");
const NOT_KEPT = /^\/(exports|gifs|locks|logs)\//;
const GATHER_MS = 100;
const RETRY_MS = 3000;
const PATIENCE_MS = 3000;

/** @type {(status: {mtime: Date, size: number}) => string} */
const stamp = ({ mtime, size }) => `${+mtime} ${size}`;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {(version: number | undefined, blocked: () => void) => Promise<{database: IDBDatabase, upgraded: boolean}>} */
async function openAt(version, blocked) {
  const request = indexedDB.open(DATABASE, version);
  const waiting = setTimeout(blocked, PATIENCE_MS);
  let upgraded = false;
  request.onupgradeneeded = ({ oldVersion }) => {
    upgraded = true;
    if (!oldVersion) request.result.createObjectStore(FILES);
  };
  const database = await result(request).finally(() => clearTimeout(waiting));
  return { database, upgraded };
}

/**
 * Opens it again at the next version. Of two tabs that ask for the same one, only one has the
 * upgrade, and the other asks again.
 * @type {(database: IDBDatabase, blocked: () => void) => Promise<IDBDatabase>}
 */
async function seize(database, blocked) {
  database.close();
  const next = await openAt(database.version + 1, blocked);
  return next.upgraded ? next.database : seize(next.database, blocked);
}

export class Saves {
  /** Transactions that have not ended, and changes that are not yet in one. */
  unsaved = 0;
  /** @type {IDBDatabase | undefined} */
  #database;
  #version = 0;
  /** @type {Map<string, string>} A stamp of each file as it was last stored. */
  #stored = new Map();
  /** @type {Set<string>} Two writes in one millisecond leave the same stamp. */
  #written = new Set();
  /** @type {Set<string[]>} The paths in each transaction that has not ended. */
  #underWay = new Set();
  #timer = 0;
  #troubled = false;
  #disk;
  #listener;

  /**
   * @param {any} disk Emscripten's file system.
   * @param {Listener} listener
   */
  constructor(disk, listener) {
    this.#disk = disk;
    this.#listener = listener;
    const changed = (/** @type {string[]} */ ...paths) => {
      const ours = paths.filter((path) => String(path).startsWith(HOME));
      for (const path of ours) this.#written.add(path.slice(HOME.length));
      if (ours.length) this.#flushIn(GATHER_MS);
    };
    Object.assign(disk.trackingDelegate, {
      onWriteToFile: changed,
      onDeletePath: changed,
      onMovePath: changed,
    });
    drafted.onmessage = ({ data: { path, stored } }) => this.#adopt(path, stored);
  }

  /**
   * Takes the saves. If another tab has had them since this one did, it calls `stale`, and then
   * puts their files in place of those in memory. It throws if the browser refuses to store.
   * @param {() => void} stale
   */
  async take(stale) {
    if (this.#database) return;
    const { database, upgraded } = await this.#open();
    if (upgraded) {
      const files = database.transaction(FILES).objectStore(FILES);
      const found = Promise.all([result(files.getAllKeys()), result(files.getAll())]);
      const [paths, contents] = await found;
      stale();
      this.#replace(/** @type {string[]} */ (paths), contents);
    }
    for (const [path, data] of takeJournal(upgraded ? database.version - 1 : undefined)) {
      if (data) this.#put(path, data);
      else if (this.#stored.has(path)) this.#disk.unlink(HOME + path);
    }
    this.#database = database;
    this.#version = database.version;
    database.onclose = () => this.#lose();
    database.onversionchange = () => {
      this.#listener.wanted();
      this.release();
    };
    this.flush();
  }

  /** A hidden tab may be frozen, and could then not answer another that asks. */
  release() {
    this.flush();
    const paths = new Set([...this.#underWay].flat());
    if (this.#database && paths.size) {
      const read = (/** @type {string} */ path) =>
        this.#disk.analyzePath(HOME + path).exists ? this.#disk.readFile(HOME + path) : null;
      keepJournal(
        this.#version,
        [...paths].map((path) => [path, read(path)]),
      );
    }
    this.#database?.close(); // It waits for the last transaction.
    this.#database = undefined;
  }

  /** Stores every change in one transaction. */
  flush() {
    if (this.#timer) this.unsaved--;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#database) return;
    const now = new Map([...this.#walk("")].filter(([path]) => !NOT_KEPT.test(path)));
    const changed = [...new Set([...now.keys(), ...this.#stored.keys()])].filter(
      (path) => now.get(path) !== this.#stored.get(path) || this.#written.has(path),
    );
    this.#showLogs();
    this.#written.clear();
    if (!changed.length) return;
    const failed = (/** @type {DOMException | null} */ problem) => {
      for (const path of changed) this.#stored.set(path, "unknown");
      if (!this.#troubled) this.#listener.failed(problem);
      this.#troubled = true;
      this.#flushIn(RETRY_MS);
    };
    this.#stored = now;
    try {
      this.#write(this.#database, changed, failed);
    } catch (problem) {
      failed(/** @type {DOMException} */ (problem));
    }
  }

  /** @type {(database: IDBDatabase, paths: string[], failed: (problem: DOMException | null) => void) => void} */
  #write(database, paths, failed) {
    const transaction = database.transaction(FILES, "readwrite");
    const files = transaction.objectStore(FILES);
    for (const path of paths) {
      if (!this.#stored.has(path)) files.delete(path);
      else {
        const modified = +this.#disk.stat(HOME + path).mtime;
        files.put({ data: this.#disk.readFile(HOME + path), modified }, path);
      }
    }
    this.unsaved++;
    this.#underWay.add(paths);
    transaction.oncomplete = () => {
      this.unsaved--;
      this.#underWay.delete(paths);
      if (!this.#underWay.size) takeJournal();
      this.#troubled = false;
    };
    transaction.onabort = () => {
      this.unsaved--;
      this.#underWay.delete(paths);
      failed(transaction.error);
    };
    transaction.commit(); // The tab may be closing, with no later turn in which to do it.
  }

  /** The browser closed the database, as when its site data is cleared. What is here goes back. */
  #lose() {
    this.#database = undefined;
    this.#stored.clear();
    this.take(() => {}).catch((problem) => this.#listener.failed(problem));
  }

  /** @param {number} delay */
  #flushIn(delay) {
    if (this.#timer) return;
    this.unsaved++;
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  /** @returns {Promise<{database: IDBDatabase, upgraded: boolean}>} */
  async #open() {
    const { database, upgraded } = await openAt(undefined, this.#listener.blocked);
    if (upgraded && this.#version) {
      this.#stored.clear(); // The database is new, so all that this tab has is stored again.
      return { database, upgraded: false };
    }
    if (database.version === this.#version) return { database, upgraded };
    return {
      database: upgraded ? database : await seize(database, this.#listener.blocked),
      upgraded: true,
    };
  }

  /** @type {(paths: string[], contents: Stored[]) => void} */
  #replace(paths, contents) {
    const disk = this.#disk;
    for (const [path] of [...this.#walk("")]) disk.unlink(HOME + path);
    this.#stored.clear();
    this.#written.clear();
    for (const [index, path] of paths.entries()) this.#adopt(path, contents[index]);
  }

  /** @type {(path: string, stored: Stored) => void} Puts in memory a file that is stored already. */
  #adopt(path, { data, modified }) {
    this.#put(path, data);
    this.#disk.utime(HOME + path, modified, modified);
    this.#stored.set(path, stamp(this.#disk.stat(HOME + path)));
    this.#written.delete(path);
  }

  /** @type {(path: string, data: Uint8Array) => void} */
  #put(path, data) {
    this.#disk.mkdirTree(HOME + path.slice(0, path.lastIndexOf("/")));
    this.#disk.writeFile(HOME + path, data, { canOwn: true });
  }

  /** A player cannot open a log here, so the console gets it. */
  #showLogs() {
    for (const path of this.#written) {
      if (path.endsWith(".log") && this.#disk.analyzePath(HOME + path).exists) {
        console.error(this.#disk.readFile(HOME + path, { encoding: "utf8" }));
      }
    }
  }

  /** @type {(folder: string) => Generator<[string, string]>} Each file's path and stamp. */
  *#walk(folder) {
    for (const name of this.#disk.readdir(HOME + folder)) {
      if (name === "." || name === "..") continue;
      const path = `${folder}/${name}`;
      const status = this.#disk.stat(HOME + path);
      if (this.#disk.isDir(status.mode)) yield* this.#walk(path);
      else yield [path, stamp(status)];
    }
  }
}
