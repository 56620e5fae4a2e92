// Loads the files that the build packed: gzip in base64, cut into scripts, which load from a disk too.
/* global lectern, gunzip */
/* exported decodeBase64, loadPacked, unpackAll, DownloadError, OtherBuildError */

/**
 * @typedef {object} Packed
 * @property {string[]} parts the scripts, from the site's root
 * @property {number} size of the gzip, in bytes
 */

/** A file of the site did not arrive whole. Asking for it again makes a new attempt. */
class DownloadError extends Error {}

/** What arrived is of another build of the site than the page. */
class OtherBuildError extends DownloadError {}

/**
 * @param {string} base64
 * @returns {Uint8Array<ArrayBuffer>}
 */
function decodeBase64(base64) {
  const { fromBase64 } = /** @type {any} */ (Uint8Array); // browsers have had it since 2025, and it is much faster
  if (fromBase64) return fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Each of these queues loads one script at a time. Asked for all at once, they would all arrive late. */
const loadingQueues = Array.from({ length: 16 }, () => Promise.resolve());
let lastQueue = 0;

/**
 * Returns the bytes in a script.
 * @param {string} path
 */
function loadInTurn(path) {
  lastQueue = (lastQueue + 1) % loadingQueues.length;
  const loading = loadingQueues[lastQueue].then(() => lectern.load(path));
  loadingQueues[lastQueue] = loading.then(() => {}, () => {});
  return loading.then(decodeBase64);
}

/** @type {WeakSet<Packed>} those of which the browser may have cached a damaged copy */
const failedBefore = new WeakSet();

/**
 * Loads a packed file, and returns what open makes of the parts of its gzip.
 * @template T
 * @param {Packed} packed
 * @param {(bytes: number) => void} onPart told the size of each part that arrives
 * @param {(parts: Uint8Array<ArrayBuffer>[]) => Promise<T>} open
 */
async function loadPacked(packed, onPart, open) {
  const fresh = failedBefore.has(packed) ? `?${Date.now()}` : "";
  const parts = packed.parts.map(async (path) => {
    const bytes = await loadInTurn(path + fresh);
    onPart(bytes.length);
    return bytes;
  });
  try {
    return await open(await Promise.all(parts));
  } catch (cause) {
    failedBefore.add(packed);
    throw new DownloadError(packed.parts[0], { cause });
  }
}

/**
 * Returns the contents of several packed files.
 * @param {Packed[]} files
 * @param {(loaded: number, total: number) => void} [onProgress]
 */
function unpackAll(files, onProgress) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let loaded = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    loaded += bytes;
    onProgress?.(loaded, total);
  };
  return Promise.all(files.map((file) => loadPacked(file, count, gunzip)));
}
