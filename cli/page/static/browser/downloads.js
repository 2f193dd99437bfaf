// Downloads a build's files, and keeps them in a cache of that build's own, for offline.js to serve.

const BUILD = new URL("..", import.meta.url).href; // which also names its cache
const HOME = new URL("..", BUILD).href;

/** Returns this build's cache, or null if the browser allows none. */
const openCache = async () => globalThis.caches?.open(BUILD).catch(() => null) ?? null;

/**
 * Returns the bytes of one of the build's files, from the cache if it is there.
 * @param {string} path
 */
export async function download(path) {
  const cache = await openCache();
  const cached = await cache?.match(BUILD + path);
  if (cached) return cached.arrayBuffer();
  const response = await fetch(BUILD + path);
  if (!response.ok) throw new Error(`${path} is not there`);
  cache?.put(BUILD + path, response.clone()).catch(() => {}); // it may be full
  return response.arrayBuffer();
}

/**
 * Caches all the files that a visit needs, and only then drops the caches of other builds.
 * @param {string[]} paths
 */
export async function keepForOffline(paths) {
  const cache = await openCache();
  if (!cache || (await cache.match(HOME))) return;
  try {
    for (const path of paths) {
      if (!(await cache.match(BUILD + path))) await cache.add(BUILD + path);
    }
    await cache.put(
      HOME,
      await fetch(`${BUILD}index.html`).then((page) => page.blob().then(asResponse)),
    );
    const isOtherBuild = (/** @type {string} */ name) =>
      name !== BUILD && name.startsWith(HOME) && name.length === BUILD.length;
    await Promise.all(
      (await caches.keys()).filter(isOtherBuild).map((name) => caches.delete(name)),
    );
  } catch {
    // The connection or the room ran out. The last whole build stays, and the next visit goes on.
  }
}

/** A host may redirect index.html, and a browser opens no page from a redirected response. */
const asResponse = (/** @type {Blob} */ content) => new Response(content);
