/* global lectern */
/* exported SlideFit */

/** Chooses the sizes of the text and the pictures of the section that is shown. */
class SlideFit {
  /** The scales of text, down to the least that is legible: there, code has 12 points. */
  static textScales = [1, 0.95, 0.9, 0.85, 0.8];
  static leastText = 0.8;
  /** Code and formulas may be larger, if they are all that a slide has. */
  static largerScales = [1.2, 1.1];
  /** A picture shares a slide only if it keeps this much of its size. */
  static sharedPicture = 0.85;

  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.body = /** @type {HTMLElement} */ (section.querySelector(".slide-body"));
    this.content = /** @type {HTMLElement} */ (this.body.firstElementChild);
  }

  /**
   * Sets the scale of everything, and that of pictures on top of it.
   * @param {number} text
   * @param {number} picture
   */
  scale(text, picture) {
    this.section.style.setProperty("--text", String(text));
    this.section.style.setProperty("--picture", String(picture));
  }

  /** Shrinks a heading that would take most of its slide, or leave too little of it. */
  fitHeading() {
    const header = /** @type {HTMLElement} */ (this.section.querySelector("header"));
    const room = lectern.rectangleOf(this.section).height * (this.section.matches(".opening") ? 0.9 : 0.25);
    for (let scale = 0.9; scale > 0.1 && lectern.rectangleOf(header).height > room; scale *= 0.9) {
      header.style.zoom = String(scale);
    }
  }

  /** Returns how much of the room below the heading is taken. More than 1 is an overflow. */
  fullness() {
    this.narrowTables();
    return lectern.rectangleOf(this.content).height / Math.max(lectern.rectangleOf(this.body).height, 1);
  }

  /**
   * Returns the elements of a kind that are on the slide. It does not look into those that are off.
   * @param {string} selector
   */
  visible(selector) {
    const walker = document.createTreeWalker(this.content, NodeFilter.SHOW_ELEMENT, (node) => {
      const isOn = node instanceof HTMLElement && !node.matches("[data-off], [hidden]");
      return isOn ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_REJECT;
    });
    const found = [];
    while (walker.nextNode()) {
      const element = /** @type {HTMLElement} */ (walker.currentNode);
      if (element.matches(selector)) found.push(element);
    }
    return found;
  }

  /** Shrinks each table that is too wide. If a quarter less is not enough, its words are broken as well. */
  narrowTables() {
    for (const box of this.visible("div.scroll, .raw")) {
      box.style.removeProperty("--shrink");
      box.classList.remove("squeezed");
      if (box.scrollWidth <= box.clientWidth) continue;
      const shrink = (0.98 * box.clientWidth) / box.scrollWidth;
      box.style.setProperty("--shrink", String(Math.max(shrink, 0.75)));
      box.classList.toggle("squeezed", box.scrollWidth > box.clientWidth);
    }
  }

  /** Reports whether a line of code or output is too long for the slide. */
  wrapsLines() {
    const height = this.content.offsetHeight;
    this.section.classList.add("unwrapped");
    const unwrappedHeight = this.content.offsetHeight;
    this.section.classList.remove("unwrapped");
    return unwrappedHeight < height;
  }

  /**
   * Makes the text as large as fits, and gives the pictures the room that is left.
   * What a reader has opened or added may not fit, and then scrolls.
   * @param {boolean} oversize whether to shrink as far as it takes
   */
  fit(oversize) {
    this.section.classList.remove("beside");
    const pictures = this.visible("img");
    const leastPicture = oversize ? 0.1 : 0.5;
    const mayGrow = this.visible("img, p, li, table, .raw, .editing").length === 0;
    let text = [...(mayGrow ? SlideFit.largerScales : []), ...SlideFit.textScales].find((scale) => {
      this.scale(scale, oversize ? leastPicture : SlideFit.sharedPicture);
      return this.fullness() <= (scale > 1 ? 0.9 : 1) && !this.wrapsLines();
    }) ?? SlideFit.leastText;
    if (oversize) text = this.largest(0.1, text, (scale) => this.scale(scale, leastPicture));
    if (pictures.length === 0) return;

    const enlarge = () => {
      this.largest(leastPicture, 2, (scale) => this.scale(text, scale));
      return Math.max(...pictures.map((picture) => lectern.rectangleOf(picture).width));
    };
    const aboveCaption = enlarge();
    if (this.visible(".fig").length !== 1 && this.visible(".hands-on").length !== 1) return;
    this.section.classList.add("beside");
    if (enlarge() > 1.05 * aboveCaption && this.fullness() <= 1) return;
    this.section.classList.remove("beside");
    enlarge();
  }

  /**
   * Applies the largest scale of a range with which the slide does not overflow, or else the least, and returns it.
   * @param {number} low
   * @param {number} high
   * @param {(scale: number) => void} apply
   */
  largest(low, high, apply) {
    for (let scale = high; high - low > 0.02; scale = (low + high) / 2) {
      apply(scale);
      if (this.fullness() <= 1) low = scale;
      else high = scale;
    }
    apply(low);
    this.narrowTables();
    return low;
  }
}
