// Answers what a chapter's cells give with a reader's edits. The planner lowers them, Go's compiler and
// linker build them, and a worker runs them. Package browser/planner describes the plans and outcomes.
/* global lectern, ChapterCode, Toolbox, DownloadError, runProgram, prepareRun, newWireToken, obstacleText */
/* exported openEngine */

/**
 * @typedef {object} CellEdit a reader's text for a step, or an added cell; it has one of step, after and before
 * @property {string} id that of a step without an edit is its number
 * @property {string} text
 * @property {number} [step]
 * @property {number} [after] -1 for the top
 * @property {number} [before] it is then in that step's exercise
 * @property {boolean} [exercise] with after: it is in that step's exercise
 *
 * @typedef {{phase: "loading" | "compiling" | "running", loaded?: number, total?: number, id?: string}} RunProgress
 * @typedef {{id: string, line: number, column: number, message: string}} RunFault
 *
 * @typedef {object} CellOutcome
 * @property {Item[]} items
 * @property {boolean} failed
 * @property {{passed: boolean, message: string}[]} checks
 * @property {boolean} onChangedLesson it is a target that needs the reader's changes to the lesson
 * @property {string} stamp
 * @property {number} index its number in the program
 *
 * @typedef {object} RunOutcome
 * @property {Record<string, CellOutcome>} cells those that ran, by id
 * @property {RunFault[]} faults
 * @property {FigureProgram} [program] for the hands-on figures that it showed
 *
 * @typedef {object} RunOptions
 * @property {AbortSignal} [signal]
 * @property {(progress: RunProgress) => void} [onProgress]
 * @property {(id: string, items: Item[]) => void} [onOutput] all that a cell has shown so far
 *
 * @typedef {{Label: string, Title: string, Text: string, Cells: {Code: string, Helper: boolean}[] | null}} ReadAnswer
 */

/**
 * @param {string} chapterName
 * @param {Record<string, string>} [words] in the chapter's language
 */
function openEngine(chapterName, words = lectern.words) {
  return new Engine(chapterName, words);
}

class Engine {
  #chapterName;
  #words;
  #isWarm = false;

  /**
   * @param {string} chapterName
   * @param {Record<string, string>} words
   */
  constructor(chapterName, words) {
    this.#chapterName = chapterName;
    this.#words = words;
  }

  /**
   * Loads what a first run needs.
   * @param {(progress: RunProgress) => void} [onProgress]
   */
  prepare(onProgress) {
    return this.#explained(async () => {
      await this.#loadAll(Engine.#onLoading(onProgress));
    });
  }

  /**
   * Builds a cell's program and throws it away, unless the tools have been used. They are several times
   * slower at first, while the browser compiles them, and that time is best spent while the reader types.
   * @param {string} id of a step
   */
  async warmUp(id) {
    if (this.#isWarm) return;
    const { toolbox } = await this.#open();
    const [source] = (await this.#plan([], [id])).programs ?? [];
    if (!source) return;
    await toolbox.load([], source.packages);
    if (this.#isWarm) return;
    this.#isWarm = true;
    await toolbox.build(source);
  }

  /**
   * Returns a text for each cell and value in prose, by id, that stays the same for as long as its output holds.
   * It is "" while that is the page's own.
   * @param {CellEdit[]} edits
   * @returns {Promise<Record<string, string>>}
   */
  stamps(edits) {
    return this.#explained(async () => (await this.#plan(edits, [])).stamps);
  }

  /**
   * Returns the answers in an answers file.
   * @param {string} text
   * @returns {Promise<ReadAnswer[]>}
   */
  readAnswers(text) {
    return this.#explained(async () => (await (await this.#open()).toolbox.ask("answers", text)) ?? []);
  }

  /**
   * Runs some cells, after those that they need. It rejects at once if the signal is aborted.
   * @param {CellEdit[]} edits
   * @param {string[]} targets
   * @param {RunOptions} [options]
   * @returns {Promise<RunOutcome>}
   */
  run(edits, targets, { signal = new AbortController().signal, onProgress, onOutput } = {}) {
    /** @type {Required<RunOptions>} */
    const options = {
      signal,
      onProgress: (progress) => signal.aborted || onProgress?.(progress),
      onOutput: (id, items) => signal.aborted || onOutput?.(id, items),
    };
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      this.#isWarm = true;
      const abort = () => {
        reject(signal.reason);
        this.#open().then(({ toolbox }) => toolbox.giveUp(), () => {});
      };
      signal.addEventListener("abort", abort);
      this.#explained(() => this.#runPastObstacles(edits, targets, options))
        .then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", abort));
    });
  }

  /**
   * Puts a failed download into the reader's words.
   * @template T
   * @param {() => Promise<T>} work
   */
  async #explained(work) {
    try {
      return await work();
    } catch (cause) {
      throw cause instanceof DownloadError ? new Error(this.#words.DownloadFailed, { cause }) : cause;
    }
  }

  /** @param {(progress: RunProgress) => void} [onProgress] */
  static #onLoading(onProgress) {
    /** @type {OnLoading} */
    return (loaded, total) => onProgress?.({ phase: "loading", loaded, total });
  }

  async #open() {
    const chapter = await ChapterCode.load(this.#chapterName);
    return { chapter, toolbox: await Toolbox.open(chapter.description.kit) };
  }

  /** @param {OnLoading} onLoading */
  async #loadAll(onLoading) {
    const { chapter, toolbox } = await this.#open();
    const packages = toolbox.closure(chapter.description.imports ?? []);
    await toolbox.load(["compiler", "planner", "linker"], packages, onLoading);
    prepareRun();
    return { chapter, toolbox };
  }

  /**
   * @param {CellEdit[]} edits
   * @param {string[]} targets
   * @param {OnLoading} [onLoading]
   */
  async #plan(edits, targets, onLoading) {
    const { chapter, toolbox } = await this.#open();
    for (;;) {
      const plan = await toolbox.ask("plan", { sheet: chapter.description.sheet, edits, targets });
      if (!plan.missing) return plan;
      await toolbox.load([], toolbox.closure(plan.missing), onLoading);
    }
  }

  /**
   * A cell of the lesson that fails although nothing has changed for it cannot run in a browser. The others
   * then do without it, if they can.
   * @param {CellEdit[]} edits
   * @param {string[]} targets
   * @param {Required<RunOptions>} options
   */
  async #runPastObstacles(edits, targets, options) {
    const { chapter } = await this.#loadAll(Engine.#onLoading(options.onProgress));
    for (;;) {
      const outcome = await this.#attempt(edits, targets, options);
      const [id, failed] = Object.entries(outcome.cells).find(([, cell]) => cell.failed) ?? [];
      const step = chapter.description.sheet.steps[edits.find((edit) => edit.id === id)?.step ?? Number(id)];
      if (failed?.stamp !== "" || step.role || step.obstacle) return outcome;
      step.obstacle = { kind: "Failure", name: outcome.faults[0].message.split("\n")[0] };
    }
  }

  /**
   * @param {CellEdit[]} edits
   * @param {string[]} targets
   * @param {Required<RunOptions>} options
   * @returns {Promise<RunOutcome>}
   */
  async #attempt(edits, targets, options) {
    const onLoading = Engine.#onLoading(options.onProgress);
    const { chapter, toolbox } = await this.#open();
    options.signal.throwIfAborted();
    options.onProgress({ phase: "compiling" });
    const plan = await this.#plan(edits, targets, onLoading);
    if (plan.faults) return { cells: {}, faults: plan.faults.map((/** @type {any} */ fault) => this.#worded(fault)) };

    const loading = chapter.loadFiles(chapter.wantedBy(plan.running ?? [], plan.needed ?? []));
    loading.catch(() => {}); // it is awaited below, unless the cells do not compile
    /** @type {Record<number, Uint8Array>} */
    const modules = {};
    for (const source of plan.programs) {
      await toolbox.load([], source.packages, onLoading);
      options.signal.throwIfAborted();
      options.onProgress({ phase: "compiling" });
      const { module, complaints } = await toolbox.build(source);
      if (!module) return toolbox.ask("read", { cells: plan.cells, complaints });
      modules[source.cell] = module;
    }
    await loading;

    const { [-1]: module, ...standalone } = modules;
    const settings = [chapter.env.GODEBUG, ...(plan.debug ?? [])].filter(Boolean);
    const env = { ...chapter.env, GODEBUG: settings.join(","), LECTERN_WIRE_2: newWireToken() };
    const program = { module, standalone, files: chapter.files, folders: chapter.description.folders, env };
    const { said, status, stopped } = await this.#execute(chapter, program, plan.cells.ids, options);

    const memory = parseInt(chapter.env.GOMEMLIMIT) << 20;
    const end = { cells: plan.cells, token: env.LECTERN_WIRE_2, memory, status, stopped };
    /** @type {RunOutcome} */
    const outcome = await toolbox.ask("read", end, said);
    for (const [id, cell] of Object.entries(outcome.cells)) {
      cell.stamp = plan.stamps[id];
      cell.onChangedLesson = plan.onChangedLesson?.includes(id) ?? false;
      cell.index = plan.cells.ids.indexOf(id);
    }
    return { ...outcome, program: { ...program, chapter } };
  }

  /**
   * Runs a program, again if it turns out to need a file that is not loaded, and keeps its slow cells' values.
   * @param {ChapterCode} chapter
   * @param {FigureProgram & {standalone: Record<number, Uint8Array>}} program
   * @param {string[]} ids of its cells
   * @param {Required<RunOptions>} options
   */
  async #execute(chapter, program, ids, { signal, onProgress, onOutput }) {
    for (;;) {
      const end = await runProgram(program, {
        signal,
        onCell: (cell) => onProgress({ phase: "running", id: ids[cell] }),
        onItems: (cell, items) => onOutput(ids[cell], items),
      });
      chapter.keep(end.made, end.removed);
      if (end.lacking === undefined) return end;
      await chapter.loadFiles([end.lacking], Engine.#onLoading(onProgress));
    }
  }

  /**
   * @param {RunFault & {obstacle?: Obstacle, indirect?: boolean}} fault
   * @returns {RunFault}
   */
  #worded({ obstacle, indirect, ...fault }) {
    if (!obstacle) return fault;
    const lead = indirect ? this.#words.CannotRunNeeded : this.#words.CannotRun;
    return { ...fault, message: lectern.fill(lead, { why: obstacleText(obstacle, this.#words) }) };
  }
}

lectern.openEngine = openEngine; // for tests and benchmarks
