// A hands-on figure on the page: takes the events of its controls, and shows what its player makes of them.
/* global lectern, FigurePlayer, FigureRunner, FigureError, FigureAddress, DownloadError, Drag, fractionsIn, padOf */
/* global readControl, showValue, controlsOf, updateControls, restoreControls, itemElements, itemKinds, safeMarkup */
/* global OtherBuildError, builtProgram, editedPrograms */

/** @type {WeakMap<HTMLElement, HandsOnFigure>} */
const handsOnFigures = new WeakMap();

lectern.actOnFigure = (box, event) => {
  const figure = handsOnFigures.get(box) ?? new HandsOnFigure(box);
  handsOnFigures.set(box, figure);
  if (event) figure.take(event);
  else figure.followAddress();
};

class HandsOnFigure {
  #box;
  #words;
  #knobs;
  #firstKnobs;
  #first;
  #latest = lectern.element("div", { class: "latest" });
  #address;
  #player;
  /** @type {Map<string, string>} by label, for the controls that have moved */
  #values = new Map();
  /** @type {Drag | undefined} */
  #drag;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
    this.#words = lectern.wordsAt(box);
    this.#knobs = this.#part(".knobs");
    this.#firstKnobs = /** @type {HTMLElement} */ (this.#knobs.cloneNode(true));
    this.#first = this.#part(".first");
    this.#first.after(this.#latest);
    addEventListener("resize", () => (this.#latest.style.minHeight = ""));
    this.#address = new FigureAddress(box.dataset.name);
    this.#player = new FigurePlayer(new FigureRunner(box.dataset.figure ?? "", this.#words), {
      load: () => this.#load(),
      values: () => this.#values,
      draw: (state, isCurrent) => this.#draw(state, isCurrent),
      fail: (error) => this.#fail(error),
      onChange: () => this.#showProgress(),
    });
  }

  /** @param {string} selector of one of the box's children, or something in one */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.#box.querySelector(`:scope > ${selector}`));
  }

  followAddress() {
    this.#values = this.#address.read();
    this.#showValues();
    this.#player.restart();
    if (!location.hash && scrollY === 0) this.#box.scrollIntoView({ block: "nearest" });
  }

  /** @param {Event} event */
  take(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const control = /** @type {HTMLElement | null} */ (target.closest("[data-label]"));
    const label = control?.dataset.label ?? "";
    if (target.matches(".handle")) this.#moveHandle(target, event);
    else if (target.matches(".play")) this.#player.toggle();
    else if (target.matches(".reset")) this.#reset();
    else if (target.matches(".press")) this.#move(label, String(Number(this.#values.get(label) ?? 0) + 1));
    else if (control?.matches(".pad") && padOf(control).take(event)) this.#move(label, padOf(control).value);
    else if (control && event.type === "input") this.#move(label, readControl(control));
  }

  /**
   * @param {HTMLElement} handle
   * @param {Event} event
   */
  #moveHandle(handle, event) {
    const label = handle.dataset.point ?? "";
    const shown = this.#first.matches(".replaced") ? this.#latest : this.#first;
    const picture = shown.querySelectorAll(".picture")[Number(handle.dataset.picture)];
    const control = controlsOf(this.#knobs).find((other) => other.dataset.label === label);
    if (!picture || !control) return;
    if (event instanceof KeyboardEvent) {
      this.#move(label, new Drag(handle).nudge(event, readControl(control) ?? "0,0"));
    } else if (event instanceof PointerEvent && event.type === "pointerdown") {
      this.#drag = new Drag(handle);
      this.#drag.grip(fractionsIn(picture, event));
    } else if (event instanceof PointerEvent && this.#drag) {
      this.#move(label, this.#drag.follow(fractionsIn(picture, event)));
      if (event.type === "pointerup") this.#drag = undefined;
    }
    lectern.arrangeFigure(this.#box);
  }

  /**
   * @param {string} label
   * @param {string | undefined} value
   */
  #move(label, value) {
    if (value === undefined) return;
    this.#values.set(label, value);
    this.#showValues(label);
    this.#address.write(this.#values);
    this.#player.restart();
  }

  /**
   * Shows the values on the controls, and then takes each as its control has it. It reports whether that changed any.
   * @param {string} [only] the label of the one control to do that for
   */
  #showValues(only) {
    let changed = false;
    for (const control of controlsOf(this.#knobs)) {
      const label = control.dataset.label ?? "";
      const value = this.#values.get(label);
      if (value === undefined || (only !== undefined && label !== only)) continue;
      const shown = showValue(control, value);
      if (shown === undefined) this.#values.delete(label);
      else this.#values.set(label, shown);
      changed ||= shown !== value;
    }
    return changed;
  }

  #reset() {
    this.#player.stop();
    this.#values.clear();
    this.#address.write(this.#values);
    restoreControls(this.#knobs, this.#firstKnobs);
    this.#first.classList.remove("replaced");
    this.#latest.replaceChildren();
    this.#latest.style.minHeight = "";
    this.#part(".actions > .play").hidden = this.#box.dataset.rate === "0";
    lectern.arrangeFigure(this.#box);
  }

  async #load() {
    const status = this.#part(".actions > span");
    status.textContent = this.#words.FigureLoading;
    return editedPrograms.get(this.#box) ?? builtProgram(this.#box, (loaded, total) => {
      const percent = Math.round((100 * loaded) / total);
      if (this.#player.isBehind) status.textContent = `${this.#words.FigureLoading} ${percent} %`;
    });
  }

  #showProgress() {
    const { isBehind, isPlaying } = this.#player;
    this.#first.ariaBusy = this.#latest.ariaBusy = String(isBehind);
    const play = this.#part(".actions > .play");
    const name = isPlaying ? this.#words.Pause : this.#words.Play;
    if (play.textContent !== name) play.textContent = name; // WebKit drops a click whose text is replaced meanwhile
    if (!isBehind) this.#part(".actions > span").textContent = "";
  }

  /** @type {FigureView["draw"]} */
  async #draw({ items, live }, isCurrent) {
    const elements = itemElements(items, this.#box.dataset.alt ?? "", this.#words);
    // A picture that is put in the page before it is decoded would flicker.
    await Promise.allSettled(elements.map((element) => element instanceof HTMLImageElement && element.decode()));
    if (!isCurrent()) return;
    if (!this.#box.isConnected) return this.#player.stop();
    this.#replaceOutput(elements);
    if (live) {
      // A handle that is on its way does not go back to where this frame has it.
      const staysPut = (/** @type {HTMLElement} */ handle) => this.#player.hasMoved || handle === this.#drag?.handle;
      updateControls(this.#knobs, safeMarkup(live.Form, true), staysPut);
      this.#part(".actions > .play").hidden = live.FrameRate === 0;
      const wasOutOfRange = this.#showValues();
      if (wasOutOfRange) {
        this.#address.write(this.#values);
        this.#player.restart();
      }
    }
    lectern.arrangeFigure(this.#box);
  }

  /**
   * The output never gets shorter, so that the controls below it stay under the pointer.
   * @param {HTMLElement[]} elements
   */
  #replaceOutput(elements) {
    this.#latest.style.minHeight = `${Math.max(this.#first.offsetHeight, this.#latest.offsetHeight)}px`;
    this.#first.classList.add("replaced");
    this.#latest.replaceChildren(...elements);
    this.#part(".actions > span").textContent = "";
    lectern.enhance(this.#latest);
  }

  /**
   * Puts a message in the output's place, as that would be for other values than the controls have.
   * @param {unknown} error
   */
  #fail(error) {
    const words = this.#words;
    let text = `${words.FigureCannotRun}\n${error}`;
    if (error instanceof DownloadError) text = words.FigureNotLoaded;
    if (error instanceof OtherBuildError) text = words.FigureOutdated;
    if (error instanceof FigureError) text = error.message;
    const elements = itemElements([{ Kind: itemKinds.error, Text: text }], "", words);
    elements[0].role = "alert";
    this.#replaceOutput(elements);
  }
}
