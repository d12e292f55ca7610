// The service worker. The build puts FILES, a list of the site's files, above this.
// An asset never changes, so a kept one is used at once. A page is fetched afresh if it can be.

const CACHE = `leastsq ${registration.scope}`;
const OURS = new Set(FILES.map((name) => new URL(name, registration.scope).href));
const isAsset = (address) => address.startsWith(`${registration.scope}assets/`);

// Older servers do not know these types, and without them a browser refuses to run Python.
const TYPES = { mjs: "text/javascript", wasm: "application/wasm" };

/** A copy is also not marked as redirected, which would bar it from serving as a page. */
function copyToKeep(response, address) {
  const copy = new Response(response.body, response);
  const type = TYPES[address.split(".").at(-1)];
  if (type) copy.headers.set("Content-Type", type);
  return copy;
}

async function answer(event, address) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(address);
  if (kept && isAsset(address)) return kept;
  const response = await fetch(event.request).catch(() => null);
  if (!response?.ok) return response ?? kept ?? Response.error();
  const copy = copyToKeep(response, address);
  event.waitUntil(cache.put(address, copy.clone()));
  return copy;
}

async function forgetOlderSite() {
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) if (!OURS.has(url) || !isAsset(url)) await cache.delete(url);
}

async function keepTheRest() {
  const cache = await caches.open(CACHE);
  for (const address of OURS) {
    if (await cache.match(address)) continue;
    const response = await fetch(address, { cache: "no-cache" });
    if (response.ok) await cache.put(address, copyToKeep(response, address));
  }
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(forgetOlderSite().then(() => clients.claim())));
addEventListener("message", (event) => event.waitUntil(keepTheRest()));
addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (OURS.has(address) && event.request.method === "GET") event.respondWith(answer(event, address));
});
