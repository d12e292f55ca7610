// The service worker. The build puts FILES, a list of the site's files, above this.
// An asset never changes, so a kept one is used at once. A page is fetched afresh if it can be.

const CACHE = `leastsq ${registration.scope}`;
const OURS = new Set(FILES.map((name) => new URL(name, registration.scope).href));
const isAsset = (address) => address.startsWith(`${registration.scope}assets/`);

async function answer(event, address) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(address);
  if (kept && isAsset(address)) return kept;
  try {
    const response = await fetch(event.request);
    if (response.ok) event.waitUntil(cache.put(address, response.clone()));
    return response;
  } catch {
    return kept ?? Response.error();
  }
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
    // A browser refuses a kept page that came by way of a redirection.
    if (response.ok) await cache.put(address, new Response(response.body, response));
  }
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(forgetOlderSite().then(() => clients.claim())));
addEventListener("message", (event) => event.waitUntil(keepTheRest()));
addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (OURS.has(address) && event.request.method === "GET") event.respondWith(answer(event, address));
});
