// Runs a WebAssembly program, which can read the files in its own folder.

import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const folder = dirname(args[0]);
const wasi = new WASI({ version: "preview1", args, preopens: { [folder]: folder } });
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), imports);
process.exitCode = wasi.start(instance);
