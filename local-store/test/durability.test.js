import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { RunningStore, insertAll, keysIn, until, upTo } from "./running-store.js";

const store = await new RunningStore().start();
after(() => store.discard());

/** @param {number} number */
const blockId = (number) => btoa(`block${number}`);

test("tables, rows and deletions survive a kill straight after the reply", async () => {
  const [table, dropped] = [await store.newTable(), await store.newTable()];
  await insertAll(table, "p", ["a", "b", "c"]);
  await dropped.deleteTable();
  await table.deleteEntity("p", "b");
  const { etag } = await table.updateEntity({ partitionKey: "p", rowKey: "a", title: "changed" });
  await store.crashAndRestart();

  const reopened = store.table(table.tableName);
  assert.deepEqual(await keysIn(reopened), ["p/a", "p/c"]);
  const row = await reopened.getEntity("p", "a");
  assert.deepEqual([row.title, row.etag], ["changed", etag]);
  await assert.rejects(keysIn(store.table(dropped.tableName)), { statusCode: 404 });
});

test("a kill under load keeps every acknowledged transaction, and no part of any other", async () => {
  const table = await store.newTable();
  const acknowledged = new Set();
  const writers = upTo(4).map(async (writer) => {
    for (let batch = 0; ; batch++) {
      await insertAll(table, `${writer}-${batch}`, upTo(20).map(String));
      if (acknowledged.add(`${writer}-${batch}`).size === 30) await store.stop("SIGKILL");
    }
  });
  await Promise.allSettled(writers);
  await store.start();

  const partitions = (await keysIn(store.table(table.tableName))).map((key) => key.split("/")[0]);
  assert.ok(acknowledged.size >= 30);
  for (const partition of new Set([...acknowledged, ...partitions])) {
    assert.equal(partitions.filter((found) => found === partition).length, 20);
  }
});

test("blobs, blocks, leases and deletions survive kills", async () => {
  const blob = (/** @type {string} */ name) => store.container("files").getBlockBlobClient(name);
  await store.container("files").create();
  await blob("whole").upload("old", 3);
  await blob("whole").upload("new", 3);
  await blob("gone").upload("x", 1);
  await blob("gone").delete();
  await blob("blocks").stageBlock(blockId(1), "one ", 4);
  const { leaseId } = await blob("whole").getBlobLeaseClient().acquireLease(-1);
  await store.crashAndRestart();

  assert.equal(String(await blob("whole").downloadToBuffer()), "new");
  assert.equal(await blob("gone").exists(), false);
  await assert.rejects(blob("whole").delete(), { statusCode: 412 });
  await blob("whole").getBlobLeaseClient(leaseId).releaseLease();
  await blob("blocks").stageBlock(blockId(2), "two", 3);
  await blob("blocks").commitBlockList([blockId(1), blockId(2)]);
  await store.crashAndRestart();

  assert.equal(String(await blob("blocks").downloadToBuffer()), "one two");
  assert.deepEqual((await blob("blocks").getBlockList("uncommitted")).uncommittedBlocks ?? [], []);
  await blob("whole").delete();
});

test("a 100 MiB block blob survives a kill straight after its commit", async () => {
  const blob = () => store.container("large").getBlockBlobClient("upload");
  const content = randomBytes(100 * 1024 * 1024);
  await store.container("large").create();
  await blob().uploadData(content, { maxSingleShotSize: 0, blockSize: 4 * 1024 * 1024 });
  await store.crashAndRestart();

  assert.ok(content.equals(await blob().downloadToBuffer()));
  await store.container("large").delete();
});

test("deleted and replaced blobs free their files, and so does an upload cut short by a crash", async (t) => {
  const own = new RunningStore();
  t.after(() => own.discard());
  const folder = join(own.folder, "blobs");
  mkdirSync(folder);
  writeFileSync(join(folder, "unfinished"), "x");
  await own.start();
  await until(() => readdirSync(folder).length === 0);

  const blob = (/** @type {string} */ name) => own.container("files").getBlockBlobClient(name);
  await own.container("files").create();
  await blob("staged").stageBlock(blockId(1), "staged", 6);
  await blob("kept").upload("old", 3);
  await blob("kept").upload("new", 3);
  await blob("deleted").upload("x", 1);
  await blob("deleted").delete();
  await until(() => readdirSync(folder).length === 2);

  await blob("staged").commitBlockList([blockId(1)]);
  assert.equal(String(await blob("staged").downloadToBuffer()), "staged");
  assert.equal(String(await blob("kept").downloadToBuffer()), "new");
});

test("queues, messages and pop receipts survive a kill", async () => {
  const queue = await store.newQueue();
  for (const text of ["done", "held", "waiting"]) await queue.sendMessage(text);
  const [done, held] = (await queue.receiveMessages({ numberOfMessages: 2 })).receivedMessageItems;
  await queue.deleteMessage(done.messageId, done.popReceipt);
  await store.crashAndRestart();

  const reopened = store.queue(queue.name);
  assert.equal((await reopened.getProperties()).approximateMessagesCount, 2);
  const { receivedMessageItems } = await reopened.receiveMessages({ numberOfMessages: 32 });
  assert.deepEqual(
    receivedMessageItems.map((message) => message.messageText),
    ["waiting"],
  );
  await reopened.deleteMessage(held.messageId, held.popReceipt);
});

test("SIGTERM stops the store cleanly while clients stay connected", async () => {
  const table = await store.newTable();
  await insertAll(table, "p", ["a"]);
  assert.equal(await store.stop("SIGTERM"), 0);
  await store.start();
  assert.deepEqual(await keysIn(store.table(table.tableName)), ["p/a"]);
});

test("a start is refused with its cause: taken port, folder in use, unknown format, bad setting", async (t) => {
  const other = new RunningStore();
  t.after(() => other.discard());
  await assert.rejects(other.start({ TABLERO_STORE_PORT: `${store.port}` }), new RegExp(`Port ${store.port} is taken`));
  await assert.rejects(other.start({ TABLERO_STORE_DIR: store.folder }), /is in use by process \d+/);
  writeFileSync(join(other.folder, "format"), "3\n");
  await assert.rejects(other.start(), /holds data of format 3/);
  writeFileSync(join(other.folder, "format"), "1\n");
  await other.start();
  assert.equal(readFileSync(join(other.folder, "format"), "utf8"), "2\n", "so that the first release refuses it");
  await assert.rejects(other.start({ TABLERO_STORE_KEY: "" }), /TABLERO_STORE_KEY must be/);
});
