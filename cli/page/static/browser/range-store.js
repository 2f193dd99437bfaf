// Keeps the saved ranges in the browser's database, as the text of a file ranges.json.

const NOT_KEPT =
  "this browser will not keep saved ranges, as its storage is blocked or full; export the range instead";
const MAY_BE_CLEARED =
  "the browser may clear saved ranges, as it does after a private window; Export all keeps a copy";

/** @returns {Promise<IDBDatabase>} */
const openDatabase = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("pokerodds");
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Answers a question within one transaction, so that no other tab can write in between.
 * The answer is held back until any change is safe, and replaced by an error if it is not.
 * @param {{text: string}} saved Python's copy of the text
 * @param {(onLine: (line: string) => void) => string} run answers, and returns how that ended
 * @param {(line: string) => void} sendLine
 */
export async function withSavedRanges(saved, run, sendLine) {
  /** @type {string[]} */
  const lines = [];
  let [end, hasChanged] = ["done", false];
  try {
    const database = await openDatabase();
    await new Promise((resolve, reject) => {
      const transaction = database.transaction("files", "readwrite", { durability: "strict" });
      const files = transaction.objectStore("files");
      const reading = files.get("ranges.json");
      reading.onsuccess = () => {
        const before = reading.result ?? "";
        saved.text = before;
        end = run((line) => lines.push(line));
        hasChanged = saved.text !== before;
        if (hasChanged) files.put(saved.text, "ranges.json");
      };
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
      database.close(); // once the transaction is over
    });
  } catch {
    sendLine(JSON.stringify({ error: NOT_KEPT }));
    return "done";
  }
  const warning = hasChanged && !(await navigator.storage?.persisted()) ? MAY_BE_CLEARED : "";
  for (const line of lines) sendLine(JSON.stringify({ ...JSON.parse(line), warning }));
  return end;
}
