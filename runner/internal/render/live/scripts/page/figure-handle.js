// Moves a point by its handle, with a pointer or the arrow keys. Package display describes a handle's attributes.
/* global lectern */
/* exported Drag, arrowOf, fractionsIn */

/**
 * Returns the direction of an arrow key, as steps across and down.
 * @param {KeyboardEvent} event
 */
function arrowOf({ key }) {
  return { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key] ?? [0, 0];
}

/**
 * Returns how far across and down an element the pointer is.
 * @param {Element} element
 * @param {PointerEvent} event
 */
function fractionsIn(element, { clientX, clientY }) {
  const { x, y, width, height } = lectern.rectangleOf(element);
  return [(clientX - x) / width, (clientY - y) / height];
}

/** One axis of a picture. A place is a fraction of the picture's width or height. */
class HandleAxis {
  /** @param {string} [text] */
  constructor(text = "") {
    const [from, to, fromPlace, toPlace] = text.split(" ").map(Number);
    this.isLog = text.endsWith("log");
    this.from = this.isLog ? Math.log10(from) : from;
    this.to = this.isLog ? Math.log10(to) : to;
    this.fromPlace = fromPlace;
    this.toPlace = toPlace;
  }

  /** @param {number} place */
  clamp(place) {
    return Math.min(Math.max(place, Math.min(this.fromPlace, this.toPlace)), Math.max(this.fromPlace, this.toPlace));
  }

  /**
   * Returns the value at a place, with about as many digits as a pixel is worth.
   * @param {number} place
   */
  valueAt(place) {
    const span = this.to - this.from;
    const value = this.from + (span * (place - this.fromPlace)) / (this.toPlace - this.fromPlace);
    const unit = 10 ** Math.floor(Math.log10(Math.abs(span) / 300));
    return Number(this.isLog ? (10 ** value).toPrecision(3) : (Math.round(value / unit) * unit).toPrecision(12));
  }
}

/** One move of a handle. It keeps to the axes that the picture had when it began, lest they run from the pointer. */
class Drag {
  #axes;
  #offset = [0, 0];

  /** @param {HTMLElement} handle */
  constructor(handle) {
    this.handle = handle;
    this.#axes = [new HandleAxis(handle.dataset.x), new HandleAxis(handle.dataset.y)];
  }

  get #places() {
    return String(this.handle.dataset.at).split(" ").map(Number);
  }

  /**
   * Notes where the handle was taken hold of, so that it does not jump.
   * @param {number[]} pointer its places in the picture
   */
  grip(pointer) {
    this.#offset = this.#places.map((place, i) => place - pointer[i]);
  }

  /**
   * Moves the handle with the pointer, and returns the point's new value.
   * @param {number[]} pointer
   */
  follow(pointer) {
    const places = this.#axes.map((axis, i) => axis.clamp(pointer[i] + this.#offset[i]));
    this.handle.dataset.at = places.join(" ");
    return this.#axes.map((axis, i) => axis.valueAt(places[i])).join(",");
  }

  /**
   * Moves the handle a step, or five with Shift, and returns the point's new value.
   * @param {KeyboardEvent} event
   * @param {string} value the present one, of which the other coordinate stays as it is
   */
  nudge(event, value) {
    const step = event.shiftKey ? 0.05 : 0.01;
    const arrow = arrowOf(event);
    const moved = this.follow(this.#places.map((place, i) => place + step * arrow[i])).split(",");
    return value.split(",").map((old, i) => (arrow[i] === 0 ? old : moved[i])).join(",");
  }
}
