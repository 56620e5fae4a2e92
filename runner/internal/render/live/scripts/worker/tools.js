// Runs Go's compiler and linker, and Lectern's planner, for page/toolbox.js.
/* global jobs, Disk, Machine, gunzip */

{
  /** The kit's archives, as /kit/PATH.a, and the planner's requests and answers. */
  const disk = new Disk();
  /** @type {Record<string, WebAssembly.Module>} */
  const tools = {};
  /** @type {Record<string, Uint8Array<ArrayBuffer>>} */
  const uncompiled = {};
  /** @type {Machine | undefined} it stays, as it knows the packages' types */
  let planner;
  let printed = "";

  const decoder = new TextDecoder();
  /** @param {Uint8Array} bytes */
  const onOutput = (bytes) => {
    printed += decoder.decode(bytes, { stream: true });
  };
  /** @param {string} text */
  const encode = (text) => new TextEncoder().encode(text);
  /** @param {string} path */
  const archiveOf = (path) => `/kit/${path}.a`;

  /** @param {Kit} kit */
  jobs.openKit = (kit) => disk.put("/kit.json", encode(JSON.stringify(kit)));

  /** @param {{name: string, parts: Uint8Array<ArrayBuffer>[]}} tool */
  jobs.addTool = async ({ name, parts }) => {
    uncompiled[name] = await gunzip(parts);
  };

  /** @param {string} name */
  jobs.compileTool = async (name) => {
    const bytes = uncompiled[name];
    delete uncompiled[name];
    tools[name] = await WebAssembly.compile(bytes);
  };

  /** @param {{name: string, parts: Uint8Array<ArrayBuffer>[]}} archive */
  jobs.addArchive = async ({ name, parts }) => disk.put(archiveOf(name), await gunzip(parts));

  jobs.isFree = () => true;

  /** @param {{question: string, request: unknown, said?: Uint8Array}} input */
  jobs.ask = ({ question, request, said = new Uint8Array() }) => {
    printed = "";
    disk.put("/request.json", encode(JSON.stringify(request)));
    disk.put("/said", said);
    try {
      if (!planner) {
        planner = new Machine(tools.planner, { disk, onOutput, env: { GOGC: "400" } });
        planner.exports._initialize();
      }
      planner.exports[question]();
    } catch (cause) {
      planner = undefined;
      throw new Error(printed.split("\n")[0] || String(cause), { cause });
    }
    const answer = disk.find("/answer.json").content;
    disk.remove("/answer.json", false);
    return JSON.parse(new TextDecoder().decode(answer));
  };

  /** @param {{files: Record<string, string>, packages: string[]}} program */
  jobs.build = ({ files, packages }) => {
    const scratch = disk.copy();
    for (const [name, source] of Object.entries(files)) scratch.put("/" + name, encode(source));
    scratch.put("/importcfg", encode(packages.map((path) => `packagefile ${path}=${archiveOf(path)}\n`).join("")));
    // The tools are short-lived, so collecting garbage would be wasted.
    const env = { GOOS: "wasip1", GOARCH: "wasm", GOGC: "off", GOMEMLIMIT: "800MiB", PWD: "/" };
    /** @type {(tool: string, flags: string) => boolean} */
    const run = (tool, flags) => {
      const args = [tool, "-importcfg", "/importcfg", ...flags.split(" ")];
      return new Machine(tools[tool], { disk: scratch, onOutput, env, args }).run() === 0;
    };
    printed = "";
    const isBuilt =
      run("compiler", `-p main -complete -pack -o /main.a ${Object.keys(files).join(" ")}`) &&
      run("linker", "-s -w -o /main.wasm /main.a");
    return isBuilt ? { module: scratch.find("/main.wasm").content.slice() } : { complaints: printed };
  };
}
