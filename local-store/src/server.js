import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { finished } from "node:stream";
import {
  AccountDataStore,
  BlobListenerFactory,
  QueueListenerFactory,
  TableListenerFactory,
  logger,
} from "./azurite.js";
import { restrictBlobAccess } from "./blob/access.js";
import { BlobFiles } from "./blob/files.js";
import { BlobStore } from "./blob/store.js";
import { controlListener } from "./control.js";
import { abort, markAsNewest, openDatabase } from "./database.js";
import { Disk, storesOrReceives } from "./disk.js";
import { Mirror } from "./mirror.js";
import { Messages } from "./queue/messages.js";
import { QueueStore, inlineExtents } from "./queue/store.js";
import { ACCOUNT } from "./settings.js";
import { takeSnapshot } from "./snapshot.js";
import { fastPath } from "./table/fast/listener.js";
import { Meter } from "./table/meter.js";
import { patchAzurite } from "./table/patches.js";
import { Rows } from "./table/rows.js";
import { TableStore } from "./table/store.js";
import { Throttle } from "./throttle.js";
import { Traffic } from "./traffic.js";

/** @import { RequestListener, Server } from "node:http" */
/** @typedef {ReturnType<typeof import("./settings.js").readSettings>} Settings */

/** Two keys of 1,024 characters take up to 18 KiB of a URL. */
const MAX_HEADER_BYTES = 64 * 1024;
/** Far above the idle time of any client's pool, so the client is always the one to close. */
const KEEP_ALIVE_MS = 120_000;
const STOP_GRACE_MS = 3000;
const HOUR_MS = 3_600_000;

/**
 * Puts Azurite's three front ends over the durable stores.
 *
 * @param {Settings} settings
 * @returns {Promise<() => Promise<void>>} stops the store
 */
export async function start({ folder, host, port, key, reserveMib, delayMs, rates }) {
  const database = openDatabase(folder);
  markAsNewest(folder);
  const disk = new Disk(folder, reserveMib);
  const mirror = new Mirror(database);
  const throttle = new Throttle(rates);
  const meter = new Meter(throttle);
  const traffic = new Traffic(delayMs);

  const blobs = new BlobStore();
  const queues = new QueueStore(new Messages(database), throttle);
  const rows = new Rows(database);
  const tables = new TableStore(rows, meter);
  await mirror.attach("blobs", blobs);
  await mirror.attach("queues", queues);
  await mirror.attach("tables", tables);
  tables.indexTables();
  rows.clearDropped().catch(abort);
  const files = new BlobFiles(join(folder, "blobs"), blobs, mirror);
  blobs.discardAbandonedUploads(Date.now());
  setInterval(() => blobs.discardAbandonedUploads(Date.now()), HOUR_MS).unref();
  restrictBlobAccess();
  patchAzurite(tables);

  process.env.AZURITE_ACCOUNTS = `${ACCOUNT}:${key}`;
  const accounts = new AccountDataStore(logger);
  await accounts.init();

  const [accessLog, loose] = [[false, undefined], false];
  const [skipApiVersionCheck, oauth, pathStyleOnly] = [true, undefined, true];
  const protocol = [skipApiVersionCheck, oauth, pathStyleOnly];
  const [blob, queue, table] = [
    new BlobListenerFactory(blobs, files, accounts, ...accessLog, loose, ...protocol),
    new QueueListenerFactory(queues, inlineExtents, accounts, ...accessLog, ...protocol),
    new TableListenerFactory(tables, accounts, ...accessLog, ...protocol),
  ].map((factory) => mirror.replyingWhenSaved(factory.createRequestListener()));

  const snapshot = () => takeSnapshot(folder, database, files, disk);

  // The control port opens last, so an answer from it means that all four listen.
  const servers = [
    await listen(host, port, traffic.to("blob", disk.guard(closingDownloads(blob)))),
    await listen(host, port + 1, traffic.to("queue", disk.guard(decodingText(queue), storesOrReceives))),
    await listen(host, port + 2, traffic.to("table", disk.guard(fastPath(tables, key, decodingText(table))))),
    await listen(host, port + 3, controlListener(key, { meter, throttle, traffic, snapshot })),
  ];
  return async () => {
    await Promise.all(servers.map(drain));
    await database.close();
  };
}

/**
 * Azurite decodes a body chunk by chunk, which garbles a character that spans two chunks.
 *
 * @type {(listener: RequestListener) => RequestListener}
 */
const decodingText = (listener) => (request, response) => listener(request.setEncoding("utf8"), response);

/**
 * Azurite leaves the files of an abandoned download open, and an open file keeps its disk space.
 *
 * @type {(listener: RequestListener) => RequestListener}
 */
const closingDownloads = (listener) => (request, response) => {
  response.on("pipe", (content) => finished(response, () => content.destroy()));
  listener(request, response);
};

/** @param {string} host @param {number} port @param {RequestListener} listener */
async function listen(host, port, listener) {
  // Node's own five minutes would cut off a large blob that is sent in one request.
  const limits = { maxHeaderSize: MAX_HEADER_BYTES, keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: HOUR_MS };
  const server = createServer(limits, listener);
  await once(server.listen(port, host), "listening").catch((cause) => {
    if (cause.code !== "EADDRINUSE") throw cause;
    throw new Error(`Port ${port} is taken (EADDRINUSE). Stop the program that uses it, or choose other ports.`);
  });
  return server;
}

/** Lets running requests finish, within the grace period. @param {Server} server */
async function drain(server) {
  setInterval(() => server.closeIdleConnections(), 20).unref();
  setTimeout(() => server.closeAllConnections(), STOP_GRACE_MS).unref();
  await once(server.close(), "close");
}
