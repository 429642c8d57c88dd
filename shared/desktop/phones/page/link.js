/** The connection to the computer, which mends itself. `messages.py` defines what is said. */

/** @import { Button } from "./thumbs.js" */
/** @typedef {{ type: "seated", seat: number, name: string, colour: string, steering: boolean }} Seated */
/** @typedef {Seated | { type: "rumble", ms: number }} Heard */

const BEAT_MS = 100;
const RETRY_MS = 400;
const DEAD_AFTER_MS = 4000;
const ASK_AFTER = 3; // failed attempts

/**
 * The computer's closing codes after which connecting again is up to the player.
 * @type {Record<number, string | undefined>}
 */
const PARTINGS = {
  1001: "ended",
  1008: "nonsense",
  1009: "nonsense",
  4001: "removed",
  4002: "left",
  4003: "full",
  4004: "moved",
  4005: "oldSecret",
};

/**
 * Reads a stored value, and replaces it if given another. A browser may refuse all storage.
 * @param {"localStorage" | "sessionStorage"} shelf
 * @param {string} key
 * @param {string} [value]
 */
function stored(shelf, key, value) {
  try {
    const before = window[shelf].getItem(key);
    if (value !== undefined) window[shelf].setItem(key, value);
    return before;
  } catch {
    return null;
  }
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Button[]} */
  #held = [];
  /** @type {Partial<Record<Button, number>>} */
  #presses = {};
  #token = stored("sessionStorage", "token") ?? newToken();
  #earlier = stored("localStorage", "token", this.#token);
  #wanted = false;
  #failures = 0;
  #heardAt = 0;
  #hear;
  #parted;

  /**
   * @param {(message: Heard) => void} hear
   * @param {(why: string) => void} parted Is given a key of the page's words.
   */
  constructor(hear, parted) {
    this.#hear = hear;
    this.#parted = parted;
    stored("sessionStorage", "token", this.#token);
    setInterval(() => this.#beat(), BEAT_MS);
    // A phone that locks says so while it can, and the game pauses at once.
    document.addEventListener("visibilitychange", () => document.hidden && this.#drop("lost"));
  }

  connect() {
    this.#wanted = true;
    this.#open();
  }

  /** @param {Button[]} held */
  hold(held) {
    for (const button of held.filter((each) => !this.#held.includes(each))) {
      this.#presses[button] = (this.#presses[button] ?? 0) + 1;
    }
    this.#held = held;
    this.#sendButtons();
  }

  /** @param {string} name */
  rename(name) {
    stored("localStorage", "name", name);
    this.#send({ type: "name", name });
  }

  get name() {
    return stored("localStorage", "name") ?? "";
  }

  #open() {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
    this.#socket = socket;
    this.#heardAt = performance.now();
    socket.onopen = () => {
      this.#presses = {};
      this.#send({ type: "hello", token: this.#token, earlier: this.#earlier, name: this.name });
    };
    socket.onmessage = ({ data }) => {
      this.#heardAt = performance.now();
      this.#failures = 0;
      this.#hear(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      this.#wanted = !PARTINGS[code];
      this.#drop(PARTINGS[code] ?? "lost");
    };
  }

  /** @param {string} why */
  #drop(why) {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#heardAt = performance.now();
    this.#parted(why === "lost" && ++this.#failures > ASK_AFTER ? "unreached" : why);
  }

  #beat() {
    const silence = performance.now() - this.#heardAt;
    if (!this.#socket) {
      if (this.#wanted && !document.hidden && silence > RETRY_MS) this.#open();
    } else if (silence > DEAD_AFTER_MS) {
      this.#drop("lost");
    } else {
      this.#sendButtons();
    }
  }

  #sendButtons() {
    this.#send({ type: "buttons", held: this.#held, presses: this.#presses });
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
