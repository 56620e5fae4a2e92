// Measures elements that CSS may have zoomed, as a slide does with its text and pictures.
/* global lectern */
{
  /** @type {boolean | undefined} */
  let measuresOwnPixels;

  // Reports whether a rectangle comes in the element's own pixels, as in WebKit, and not in the window's.
  const probeZoom = () => {
    const probe = lectern.element("div");
    probe.style.cssText = "position: fixed; width: 10px; zoom: 2";
    document.documentElement.append(probe);
    const { width } = probe.getBoundingClientRect();
    probe.remove();
    return width < 15;
  };

  lectern.rectangleOf = (element) => {
    measuresOwnPixels ??= probeZoom();
    const rectangle = element.getBoundingClientRect();
    if (!measuresOwnPixels) return rectangle;
    let zoom = 1;
    for (let outer = /** @type {Element | null} */ (element); outer; outer = outer.parentElement) {
      zoom *= Number(getComputedStyle(outer).zoom);
    }
    // It is the distance from the page's corner that is in those pixels, and not the scrolling.
    const x = zoom * (rectangle.x + scrollX) - scrollX;
    const y = zoom * (rectangle.y + scrollY) - scrollY;
    return new DOMRect(x, y, zoom * rectangle.width, zoom * rectangle.height);
  };
}
