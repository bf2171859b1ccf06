// Keeps the page, so that it opens without the server and a return waits for no network.
//
// The page lists the files that offline play needs, and is kept only once all of them are. So the kept page is always
// whole, and this script need not change with a release. Nothing about a player is kept here.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** The site's root, which may be a sub-path. It is the address of the kept page, and the name of the cache. */
const ROOT = worker.registration.scope;
/** The addresses at which the kept page is shown without asking the server first. */
const TABLES = [ROOT, `${ROOT}offline`];
/** How long any other address, or a reload, waits for the server. */
const PATIENCE_MS = 3000;

worker.addEventListener("install", (event) => event.waitUntil(renew().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { url, mode } = event.request;
  if (url.startsWith(`${ROOT}download/`)) return; // The kept page must never be saved in place of a backup.
  if (mode === "navigate") {
    event.respondWith(pageFor(event.request));
    event.waitUntil(renew().catch(() => {})); // Without a server, the kept page stays as it is.
  } else if (url === ROOT)
    event.respondWith(renew()); // The page asks for this before it reloads itself.
  else if (url.startsWith(`${ROOT}bundle/`) || url.startsWith(`${ROOT}locales/`))
    event.respondWith(kept(url).then((file) => file ?? fetch(event.request)));
});

/** @param {string} url */
const kept = (url) => caches.match(url, { cacheName: ROOT, ignoreVary: true });

/** @param {Request} request */
async function pageFor(request) {
  const page = await kept(ROOT);
  if (!page) return fetch(request);
  const isReload = request.cache === "no-cache" || request.cache === "reload";
  if (TABLES.includes(request.url) && !isReload) return page;
  // A proxy answers with an error page of its own while the server is down.
  const served = fetch(request).then((reply) => (reply.status > 501 ? page : reply));
  return Promise.race([served.catch(() => page), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, page))]);
}

/** Fetches the page, which may be of a new release or in another language, and keeps it. Returns the server's reply. */
async function renew() {
  const reply = await fetch(ROOT, { redirect: "manual" });
  if (reply.status >= 500) return reply;
  const files = await filesOf(reply);
  if (!files.length)
    await retire(); // Something else is served at this address now, such as a proxy's sign-in page.
  else {
    await keep(reply.clone(), files).catch((error) => {
      if (error.name !== "QuotaExceededError") throw error;
      return retire(); // Otherwise the older page would be shown for ever.
    });
  }
  return reply;
}

/** @param {Response} page @param {string[]} files */
async function keep(page, files) {
  const cache = await caches.open(ROOT);
  const held = (await cache.keys()).map(({ url }) => url);
  const missing = files.filter((url) => !held.includes(url));
  // The last page's files stay for one more release, since a tab may still be running it.
  const needed = [ROOT, ...files, ...(await filesOf(await kept(ROOT)))];
  await cache.addAll(missing);
  await cache.put(ROOT, page);
  if (missing.length) await Promise.all(held.filter((url) => !needed.includes(url)).map((url) => cache.delete(url)));
}

/** The addresses of the files that a page lists. @param {Response | undefined} page @returns {Promise<string[]>} */
async function filesOf(page) {
  const list = page?.ok && (await page.clone().text()).match(/id="offline">(.*?)<\/script>/)?.[1];
  return list ? JSON.parse(list).map((/** @type {string} */ path) => new URL(path, ROOT).href) : [];
}

const retire = () => Promise.all([caches.delete(ROOT), worker.registration.unregister()]);
