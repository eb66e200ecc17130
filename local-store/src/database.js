import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { open } from "lmdb";

/** Both have the same bytes. Format 2 may hold rows and messages that the first release would misread. */
const FORMATS = ["1", "2"];
const NEWEST = "2";

/**
 * Opens the one LMDB file that holds rows, messages and all metadata.
 *
 * @param {string} folder
 */
export function openDatabase(folder) {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  requireFormat(folder);
  const database = open({
    path: join(folder, "store.mdb"),
    // Raises the longest key from 1,978 to 4,026 bytes.
    pageSize: 8192,
    // A commit then reaches the disk before its promise resolves and before a reader can see it.
    overlappingSync: false,
  });
  requireSoleUser(database, folder);
  return database;
}

/**
 * After a failed commit, memory is ahead of the disk. Only a restart makes them agree again.
 *
 * @param {unknown} cause
 * @returns {never}
 */
export function abort(cause) {
  console.error("The store stops because it cannot write its data.", cause);
  process.exit(1);
}

/** @param {string} folder */
function requireFormat(folder) {
  const file = join(folder, "format");
  const found = existsSync(file) ? readFileSync(file, "utf8").trim() : "";
  if (found === "") {
    markAsNewest(folder);
  } else if (!FORMATS.includes(found)) {
    throw new Error(
      `${folder} holds data of format ${found}, and this version reads formats ${FORMATS.join(" and ")}.`,
    );
  }
}

/**
 * Before anything is written, so that earlier releases refuse the folder. A backup leaves it as it is.
 *
 * @param {string} folder
 */
export function markAsNewest(folder) {
  const file = join(folder, "format");
  // In place, which needs no room on a full disk.
  const flag = existsSync(file) ? "r+" : "w";
  writeFileSync(file, `${NEWEST}\n`, { flag, flush: true });
}

/**
 * LMDB lists the live processes that have read the file, so no lock file can go stale.
 *
 * @param {import("lmdb").RootDatabase} database
 * @param {string} folder
 */
function requireSoleUser(database, folder) {
  database.doesExist("any key");
  database.readerCheck();
  const readers = database.readerList().match(/^ *\d+/gm) ?? [];
  const other = readers.map(Number).find((pid) => pid !== process.pid);
  if (other) throw new Error(`${folder} is in use by process ${other}.`);
}
