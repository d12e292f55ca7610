// The page's end of keeper.js, the service worker that keeps the site for use offline.
// A site that is served by plain http, other than from localhost, is not allowed one.

const workers = navigator.serviceWorker;
const PATIENCE = 1000; // ms

/** Resolves once what is fetched will be kept, so that Python need never be fetched twice. */
export function keeping() {
  const registered = workers?.register(new URL("../../keeper.js", import.meta.url));
  return new Promise((done) => {
    if (!workers || workers.controller) return done();
    workers.addEventListener("controllerchange", done);
    registered.catch(done);
    setTimeout(done, PATIENCE);
  });
}

export async function keepTheRest() {
  (await workers?.ready)?.active.postMessage("keep the rest");
}
