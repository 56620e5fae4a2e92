
// Uncovers the controls of hands-on figures, and passes their events to live.js, which the first one loads.
/* global lectern */
lectern.arrangeFigure = (box) => {
  for (const pad of box.querySelectorAll(".pad > div:not(:has(.clear))")) {
    pad.append(lectern.element("button", { class: "clear" }, lectern.wordsAt(box).ClearPad));
  }
  const pictures = box.querySelectorAll(":scope > div:not(.replaced) .picture");
  const outer = lectern.rectangleOf(box);
  for (const handle of /** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll(".handle"))) {
    const picture = lectern.rectangleOf(pictures[Number(handle.dataset.picture)] ?? box);
    const [across, down] = String(handle.dataset.at).split(" ").map(Number);
    handle.style.left = `${(100 * (picture.x - outer.x + across * picture.width)) / outer.width}%`;
    handle.style.top = `${(100 * (picture.y - outer.y + down * picture.height)) / outer.height}%`;
  }
};

lectern.enhancers.push((text) => {
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (text.querySelectorAll(".hands-on[data-rate]"))) {
    const words = lectern.wordsAt(box);
    const play = lectern.element("button", { class: "play" }, words.Play);
    const status = lectern.element("span", { role: "status" });
    play.hidden = box.dataset.rate === "0";
    const reset = lectern.element("button", { class: "reset" }, words.ResetFigure);
    box.append(lectern.element("div", { class: "actions" }, play, reset, status));
    box.classList.add("ready");
    new ResizeObserver(() => lectern.arrangeFigure(box)).observe(box);

    /** @param {Event} [event] */
    const act = (event) => lectern.loadLive().then(
      () => lectern.actOnFigure(box, event),
      () => (status.textContent = words.FigureNotLoaded));
    for (const type of ["input", "click", "keydown", "pointerdown", "pointermove", "pointerup"]) {
      box.addEventListener(type, (event) => {
        const target = /** @type {HTMLElement} */ (event.target);
        const { key, pointerId } = /** @type {KeyboardEvent & PointerEvent} */ (event);
        if (type === "input" || type === "click") return target.matches(".knobs *, .actions *") && act(event);
        if (!target.matches(".handle, .paper")) return;
        if (type === "pointerdown") target.setPointerCapture(pointerId);
        if (key ? !key.startsWith("Arrow") : !target.hasPointerCapture(pointerId)) return;
        if (key) event.preventDefault();
        act(event);
      });
    }
    box.addEventListener("dragstart", (event) => event.preventDefault()); // of a picture, which would end a handle's
    const names = [...new URLSearchParams(location.search).keys()];
    if (box.dataset.name && names.some((name) => name.startsWith(`${box.dataset.name}.`))) act();
  }
});
