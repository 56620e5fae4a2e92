// Runs cells, one run at a time, and shows what comes of it.
/* global lectern */
/* exported CellRuns */

/** Output that keeps coming is drawn once in so many milliseconds. */
const drawingPause = 100;

class CellRuns {
  /** @type {{owner: CellView, abort: AbortController} | null} */
  current = null;
  /** The cell from which the last run was started. @type {CellView | null} */
  lastOwner = null;

  /** @param {PageEditor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /**
   * Starts to load the compiler while the reader types. A failure is told when they run.
   * @param {CellView} view shows the progress
   */
  async prepare(view) {
    const { report } = view;
    const { engine, words } = this.editor;
    const isFree = () => this.current?.owner !== view && ["", words.Loading].includes(report.status.textContent ?? "");
    try {
      await engine.prepare((progress) => isFree() && report.progress({ ...progress, phase: "loading" }));
      engine.warmUp(view.cell.id).catch(() => {}); // a run tells what is wrong
    } catch {
      // The run will try again.
    }
    if (isFree()) report.say("");
  }

  /**
   * Runs a cell. In an exercise, the answer and the checks run with it.
   * @param {CellView} view
   */
  runCell(view) {
    const exercise = this.editor.exercises[this.editor.work.exerciseOf(view.cell)];
    const cells = view.place.role === "solution" ? [] : (exercise?.cells() ?? []);
    const ids = cells.filter((cell) => this.editor.work.data.places[cell.index].runs).map((cell) => cell.id);
    return this.run(view, [...new Set([...ids, view.cell.id])]);
  }

  /**
   * Ends the run, if there is one.
   * @param {CellView} [owner] only if this cell started it
   */
  stop(owner = this.current?.owner) {
    if (!this.current || this.current.owner !== owner) return;
    this.current.abort.abort();
    this.current = null;
    owner.setRunning(false);
    owner.report.say(this.editor.words.Stopped);
  }

  /**
   * @param {CellView} owner
   * @param {string[]} ids
   */
  async run(owner, ids) {
    const { engine, work, views, words } = this.editor;
    this.stop();
    const current = { owner, abort: new AbortController() };
    this.current = current;
    this.lastOwner?.report.offer.replaceChildren();
    this.lastOwner = null;
    owner.report.clear();
    owner.report.say(words.Compiling);
    owner.setRunning(true);

    // The reader may type on during the run, so what it is a run of is noted now.
    const origins = new Map(work.cells.map(({ id, text }) => [id, { text, edits: work.editsAbove(id) }]));
    const exercises = this.editor.exercises.map((exercise) => ({ exercise, basis: exercise.basis() }));
    /** @type {(id: string, items: Item[], stamp: string | null, source?: FigureSource) => void} */
    const draw = (id, items, stamp, source) => {
      const [view, origin] = [views.get(id), origins.get(id)];
      if (!view || !origin || !(ids.includes(id) || view.output.outdated)) return;
      view.output.show(items, view.place.alt || words.Picture, { ...origin, stamp }, source);
    };
    const early = this.#drawsEarly(current.abort.signal, (id, items) => ids.includes(id) && draw(id, items, null));

    try {
      const result = await engine.run(work.edits(), ids, {
        signal: current.abort.signal,
        onProgress: (progress) => this.current === current && owner.report.progress(progress),
        onOutput: early.add,
      });
      if (this.current !== current) return;
      early.cancel();
      this.editor.marks.askAgain();
      for (const [id, cell] of Object.entries(result.cells)) {
        draw(id, cell.items, cell.stamp, result.program && { program: result.program, cell: cell.index });
      }
      owner.report.say(result.faults.length > 0 ? "" : words.Done);
      this.#showFaults(owner, ids, result.faults);
      owner.report.listChecks(ids.flatMap((id) => result.cells[id]?.checks ?? []));
      for (const { exercise, basis } of exercises) exercise.takeRun(owner, ids, result, basis);
      this.lastOwner = result.faults.length > 0 ? null : owner;
    } catch (error) {
      if (this.current !== current) return;
      owner.report.say("");
      owner.report.listFaults([{ where: "", message: error instanceof Error ? error.message : String(error) }]);
    }
    this.current = null;
    owner.setRunning(false);
    this.editor.refresh();
  }

  /**
   * Draws output while it comes, but not so often that endless output could keep the page busy.
   * @param {AbortSignal} signal
   * @param {(id: string, items: Item[]) => void} draw
   */
  #drawsEarly(signal, draw) {
    /** @type {Map<string, Item[]>} */
    const waiting = new Map();
    let timer = 0;
    let pause = drawingPause;
    const flush = () => {
      const start = performance.now();
      for (const [id, items] of waiting) draw(id, items);
      if (waiting.size > 0) this.editor.marks.update();
      waiting.clear();
      timer = 0;
      pause = drawingPause + 4 * (performance.now() - start);
    };
    signal.addEventListener("abort", flush);
    return {
      /** @type {(id: string, items: Item[]) => void} */
      add(id, items) {
        if (signal.aborted) return;
        waiting.set(id, items);
        timer ||= setTimeout(flush, pause);
      },
      cancel: () => waiting.clear(),
    };
  }

  /**
   * Lists the errors below the cell that was run, and marks their lines in whichever cell they are.
   * @param {CellView} owner
   * @param {string[]} ids
   * @param {RunFault[]} faults
   */
  #showFaults(owner, ids, faults) {
    const { views, words } = this.editor;
    /** @param {CellView} view */
    const markLines = (view) => {
      const own = faults.filter(({ id, line }) => id === view.cell.id && line > 0);
      view.textbox?.markLines(own.map(({ line }) => line));
    };
    for (const view of views.values()) {
      markLines(view);
      view.report.listFaults([]);
      if (view !== owner && ids.includes(view.cell.id)) view.report.clear();
    }
    owner.report.listFaults(
      faults.map(({ id, line, column, message }) => {
        const view = views.get(id);
        if (!view?.place.runs || (view === owner && !line)) return { where: "", message };
        const goTo = () => {
          view.edit();
          markLines(view);
          view.textbox?.goTo(line, column);
        };
        const where = lectern.fill(view === owner ? words.Line : words.LineElsewhere, { n: line || 1 });
        return { where, message, goTo };
      }),
    );
  }
}
