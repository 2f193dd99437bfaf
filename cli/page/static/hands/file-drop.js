// Receives the files and folders that are dropped anywhere on the window.

/**
 * Calls a function for each drop of files, and highlights an element while they are dragged over.
 * @param {HTMLElement} dropZone
 * @param {(files: Promise<File[]>) => void} onDrop is called at once, while folders are being read
 */
export function listenForFileDrops(dropZone, onDrop) {
  // Without `preventDefault`, a browser would leave the page to show the file.
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropZone.classList.add("drag-over");
  });
  addEventListener("dragleave", () => dropZone.classList.remove("drag-over"));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropZone.classList.remove("drag-over");
    const items = [...event.dataTransfer.items];
    onDrop(collectFiles(items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile())));
  });
}

/**
 * Returns all the files among some entries, and in their folders at any depth.
 * @param {(FileSystemEntry | File | null)[]} entries
 * @returns {Promise<File[]>}
 */
const collectFiles = async (entries) => (await Promise.all(entries.map(filesInEntry))).flat();

/**
 * Returns an entry's file or a folder's files, without any whose name starts with a dot.
 * @param {FileSystemEntry | File | null} entry
 * @returns {Promise<File[]>}
 */
async function filesInEntry(entry) {
  if (!entry || entry.name.startsWith(".")) return [];
  if (entry instanceof File) return [entry];
  if (entry.isFile) {
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    return [await new Promise((resolve, reject) => fileEntry.file(resolve, reject))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const readBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const children = [];
  for (let batch = await readBatch(); batch.length; batch = await readBatch()) {
    children.push(...batch);
  }
  return collectFiles(children);
}
