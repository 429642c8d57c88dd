// A worker that downloads one file and unzips it, so that the page's own thread does neither.
// It sends the size of each piece that arrives, and then the file as a Blob, or else null.

/** @type {(url: string, bytes: number) => Promise<Blob | null>} */
async function fetchWhole(url, bytes) {
  const reply = await fetch(url);
  if (!reply.ok) return null;
  let total = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      total += chunk.length;
      postMessage(chunk.length);
      next.enqueue(chunk);
    },
  });
  let stream = reply.body?.pipeThrough(counter);
  if (url.endsWith(".gzip")) stream = stream?.pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(stream).arrayBuffer();
  return total === bytes ? new Blob([data]) : null;
}

addEventListener("message", async ({ data: { url, bytes } }) => {
  postMessage(await fetchWhole(url, bytes).catch(() => null));
});
