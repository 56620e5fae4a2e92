// Keeps Go's compiler and linker, and Lectern's planner, in a worker, and loads their parts as they are needed.
// The worker's side is worker/tools.js.
/* global Helper, loadScript, loadPacked */
/* exported Toolbox */

/**
 * @typedef {"planner" | "compiler" | "linker"} Tool
 * @typedef {Record<Tool, Packed> & {packages: Record<string, Packed & {imports?: string[]}>}} Kit
 * @typedef {(loaded: number, total: number) => void} OnLoading
 */

class Toolbox {
  /** @type {Map<string, Promise<Toolbox>>} by the path of the kit */
  static #open = new Map();

  #helper = new Helper();
  #kit;
  /** @type {Map<string, {arrived: number, done: Promise<void>}>} the tools and packages that have been asked for */
  #parts = new Map();
  /** @type {Set<() => void>} called when more has arrived */
  #watchers = new Set();

  /**
   * @param {string} path of a kit's script
   * @returns {Promise<Toolbox>}
   */
  static async open(path) {
    const opening = Toolbox.#open.get(path) ?? loadScript(path).then(Toolbox.#start);
    Toolbox.#open.set(path, opening);
    const forget = () => Toolbox.#open.get(path) === opening && Toolbox.#open.delete(path);
    opening.catch(forget);
    const toolbox = await opening;
    if (!toolbox.#helper.ended) return toolbox;
    forget();
    return Toolbox.open(path);
  }

  /**
   * Waits for the worker, which cannot start while the page is busy with loading.
   * @param {Kit} kit
   */
  static async #start(kit) {
    const toolbox = new Toolbox(kit);
    await toolbox.#helper.call("openKit", kit);
    return toolbox;
  }

  /** @param {Kit} kit */
  constructor(kit) {
    this.#kit = kit;
  }

  /**
   * Returns some packages and all that they import.
   * @param {string[]} paths
   */
  closure(paths) {
    const all = new Set(paths);
    for (const path of all) this.#kit.packages[path]?.imports?.forEach((imported) => all.add(imported));
    return [...all].filter((path) => path in this.#kit.packages);
  }

  /**
   * Returns once the worker has some tools and packages.
   * @param {Tool[]} tools
   * @param {string[]} packages
   * @param {OnLoading} [onLoading]
   */
  async load(tools, packages, onLoading) {
    const wanted = [
      ...tools.map((name) => ({ job: "addTool", name, packed: this.#kit[name] })),
      ...packages.map((name) => ({ job: "addArchive", name, packed: this.#kit.packages[name] })),
    ];
    const parts = wanted.map(({ job, name, packed }) => this.#loadPart(job, name, packed));
    const total = wanted.reduce((sum, { packed }) => sum + packed.size, 0);
    const report = () => {
      const loaded = parts.reduce((sum, part) => sum + part.arrived, 0);
      if (loaded < total) onLoading?.(loaded, total);
    };
    this.#watchers.add(report);
    try {
      report();
      await Promise.all(parts.map((part) => part.done));
    } finally {
      this.#watchers.delete(report);
    }
  }

  /**
   * @param {string} job
   * @param {string} name
   * @param {Packed} packed
   */
  #loadPart(job, name, packed) {
    const key = `${job} ${name}`;
    const known = this.#parts.get(key);
    if (known) return known;
    const part = { arrived: 0, done: Promise.resolve() };
    /** @param {number} bytes */
    const count = (bytes) => {
      part.arrived += bytes;
      for (const watcher of this.#watchers) watcher();
    };
    // The worker undoes the gzip, while the page loads more.
    /** @param {Uint8Array<ArrayBuffer>[]} parts */
    const handOver = (parts) => this.#helper.call(job, { name, parts }, { transfer: parts.map((bytes) => bytes.buffer) });
    part.done = loadPacked(packed, count, handOver);
    // This is a step of its own, as a failure in it is not one of the download.
    if (job === "addTool") part.done = part.done.then(() => this.#helper.call("compileTool", name));
    part.done.catch(() => this.#parts.delete(key)); // so that it is tried again
    this.#parts.set(key, part);
    return part;
  }

  /**
   * Returns the planner's answer to a request.
   * @param {"plan" | "read" | "answers"} question
   * @param {unknown} request
   * @param {Uint8Array} [said] by a program
   */
  async ask(question, request, said) {
    await this.load(["planner"], []);
    return this.#helper.call("ask", { question, request, said });
  }

  /**
   * Compiles and links a program whose packages are loaded.
   * @param {{files: Record<string, string>, packages: string[]}} program
   * @returns {Promise<{module?: Uint8Array, complaints?: string}>}
   */
  build(program) {
    return this.#helper.call("build", program);
  }

  /** Ends the worker unless it is soon free, as the reader has given up on what it is doing. */
  giveUp() {
    const patience = 30_000; // milliseconds
    const timer = setTimeout(() => this.#helper.stop(), patience);
    const spare = () => clearTimeout(timer);
    this.#helper.call("isFree", null).then(spare, spare);
  }
}
