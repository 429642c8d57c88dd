// Building the course's pages. Text only ever goes in as text nodes, never as markup.

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(label: string, press: () => unknown, kind?: string) => HTMLButtonElement} */
export function button(label, press, kind = "") {
  const made = html("button", { type: "button", class: kind }, label);
  made.addEventListener("click", press);
  return made;
}

/** @type {(source: string) => HTMLElement} It takes the focus, so that keys can scroll it. */
export function listing(source) {
  return html("pre", { tabindex: 0 }, html("code", {}, source));
}

/** @type {(text: string, blanks: Record<string, unknown>) => string} As Python's `format`. */
export function fill(text, blanks) {
  return text.replace(/{(\w+)}/g, (_blank, name) => `${blanks[name]}`);
}

/** Resolves once the course's style sheet applies. */
export function addStyles() {
  const link = html("link", {
    rel: "stylesheet",
    href: `${new URL("course.css", import.meta.url)}`,
  });
  document.head.append(link);
  return new Promise((done, fail) => Object.assign(link, { onload: done, onerror: fail }));
}
