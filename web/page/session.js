// The running app: its frames, and what becomes of it when the tab is hidden or is one of two.

import { dropCurtain, fail, raiseCurtain } from "./curtain.js";
import { byId } from "./dom.js";
import { Gamepads } from "./gamepads.js";
import { Layout } from "./layout.js";
import { Saves } from "./saves.js";
import { _ } from "./words.js";

// Seconds. The game drops a longer backlog anyway, and a tap would count as held through it.
const LONGEST_FRAME = 5 / 60;

export class Session {
  /** Whether the player's files are loaded. They are not while another tab has them. */
  awake = false;
  /** For the benchmark and the screenshots, which call `frame` themselves. */
  still = false;
  /** @type {Promise<void> | undefined} */
  #waking;
  #gamepads = new Gamepads();
  #last = 0;
  /** @type {string[]} */
  #untold = [];

  /**
   * @param {any} app `web.browser.host.Host`.
   * @param {any} disk Emscripten's file system.
   * @param {import("./graphics.js").Graphics} graphics
   * @param {import("./sound.js").Sound} sound
   */
  constructor(app, disk, graphics, sound) {
    this.app = app;
    this.graphics = graphics;
    this.sound = sound;
    /** @type {import("./main.js").Host} The app, deaf while it is not awake. */
    this.host = new Proxy(
      {},
      {
        get:
          (_target, name) =>
          (/** @type {unknown[]} */ ...values) =>
            this.#call(name, values),
      },
    );
    this.layout = new Layout(this.host);
    this.saves = new Saves(disk, {
      wanted: () => {
        this.#sleep();
        dropCurtain(_("Bumpcade is open in another tab."), _("Play here"), () => this.wake());
      },
      blocked: () =>
        dropCurtain(_("Waiting for Bumpcade's other tab. Close it to play here."), "", () => {}),
      failed: (problem) => this.#storeFailed(problem),
    });
  }

  async start() {
    await this.wake();
    this.frame(0);
    const hide = () => {
      this.host.put_away();
      this.sound.rest();
      this.saves.release();
    };
    document.addEventListener("visibilitychange", () => (document.hidden ? hide() : this.#show()));
    addEventListener("pagehide", hide);
    addEventListener("pageshow", ({ persisted }) => persisted && this.#show());
    addEventListener("blur", () => this.host.on_deactivate());
    addEventListener("focus", () => this.awake || this.wake());
    if (document.hidden) hide();
    let owed = 0;
    const next = (/** @type {number} */ now) => {
      if (document.body.dataset.state === "failed") return;
      requestAnimationFrame(next);
      // A slow phone makes up for a long frame in the next ones. Most of a real stall is dropped.
      const due = this.#last ? owed + (now - this.#last) / 1000 : 0;
      const seconds = Math.min(LONGEST_FRAME, due);
      owed = Math.min(LONGEST_FRAME, due - seconds);
      if (!this.still) this.frame(seconds);
      this.#last = now;
    };
    requestAnimationFrame(next);
  }

  /** Takes the saves, from another tab if need be, and loads them if they have changed. */
  wake() {
    this.#waking ??= this.saves
      .take(() => this.#sleep())
      .catch((problem) => this.#storeFailed(problem))
      .then(() => {
        this.#waking = undefined;
        raiseCurtain();
        if (this.awake) return;
        this.app.wake();
        this.awake = true;
        this.#gamepads.forget();
        this.layout.fit();
        for (const text of this.#untold.splice(0)) this.host.tell(text);
      });
    return this.#waking;
  }

  async #show() {
    if (this.sound.context) this.sound.wake();
    await this.wake();
    this.#last = 0;
    this.host.on_show();
  }

  #sleep() {
    this.host.unload();
    this.awake = false;
  }

  /** @param {DOMException | null} problem */
  #storeFailed(problem) {
    const text =
      problem?.name === "QuotaExceededError"
        ? _("This browser's storage is full, so nothing is being saved. Export from Settings.")
        : _("This browser refuses to store anything, so nothing is saved. Export from Settings.");
    if (this.awake) this.host.tell(text);
    else this.#untold.push(text);
  }

  /** @param {number} seconds */
  frame(seconds) {
    if (!this.awake || this.#waking) return;
    if (this.#gamepads.poll(this.host)) {
      this.layout.touched(false);
      this.sound.wake();
    }
    const shown = this.graphics.shown;
    this.graphics.only = this.layout.fieldAlone();
    const news = this.host.step(seconds);
    if (news) {
      const { said, view } = JSON.parse(news);
      if (said) byId("announcer").textContent = said;
      if (view) this.layout.show(view);
    }
    this.layout.paint(this.graphics.shown !== shown, !this.graphics.only);
  }

  /** @type {(name: string | symbol, values: unknown[]) => unknown} */
  #call(name, values) {
    if (!this.awake) return undefined;
    try {
      return this.app[name](...values);
    } catch (error) {
      // The app recovers from a screen's errors by itself, so this one is past mending.
      console.error(error);
      this.awake = false;
      this.saves.release();
      fail(_("Something went wrong. Your saves are safe."));
      return undefined;
    }
  }
}
