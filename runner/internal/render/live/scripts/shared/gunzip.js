// Undoes gzip, in the page or in a worker.
/* exported gunzip */

/**
 * Returns the content of a gzip file that comes in parts.
 * @param {Uint8Array<ArrayBuffer>[]} parts
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function gunzip(parts) {
  const gzip = new ReadableStream({
    start(stream) {
      for (const bytes of parts) stream.enqueue(bytes);
      stream.close();
    },
  });
  const content = new Response(gzip.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await content.arrayBuffer());
}
