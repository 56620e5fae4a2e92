// Reads and sets the controls of a hands-on figure. Package show writes their markup, and parses their values.
/* global showPad */
/* exported readControl, showValue, controlsOf, updateControls, restoreControls */

/** @param {Element} knobs */
const controlsOf = (knobs) => /** @type {HTMLElement[]} */ ([...knobs.querySelectorAll(":scope > [data-label]")]);

/** @param {Element} control */
const inputsOf = (control) => [...control.querySelectorAll("input")];

/**
 * Returns the two ends of a logarithmic slider, whose input counts steps; or undefined for another.
 * @param {HTMLInputElement} input
 */
const logEndsOf = (input) => input.dataset.log?.split(" ").map(Number);

/**
 * Returns the value of a control that has inputs, or undefined while a number in it is half typed.
 * @param {HTMLElement} control
 */
function readControl(control) {
  const inputs = inputsOf(control);
  const [input] = inputs;
  if (control.matches(".choice")) return control.querySelector("select")?.value;
  if (control.matches(".switch")) return String(input.checked);
  const numbers = inputs.map(({ valueAsNumber }) => valueAsNumber);
  if (!numbers.every(Number.isFinite)) return undefined;
  const ends = logEndsOf(input);
  if (!ends) return numbers.join(",");
  const [from, to] = ends;
  const exact = from * (to / from) ** (input.valueAsNumber / Number(input.max));
  return String(Number(exact.toPrecision(3)));
}

/**
 * Makes a control show a value, which may come from any address.
 * @param {HTMLElement} control
 * @param {string} value
 * @returns {string | undefined} the nearest value that it can have, or undefined if this one makes no sense for it
 */
function showValue(control, value) {
  const inputs = inputsOf(control);
  const numbers = value.split(",").map((text) => (text.trim() === "" ? NaN : Number(text)));
  const select = control.querySelector("select");
  if (control.matches(".pad")) return showPad(control, value);
  if (control.matches(".press")) return /^\d{1,9}$/.test(value) ? value : undefined;
  if (select) {
    if (![...select.options].some((option) => option.value === value)) return undefined;
    select.value = value;
    return value;
  }
  if (control.matches(".switch")) {
    if (value !== "true" && value !== "false") return undefined;
    inputs[0].checked = value === "true";
    return value;
  }
  if (numbers.length !== inputs.length || !numbers.every(Number.isFinite)) return undefined;
  if (control.matches(".slider")) return showOnSlider(control, numbers[0]);
  for (const [i, input] of inputs.entries()) {
    if (input.valueAsNumber !== numbers[i]) input.valueAsNumber = numbers[i]; // else "1.0" could not be typed
  }
  return numbers.join(",");
}

/**
 * @param {HTMLElement} control
 * @param {number} wanted
 */
function showOnSlider(control, wanted) {
  const [input] = inputsOf(control);
  const ends = logEndsOf(input);
  let text;
  if (ends) {
    const [from, to] = ends;
    const value = Math.min(Math.max(wanted, from), to);
    input.valueAsNumber = (Number(input.max) * Math.log(value / from)) / Math.log(to / from);
    text = String(value);
  } else {
    input.valueAsNumber = wanted;
    text = String(input.valueAsNumber);
  }
  input.setAttribute("aria-valuetext", text);
  input.nextElementSibling?.replaceChildren(text);
  return text;
}

/**
 * Returns a text that differs between two controls or handles unless one can stand for the other.
 * @param {HTMLElement} control
 */
function definitionOf(control) {
  const { label, start, point, picture } = control.dataset;
  const names = ["min", "max", "step", "value", "checked", "data-log"];
  const parts = [...control.querySelectorAll("input, option")].map((part) => names.map((n) => part.getAttribute(n)));
  return JSON.stringify([control.className, label, start, point, picture, parts]);
}

/**
 * Gives a figure the controls that its last run asked for. Those that it has already are left
 * where they are, so that they keep the focus and the pointer.
 * @param {HTMLElement} knobs
 * @param {ParentNode} form
 * @param {(handle: HTMLElement) => boolean} staysPut
 */
function updateControls(knobs, form, staysPut) {
  /** @param {ParentNode} parent */
  const childrenOf = (parent) => /** @type {HTMLElement[]} */ ([...parent.children]);
  const present = new Map(childrenOf(knobs).map((control) => [definitionOf(control), control]));
  const wanted = childrenOf(form).map((control) => {
    const kept = present.get(definitionOf(control));
    present.delete(definitionOf(control));
    if (kept && !staysPut(kept)) Object.assign(kept.dataset, control.dataset);
    return kept ?? control;
  });
  for (const control of childrenOf(knobs)) {
    if (!wanted.includes(control)) control.remove();
  }
  for (const [i, control] of wanted.entries()) {
    if (knobs.children[i] !== control) knobs.insertBefore(control, knobs.children[i] ?? null);
  }
}

/**
 * Puts back a figure's first controls, at their starting values.
 * @param {HTMLElement} knobs
 * @param {HTMLElement} first a copy of the knobs, made before any script changed them
 */
function restoreControls(knobs, first) {
  const copy = /** @type {HTMLElement} */ (first.cloneNode(true));
  // A copy has the values that the reader had given the originals by then.
  for (const input of inputsOf(copy)) {
    input.value = input.defaultValue;
    input.checked = input.defaultChecked;
  }
  for (const select of copy.querySelectorAll("select")) select.selectedIndex = 0;
  knobs.replaceChildren(...copy.children);
}
