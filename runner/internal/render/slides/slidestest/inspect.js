/* exported inspectDeck */

/**
 * Turns through the deck by its keys, and returns its slides and all that is wrong with them.
 * @param {boolean} isWebKit which gives a rectangle in the element's own pixels, before its zoom
 */
function inspectDeck(isWebKit) {
  const leastPoints = 11.9; // of code and running text, on a slide 540 points high
  const leastPointsOfLabels = 9.5;
  const labels = `figcaption, summary, sup, sub, code:not(pre *), table, button,
    .source, .table-size, .cut, .frame, .hands-on`;
  const sheet = /** @type {HTMLElement} */ (document.querySelector(".stage .sheet"));
  const footer = /** @type {HTMLElement} */ (sheet.querySelector(":scope > footer"));
  const press = (/** @type {string} */ key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const isShown = (/** @type {Element} */ element) => element.checkVisibility({ visibilityProperty: true });

  /**
   * Returns the texts and pictures in an element, but for those in the elements that it is to pass over.
   * @param {Element} element
   * @param {(element: Element) => boolean} passOver
   * @returns {Node[]}
   */
  const leaves = (element, passOver) => [...element.childNodes].flatMap((child) => {
    if (child instanceof Text) return child.data.trim() && !element.matches("details:not([open])") ? [child] : [];
    if (!(child instanceof Element) || passOver(child)) return [];
    return child.matches("svg, img, input, textarea, select") ? [child] : leaves(child, passOver);
  });
  /** @type {(element: Element | null) => number} */
  const zoomOf = (element) => (element ? Number(getComputedStyle(element).zoom) * zoomOf(element.parentElement) : 1);
  /** Returns the box of a node, without the spaces that may hang off the end of a line. @param {Node} node */
  const boxOf = (node) => {
    const range = new Range();
    if (node instanceof Text) {
      range.setStart(node, 0);
      range.setEnd(node, node.data.trimEnd().length);
    }
    const { x, y, width, height } = (node instanceof Element ? node : range).getBoundingClientRect();
    const zoom = isWebKit ? zoomOf(node instanceof Element ? node : node.parentElement) : 1;
    return new DOMRect(zoom * x, zoom * y, zoom * width, zoom * height);
  };

  /** @type {string[]} */
  const faults = [];
  const slides = [];
  const seen = new Set();
  press("End");
  press("Home");
  for (let position = ""; position !== footer.textContent; press("ArrowRight")) {
    position = footer.textContent ?? "";
    const section = /** @type {HTMLElement} */ ([...sheet.querySelectorAll(":scope > .slide")].find(isShown));
    const body = /** @type {HTMLElement} */ (section.querySelector(".slide-body"));
    const complain = (/** @type {string} */ what, /** @type {Node} */ node) =>
      faults.push(`${location.hash} ${what}: ${node.textContent?.trim().slice(0, 50) || node.nodeName}`);

    const shown = leaves(section, (element) => !isShown(element));
    for (const leaf of shown) {
      seen.add(leaf);
      const box = boxOf(leaf);
      const parent = /** @type {HTMLElement} */ (leaf.parentElement);
      const rooms = [section, parent.closest(".slide-body"), parent.closest(".scroll, .code, .callout")];
      const overflows = rooms.some((element) => {
        const room = element && boxOf(element);
        const slack = 6; // the box of a letter is taller than its line
        return room && (box.left < room.left - slack || box.right > room.right + slack ||
          box.top < room.top - slack || box.bottom > room.bottom + slack);
      });
      if (overflows) complain("overflows", leaf);
      const points = parseFloat(getComputedStyle(parent).fontSize) * zoomOf(parent);
      const least = parent.closest(labels) ? leastPointsOfLabels : leastPoints;
      if (leaf instanceof Text && points < least) complain(`has ${points.toFixed(1)} points`, leaf);
    }
    if (body.scrollHeight > body.clientHeight + 1 || body.scrollWidth > body.clientWidth + 1) complain("scrolls", body);
    const blocks = [...body.children[0].children].filter((block) => isShown(block) && block.clientHeight > 0);
    blocks.slice(1).forEach((block, i) => {
      if (boxOf(block).top < boxOf(blocks[i]).bottom - 1) complain("overlaps", block);
    });
    if (!shown.some((leaf) => body.contains(leaf) || !isShown(body))) complain("is empty", section);
    const text = isShown(body) ? body.innerText.replace(/\s+/g, " ").trim() : "";
    slides.push({ address: decodeURIComponent(location.hash.slice(1)), text });
  }

  const mayBeUnseen = `footer, .notes, style, script, button, [hidden], .frame,
    .hands-on > :not(.first), details:not([open]) > :not(summary)`;
  for (const leaf of leaves(sheet, (element) => element.matches(mayBeUnseen))) {
    if (!seen.has(leaf)) faults.push(`on no slide: ${leaf.textContent?.slice(0, 50) || leaf.nodeName}`);
  }
  return { slides, faults: faults.slice(0, 20) };
}
