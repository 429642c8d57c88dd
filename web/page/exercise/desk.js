// The page's end of the worker. A worker that is stopped is replaced by a new one.

/**
 * @typedef {object} Statement
 * @property {string} task
 * @property {string} details
 * @property {[string, string][]} forms Each parameter, and how it is written.
 * @property {string} starter
 * @property {string} scene
 * @property {string[]} exercises
 * @property {[string, string][]} legend Roles and their meanings.
 * @property {number} silentSeconds
 * @property {number} totalSeconds
 *
 * @typedef {object} Verdict
 * @property {"right" | "wrong" | "error"} result
 * @property {number} cases
 * @property {number} failed
 * @property {string} error
 * @property {number | null} line
 * @property {[number | null, string][]} printed
 * @property {string | null} call The smallest failing case.
 * @property {string | null} expected
 * @property {string | null} answer
 * @property {string[]} hints
 */

export class Stopped extends Error {
  /** @param {"asked" | "silent" | "slow"} why */
  constructor(why) {
    super(why);
    this.why = why;
  }
}

export class Desk {
  /** @type {Promise<Statement>} Resolves when the present worker has an exercise open. */
  #ready = new Promise(() => {});
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {resolve: (reply: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #nextId = 0;
  #name = "";
  #language;
  #onProgress;

  /**
   * @param {string} language
   * @param {(share: number) => void} onProgress Of the first download.
   */
  constructor(language, onProgress) {
    this.#language = language;
    this.#onProgress = onProgress;
    this.#start();
  }

  /** @param {string} name */
  open(name) {
    this.#name = name;
    this.#ready = this.#send("open", [name, this.#language]);
    return this.#ready;
  }

  #start() {
    this.#worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => this.#rejectAll(new Error(event.message || "worker.js"));
    this.#worker.onmessage = ({ data: { id, reply, failure, progress } }) => {
      const asker = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (!asker) this.#onProgress(progress);
      else if (failure) asker.reject(new Error(failure));
      else asker.resolve(JSON.parse(reply));
    };
  }

  /** @type {(request: string, given: unknown[]) => Promise<any>} */
  #send(request, given) {
    const id = this.#nextId++;
    this.#worker?.postMessage({ id, request, given });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** @param {Error} error */
  #rejectAll(error) {
    for (const { reject } of this.#waiting.values()) reject(error);
    this.#waiting.clear();
  }

  /** @type {(request: "map" | "look" | "solution", ...given: unknown[]) => Promise<any>} */
  async ask(request, ...given) {
    await this.#ready;
    return this.#send(request, given);
  }

  /**
   * The judge stops an ordinary endless loop itself. These limits are for what it cannot stop.
   * @param {string} source
   * @returns {Promise<Verdict>} It rejects with `Stopped`, or with whatever ended Python.
   */
  async judge(source) {
    /** @type {number[]} */
    const timers = [];
    /** @type {(why: Stopped["why"], seconds: number) => number} */
    const limit = (why, seconds) => setTimeout(() => this.stop(why), seconds * 1000);
    try {
      const { silentSeconds, totalSeconds } = await this.#ready;
      timers.push(limit("silent", silentSeconds), limit("slow", totalSeconds));
      this.#onProgress = () => {
        clearTimeout(timers[0]);
        timers[0] = limit("silent", silentSeconds);
      };
      return await this.#send("judge", [source]);
    } catch (error) {
      if (!(error instanceof Stopped)) this.stop("asked");
      throw error;
    } finally {
      this.#onProgress = () => {};
      timers.forEach(clearTimeout);
    }
  }

  /** @param {Stopped["why"]} why */
  stop(why) {
    this.#worker?.terminate();
    this.#rejectAll(new Stopped(why));
    this.#start();
    this.open(this.#name).catch(() => {}); // The next request reports it.
  }
}
