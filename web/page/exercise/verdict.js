// What the judge found, in words.

import { _ } from "../words.js";
import { Stopped } from "./desk.js";
import { button, fill, html } from "./dom.js";

/**
 * @param {import("./desk.js").Verdict} verdict
 * @param {(line: number) => void} goToLine
 */
export function describe(verdict, goToLine) {
  const { result, cases, failed, error, line, call, expected, answer, hints, printed } = verdict;
  /** @type {(number: number | null, label?: string) => Node | string} */
  const link = (number, label = fill(_("line {number}"), { number })) =>
    number ? button(label, () => goToLine(number), "line") : "";
  /** @type {(label: string, value: string | null) => Node[]} */
  const row = (label, value) => [html("dt", {}, label), html("dd", {}, value ?? "")];
  const headline = {
    right: fill(_("Right on all {cases} cases."), { cases }),
    wrong: fill(_("Wrong on {failed} of {cases} cases. The smallest is drawn."), { failed, cases }),
    error: _("Your code stopped with an error."),
  };
  /** @type {HTMLElement[]} */
  const parts = [html("p", { class: `headline ${result}` }, headline[result])];
  if (error)
    parts.push(
      html("p", { class: "error" }, html("samp", {}, error), " ", link(line, _("Go to the line"))),
    );
  const rows = [
    ...row(_("Case"), call),
    ...row(_("Expected"), expected),
    ...row(_("Yours"), answer),
  ];
  const lines = printed.flatMap(([at, text]) => [html("dt", {}, link(at)), html("dd", {}, text)]);
  if (result === "wrong") parts.push(html("dl", {}, ...rows));
  if (hints.length) parts.push(html("p", { class: "hint" }, hints.join(" ")));
  if (lines.length) {
    const heading = html("h2", {}, _("What it printed, for one case"));
    parts.push(heading, html("dl", { class: "printed" }, ...lines));
  }
  return parts;
}

/** @param {unknown} error Why no verdict came. */
export function describeStop(error) {
  const reasons = {
    asked: _("Stopped."),
    silent: _("It timed out, in one huge calculation or wait."),
    slow: _("It timed out: all the cases must take under a minute."),
    crashed: _("It ended Python itself before it could be judged."),
  };
  return html(
    "p",
    { class: "headline error" },
    reasons[error instanceof Stopped ? error.why : "crashed"],
  );
}
