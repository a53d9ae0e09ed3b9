// Form controls with their labels.

import { h } from "./dom.js";

/** The server refuses larger bodies, so a larger file is turned away before it is read. */
const MAX_FILE_BYTES = 900_000;

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/**
 * @param {string} name
 * @param {[string, string][]} options value and label
 * @param {string} chosen
 */
export const select = (name, options, chosen) =>
  h("select", { name }, ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

/**
 * Radio buttons that look like one switch.
 * @param {string} legend
 * @param {string} name
 * @param {[string, string][]} options value and label
 * @param {string} chosen
 */
export function choice(legend, name, options, chosen) {
  const labels = options.map(([value, label]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), h("span", {}, label)),
  );
  return h("fieldset", { class: "field" }, h("legend", {}, legend), h("div", { class: "switch" }, ...labels));
}

/**
 * A file's text, be it UTF-8, UTF-16 or Windows-1252.
 * @param {File} file
 */
export async function readText(file) {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(`${file.name} is too large: the limit is ${MAX_FILE_BYTES / 1000} kB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
