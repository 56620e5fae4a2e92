interface Lectern {
  // From 2-measure.js. Is getBoundingClientRect, in the window's pixels whatever the element's zoom.
  rectangleOf(element: Element): DOMRect;
}
