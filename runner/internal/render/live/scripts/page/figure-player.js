// Decides when a hands-on figure runs: anew after each move, and frame by frame while it plays.
/* global FileArrived */
/* exported FigurePlayer */

/**
 * @typedef {object} FigureView what a player needs of its figure
 * @property {() => Promise<FigureProgram>} load
 * @property {() => Map<string, string>} values
 * @property {(state: FigureState, isCurrent: () => boolean) => Promise<void>} draw
 * @property {(error: unknown) => void} fail
 * @property {() => void} onChange told when isBehind or isPlaying may have changed
 */

class FigurePlayer {
  #runner;
  #view;
  /** A new run is wanted. */
  #moved = false;
  /** The run has more frames. */
  #hasMore = false;
  /** The reader has pressed Pause. That holds for later runs too, which stop at their first frame. */
  #paused = false;
  #working = false;
  #stops = 0;
  /** Ends the wait between two frames. */
  #wake = () => {};
  /** What is on the page is not yet for the controls' values. */
  isBehind = false;

  /**
   * @param {FigureRunner} runner
   * @param {FigureView} view
   */
  constructor(runner, view) {
    this.#runner = runner;
    this.#view = view;
  }

  get isPlaying() {
    return this.#working && !this.#paused;
  }

  /** A control has moved since the run began. */
  get hasMoved() {
    return this.#moved;
  }

  /** Abandons the run for one with the controls' new values. */
  restart() {
    this.#moved = true;
    this.isBehind = true;
    this.#runner.abandon();
    this.#wake();
    this.#work();
  }

  /** Pauses, or goes on, or plays again from the start. */
  toggle() {
    this.#paused = this.isPlaying;
    if (!this.#paused && !this.#working && !(this.#hasMore && this.#runner.isOpen)) this.restart();
    else this.#work();
  }

  /** Gives up all work, and draws nothing more of it. */
  stop() {
    this.#stops++;
    this.#moved = this.#hasMore = this.#paused = this.isBehind = false;
    if (this.#working) this.#runner.close();
    this.#wake();
    this.#view.onChange();
  }

  async #work() {
    const wasWorking = this.#working;
    this.#working = true;
    this.#view.onChange();
    if (wasWorking) return;
    while (this.#moved || (this.#hasMore && !this.#paused)) {
      const stops = this.#stops;
      const isCurrent = () => stops === this.#stops;
      try {
        await this.#advance(isCurrent);
      } catch (error) {
        this.#hasMore = false;
        const isAbandoned = error instanceof DOMException && error.name === "AbortError";
        if (isAbandoned || !isCurrent()) continue;
        if (error instanceof FileArrived) {
          this.#moved = true;
          continue;
        }
        this.#moved &&= this.#runner.isOpen; // else the next move tries again
        this.#view.fail(error);
      }
    }
    this.#working = this.isBehind = false;
    this.#view.onChange();
  }

  /**
   * Makes one frame and shows it for its time.
   * @param {() => boolean} isCurrent false once the player has been stopped
   */
  async #advance(isCurrent) {
    const isFirst = this.#moved;
    if (isFirst && !this.#runner.isOpen) {
      const program = await this.#view.load();
      if (isCurrent()) await this.#runner.open(program);
      return;
    }
    this.#moved = false;
    const began = performance.now();
    const state = await (isFirst ? this.#runner.start(this.#view.values()) : this.#runner.next());
    this.#hasMore = state.live?.Paused ?? false;
    // A first frame is shown even if the control has moved on, so that the figure follows a drag.
    if (isFirst || !this.#moved) await this.#view.draw(state, isCurrent);
    this.isBehind = this.#moved;
    this.#view.onChange();
    if (this.#moved || !this.#hasMore || !state.live) return;
    const left = began + 1000 / state.live.FrameRate - performance.now();
    await new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      setTimeout(resolve, left);
    });
  }
}
