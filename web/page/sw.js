// The service worker, which keeps the whole site for offline play. The build fills in SITE, and
// puts this file at the top of the site.
//
// A version is installed whole or not at all. It takes over at once, but only for the next page
// that is opened: one that is running goes on asking for its own version's files, by their hashes.

/** @type {{page: string, files: string[]}} */
const SITE = JSON.parse("$site");
/** @type {any} TypeScript cannot have a page's types and a worker's at once. */
const worker = globalThis;
/** @type {string} */
const SCOPE = worker.registration.scope;
const PREFIX = `bumpcade ${SCOPE} `;
const OURS = PREFIX + SITE.page;

async function install() {
  await caches.delete(OURS); // What an earlier try left may have been cut off too.
  const cache = await caches.open(OURS);
  const keep = async (/** @type {string} */ path) => {
    const url = SCOPE + path;
    const hashed = path.includes("/");
    const known = hashed && (await caches.match(url));
    const reply = known || (await fetch(url, { cache: hashed ? "default" : "reload" }));
    if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
    if (!path && !(await reply.clone().text()).includes(SITE.page)) {
      throw new Error("The host still serves another version's page");
    }
    await cache.put(url, reply);
  };
  // WebKit cannot write a file again whose writing was cut off, so a failure waits for the rest.
  const jobs = SITE.files.map(keep);
  await Promise.allSettled(jobs);
  await Promise.all(jobs);
  await worker.skipWaiting();
}

/** Older versions go once no other tab could be running one. A newer one may be installing. */
async function sweep() {
  if ((await worker.clients.matchAll()).length > 1) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, names.indexOf(OURS)).map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const url = request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  const kept = (await caches.match(url, { cacheName: OURS })) ?? (await caches.match(url));
  return kept ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(worker.clients.claim());
});
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return;
  event.respondWith(answer(request));
  if (request.url.endsWith(`${SITE.page}/site.json`)) event.waitUntil(sweep());
});
