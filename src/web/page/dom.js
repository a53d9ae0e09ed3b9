// Building elements. Strings only ever become text nodes, so names and deck texts cannot be read as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes a function is a listener for the event of that name
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} name */
export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#${name}` }));

export const PRIMARY = { class: "button primary" };

/** @param {string | null | undefined | false} text */
export const note = (text) => text && h("p", { class: "quiet" }, text);

/**
 * @param {string} label
 * @param {() => void} click
 * @param {Attributes} attributes
 * @param {Child} picture
 */
export const button = (label, click, attributes = {}, picture = null) =>
  h("button", { type: "button", class: "button", "data-key": label, click, ...attributes }, picture, label);

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} click
 * @param {Attributes} attributes
 */
export const iconButton = (name, label, click, attributes = {}) =>
  button("", click, { class: "tool", "data-key": label, "aria-label": label, title: label, ...attributes }, icon(name));

/**
 * Replaces the children, and gives the focus back to the one with the same `data-key`.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) ? focused.dataset.key : undefined;
  parent.replaceChildren(...present(children));
  if (key !== undefined) focusOn(parent.querySelector(`[data-key="${CSS.escape(key)}"]`));
}

/**
 * Hands a text to the browser as a file.
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  // Some browsers read it only once the person has agreed.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

/** @param {Element | null | undefined} element */
export function focusOn(element) {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/**
 * Lets the arrow keys move among the children of a grid or a row, so that the whole of it is one stop for Tab.
 * @param {HTMLElement} parent
 */
export function arrowKeys(parent) {
  parent.addEventListener("keydown", (event) => {
    const items = [...parent.querySelectorAll("button")];
    const at = items.findIndex((item) => item === event.target);
    const across = items.filter((item) => item.offsetTop === items[0].offsetTop).length;
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across, Home: -at, End: items.length };
    if (at < 0 || !(event.key in steps)) return;
    event.preventDefault();
    const next = items[Math.max(0, Math.min(items.length - 1, at + steps[event.key]))];
    items[at].tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  });
  return parent;
}
