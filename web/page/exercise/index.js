// `#exercise=NAME`: the statement, an editor, the judge's verdict and the scene.
// Code runs only when Run is pressed, and comes only from the editor.

import { _, spoken } from "../words.js";
import { Desk } from "./desk.js";
import { addStyles, button, fill, html, listing } from "./dom.js";
import { draftOf, importedDrafts, passOf, readText, writeText } from "./drafts.js";
import { Editor } from "./editor.js";
import { SceneView } from "./scene.js";
import { describe, describeStop } from "./verdict.js";

/** @typedef {import("./desk.js").Statement} Statement */

/**
 * Shows an exercise, and then any other that the address turns to.
 * @param {string} first
 * @param {HTMLElement} body
 */
export async function show(first, body) {
  const meter = html("progress", { "aria-label": _("Loading…") });
  const page = html("div", { class: "course exercise" }, meter);
  const desk = new Desk(spoken(), (share) => meter.setAttribute("value", `${share}`));
  let visit = new AbortController();
  /** @param {string} name */
  const turnTo = async (name) => {
    visit.abort();
    visit = new AbortController();
    const statement = await desk.open(name);
    document.title = `${fill(_("Exercise: {name}"), { name })} - Bumpcade`;
    if (statement.exercises.includes(name)) {
      const draft = (await readText(draftOf(name))) ?? statement.starter;
      await new ExercisePage(name, statement, desk, draft).open(page, visit.signal);
    } else {
      const words = html("h1", {}, _("There is no such exercise. Choose one of these."));
      page.replaceChildren(await navigation(name, statement), words);
    }
  };
  await addStyles();
  body.prepend(page);
  let turning = turnTo(first);
  addEventListener("hashchange", () => {
    const name = new URLSearchParams(location.hash.slice(1)).get("exercise");
    if (name) turning = turning.then(() => turnTo(name)).catch(() => location.reload());
  });
  await turning.catch((error) => {
    page.remove(); // It would hide the message that says so.
    throw error;
  });
}

/** @type {(current: string, statement: Statement) => Promise<HTMLElement>} */
async function navigation(current, { exercises }) {
  const links = exercises.map(async (name) => {
    const link = html("a", { href: `#exercise=${name}` }, name);
    if (name === current) link.setAttribute("aria-current", "page");
    if (await readText(passOf(name))) {
      link.append(html("b", { class: "tick", role: "img", "aria-label": _("Solved") }, " ✓"));
    }
    return link;
  });
  const home = html("a", { href: "./", class: "home" }, "Bumpcade");
  return html("nav", {}, home, ...(await Promise.all(links)));
}

class ExercisePage {
  #verdict = html("section", { class: "verdict", role: "status" });
  #unsaved = html("p", { class: "error", role: "alert" });
  #runButton = button(_("Run"), () => (this.#running ? this.#desk.stop("asked") : this.#run()));
  #paper = html("div", { class: "editor" });
  #nav = html("nav");
  #running = false;
  #name;
  #statement;
  #desk;
  #editor;
  #scene;
  /** The draft as this tab last read or wrote it. */
  #stored;

  /**
   * @param {string} name
   * @param {Statement} statement
   * @param {Desk} desk
   * @param {string} text
   */
  constructor(name, statement, desk, text) {
    this.#name = name;
    this.#statement = statement;
    this.#desk = desk;
    this.#stored = text;
    this.#scene = new SceneView(desk, statement.legend);
    const onEdit = () => this.#saveDraft();
    this.#editor = new Editor(this.#paper, { text, label: _("Your function"), onEdit });
  }

  /**
   * @param {HTMLElement} page
   * @param {AbortSignal} signal It fires when the student turns to another exercise.
   */
  async open(page, signal) {
    const imported = (await importedDrafts(this.#name)).map((path) => {
      const label = fill(_("Open the imported {file}"), { file: path.split("/").pop() });
      return button(label, async () => this.#replace(label, (await readText(path)) ?? ""));
    });
    const buttons = html(
      "p",
      { class: "buttons" },
      this.#runButton,
      button(_("Download"), () => this.#download()),
      button(_("Start again"), () => this.#replace(_("Start again"), this.#statement.starter)),
      ...imported,
      html("span", { class: "aside" }, _("Ctrl+Enter runs. Esc, then Tab, leaves the editor.")),
    );
    const work = html("div", {}, this.#task(), this.#paper, buttons, this.#unsaved, this.#verdict);
    const beside = html("div", {}, this.#scene.element, this.#solution());
    page.replaceChildren(this.#nav, html("main", {}, work, beside));
    addEventListener("keydown", (event) => this.#shortcut(event), { signal });
    addEventListener("focus", () => this.#followOtherTabs(), { signal });
    signal.onabort = () => this.#running && this.#desk.stop("asked");
    await Promise.all([this.#showPasses(), this.#scene.refresh()]);
    this.#editor.goToLine(this.#editor.text.trimEnd().split("\n").length);
  }

  #task() {
    const { task, details, forms, scene } = this.#statement;
    const shapes = forms.flatMap(([name, form]) => [html("dt", {}, name), html("dd", {}, form)]);
    const learn = html("a", { href: `#scene=${scene}` }, _("Learn it in the playground"));
    return html(
      "section",
      { class: "task" },
      html("h1", {}, task),
      html("p", {}, details, " ", learn),
      html("dl", {}, ...shapes),
    );
  }

  /** The solution is not in the page at all until it is asked for. */
  #solution() {
    const summary = html("summary", {}, _("Show the solution"));
    const box = html("details", {}, summary);
    box.addEventListener("toggle", async () => {
      if (!box.open || box.children.length > 1) return;
      const reply = await this.#desk.ask("solution").catch(() => null); // if it was stopped
      if (reply) box.append(listing(reply.source));
      else box.open = false;
    });
    return box;
  }

  async #showPasses() {
    this.#nav.replaceChildren(...(await navigation(this.#name, this.#statement)).children);
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    if (event.key !== "Enter" && event.key !== "s") return;
    event.preventDefault(); // Ctrl+S is a habit, and the draft is already saved.
    if (!this.#running) this.#run();
  }

  async #run() {
    const source = this.#editor.text;
    this.#setRunning(true);
    this.#verdict.replaceChildren(html("p", { class: "headline" }, _("Judging…")));
    let result = "error";
    try {
      const verdict = await this.#desk.judge(source);
      result = verdict.result;
      if (result === "right") await this.#save(passOf(this.#name), source);
      await Promise.all([this.#showPasses(), this.#scene.refresh()]);
      this.#verdict.replaceChildren(...describe(verdict, (line) => this.#editor.goToLine(line)));
      if (source === this.#editor.text) this.#editor.markLine(verdict.line);
    } catch (error) {
      this.#verdict.replaceChildren(describeStop(error));
      this.#scene.refresh().catch(() => {}); // The next run reports a worker that cannot start.
    }
    this.#setRunning(false);
    this.#verdict.dataset.result = result;
    this.#verdict.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} running */
  #setRunning(running) {
    this.#running = running;
    this.#runButton.textContent = running ? _("Stop") : _("Run");
    delete this.#verdict.dataset.result;
  }

  /** @type {(path: string, text: string) => Promise<void>} */
  async #save(path, text) {
    try {
      await writeText(path, text);
      this.#unsaved.textContent = "";
    } catch {
      this.#unsaved.textContent = _("This browser cannot save your work. Download it to keep it.");
    }
  }

  async #saveDraft() {
    const { text } = this.#editor;
    if (text === this.#stored) return;
    this.#stored = text;
    await this.#save(draftOf(this.#name), text);
  }

  /** Takes on what another tab has typed, which this tab's next edit would otherwise replace. */
  async #followOtherTabs() {
    const before = this.#stored;
    const text = await readText(draftOf(this.#name));
    const isNews = text !== undefined && text !== before && before === this.#stored;
    if (!isNews || this.#unsaved.textContent) return;
    this.#stored = text;
    this.#editor.text = text;
  }

  /** @type {(action: string, text: string) => void} */
  #replace(action, text) {
    if (confirm(`${action}\n\n${_("This replaces the code in the editor.")}`)) {
      this.#editor.text = text;
    }
  }

  #download() {
    const href = URL.createObjectURL(new Blob([this.#editor.text], { type: "text/x-python" }));
    html("a", { href, download: `${this.#name}.py` }).click();
  }
}
