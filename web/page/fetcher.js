// Downloads a file and unzips it. As a worker, it spares the page's own thread both.

/** @type {(url: string, bytes: number, arrived: (bytes: number) => void) => Promise<ArrayBuffer>} */
export async function fetchWhole(url, bytes, arrived) {
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
  let total = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      total += chunk.length;
      arrived(chunk.length);
      next.enqueue(chunk);
    },
  });
  let stream = reply.body?.pipeThrough(counter);
  if (url.endsWith(".gzip")) stream = stream?.pipeThrough(new DecompressionStream("gzip"));
  const data = await new Response(stream).arrayBuffer();
  if (total !== bytes) throw new Error(`${url} was cut short`);
  return data;
}

/** @type {typeof fetchWhole} */
export function fetchInWorker(url, bytes, arrived) {
  const worker = new Worker(import.meta.url, { type: "module", name: "fetcher" });
  worker.postMessage({ url, bytes });
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error(`${url}: its worker did not start`));
    worker.onmessage = ({ data }) => {
      if (typeof data === "number") arrived(data);
      else if (data instanceof ArrayBuffer) resolve(data);
      else reject(new Error(data));
    };
  }).finally(() => worker.terminate());
}

if (!globalThis.document && self.name === "fetcher") {
  addEventListener("message", async ({ data: { url, bytes } }) => {
    const whole = await fetchWhole(url, bytes, (size) => postMessage(size)).catch(String);
    postMessage(whole, { transfer: typeof whole === "string" ? [] : [whole] });
  });
}
