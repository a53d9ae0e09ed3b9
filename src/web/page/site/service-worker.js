// Keeps one whole version of the site. The builder puts this file at the top of the site, and fills in BUILD.

/** @type {{version: string, hashes: Record<string, string>}} the hash of each file but the page itself */
const BUILD = { version: "", hashes: {} };

const worker = /** @type {any} */ (self);
/** @type {string} */
const HOME = worker.registration.scope;
/** Other sites may share the origin. */
const PREFIX = `cardsharp ${HOME} `;
const CACHE = PREFIX + BUILD.version;

/**
 * @param {string} url
 * @param {string} [integrity]
 */
async function fresh(url, integrity) {
  const response = await fetch(url, { cache: "no-cache", integrity });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/** A site that is half uploaded fails here, and the old version stays. */
async function install() {
  const [cache, page] = await Promise.all([caches.open(CACHE), fresh(HOME)]);
  // Some hosts add to a page, so it has no hash.
  if (!(await page.clone().text()).includes(BUILD.version)) throw new Error("the page is of another version");
  const files = Object.entries(BUILD.hashes);
  await Promise.all(files.map(async ([path, hash]) => cache.put(HOME + path, await fresh(HOME + path, hash))));
  await cache.put(HOME, page);
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true }).catch(() => null)) ?? fetch(request);
}

/**
 * Another tab would go on with the old page and the new files.
 * @param {{postMessage: (message: string) => void}} asker
 */
async function takeOver(asker) {
  /** @type {{url: string}[]} */
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(HOME)).length > 1) asker.postMessage("other tabs are open");
  else await worker.skipWaiting();
}

/** @type {(name: string, listener: (event: any) => void) => void} */
const on = (name, listener) => worker.addEventListener(name, listener);

on("install", (event) => event.waitUntil(install()));
on("activate", (event) => event.waitUntil(activate()));
on("fetch", (event) => event.request.method === "GET" && event.respondWith(respond(event.request)));
on("message", (event) => event.waitUntil(takeOver(event.source)));
