// The service worker, which answers from the caches that downloads.js fills.
// The page itself comes from the network if it can, so that a new build is taken at once.

/** @type {any} */
const serviceWorker = self; // its types cannot be loaded beside those of a page

/** @param {Request} request */
async function respond(request) {
  if (request.mode !== "navigate") return (await caches.match(request)) ?? fetch(request);
  try {
    return await fetch(request);
  } catch {
    const cached =
      (await caches.match(request)) ?? (await caches.match(serviceWorker.registration.scope));
    return cached ?? Response.error();
  }
}

serviceWorker.onfetch = (/** @type {any} */ event) => {
  if (event.request.url.startsWith(serviceWorker.registration.scope)) {
    event.respondWith(respond(event.request));
  }
};
