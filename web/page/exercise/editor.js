// CodeMirror, set up for Python. The build replaces this file by a bundle of it and its imports.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @type {import("@codemirror/state").StateEffectType<number | null>} */
const blame = StateEffect.define();
const BLAMED = Decoration.line({ class: "blamed" });

/** The line of the last error, which stays marked until the next edit. */
const blamedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const effect = change.effects.find((each) => each.is(blame));
    if (!effect) return change.docChanged ? Decoration.none : marks;
    return effect.value === null ? Decoration.none : Decoration.set(BLAMED.range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  #view;

  /**
   * @param {Element} parent
   * @param {{text: string, label: string, onEdit: () => void}} options
   */
  constructor(parent, { text, label, onEdit }) {
    // Ctrl+Enter is left to the page, where it runs the code.
    const keys = defaultKeymap.filter(({ key }) => key !== "Mod-Enter");
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        lineNumbers(),
        EditorView.lineWrapping,
        history(),
        python(),
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        syntaxHighlighting(classHighlighter),
        blamedLine,
        keymap.of([...keys, ...historyKeymap, indentWithTab]),
        EditorView.theme({}, { dark: true }),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
      ],
    });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Undo brings the old text back. */
  set text(insert) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  /** @param {number} number */
  #line(number) {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }

  /** @param {number | null} number */
  markLine(number) {
    this.#view.dispatch({ effects: blame.of(number ? this.#line(number).from : null) });
  }

  /** @param {number} number */
  goToLine(number) {
    this.#view.dispatch({ selection: { anchor: this.#line(number).to }, scrollIntoView: true });
    this.#view.focus();
  }
}
