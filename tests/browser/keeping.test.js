// What a user made stays: through rewinds, in two tabs, and with the browser's storage full.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CODE, CONSTANTS_TAB, FIND_G, FIRST_SLIDER } from "./places.js";
import { click, drag, frames, handOver, press, root, savedPreset, siteForTests, started, storedTexts, tweaklab, untilStored } from "./site.js";

const { site, open } = await siteForTests();
const reloaded = async page => (await page.reload(), started(page));
const rowsIn = preset => preset.match(/\[0\.5,/g)?.length ?? 0;

/** Leaves the lab paused, with its notebook open and a reading on the photogate. */
async function waitForAReading(page) {
  await click(page, FIND_G.dataTab);
  await press(page, "p");
  for (let tenths = 0; tenths < 40; tenths++) await page.keyboard.press("n");
  await frames(page, 10);
}

/** Adds random bytes to a database of its own, in ever smaller pieces, until none fits. */
async function fillTheStorage() {
  const request = indexedDB.open("filler");
  request.onupgradeneeded = () => request.result.createObjectStore("bytes", { autoIncrement: true });
  await new Promise(opened => (request.onsuccess = opened));
  const fits = size => new Promise(resolve => {
    const transaction = request.result.transaction("bytes", "readwrite");
    transaction.objectStore("bytes").add(crypto.getRandomValues(new Uint8Array(size)));
    transaction.oncomplete = transaction.onabort = event => resolve(event.type === "complete");
  });
  for (let size = 65536; size >= 16; size /= 16) while (await fits(size));
}

test("a script and a constant outlast a rewind, a restart and a reload", async () => {
  const page = await open("#breakout/tunnelling");
  await frames(page, 20);
  await click(page, CODE.tab);
  await click(page, CODE.editor);
  await press(page, "Control+a", ..."length/9", "Escape");
  await click(page, CONSTANTS_TAB);
  await drag(page, FIRST_SLIDER.middle, FIRST_SLIDER.rightEnd);
  const made = await savedPreset(page);
  assert.match(made, /BALL_SPEED = 4000[^]*pieces = "length\/9"/);

  await page.mouse.click(600, 26);
  for (const keys of [["d", "r"], ["Home", "l", "Escape"]]) {
    await press(page, ...keys);
    assert.equal(await savedPreset(page), made, keys.join());
  }
  assert.equal(await savedPreset(await reloaded(page)), made);
});

test("rows from one tab and a slider from another are both there after a reload", async () => {
  const first = await open("#swing/find-g");
  await waitForAReading(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await press(await started(second), "p");

  await click(first, FIND_G.record);
  await click(first, FIND_G.record);
  await drag(second, FIRST_SLIDER.middle, FIRST_SLIDER.rightEnd);
  const moved = (await savedPreset(second)).match(/^LENGTH = .*/m)[0];
  assert.doesNotMatch(moved, /= 0\.5 /);
  for (const page of [second, first]) {
    const preset = await savedPreset(await reloaded(page));
    assert.ok(preset.includes(moved));
    assert.equal(rowsIn(preset), 2);
    await press(page, "p");
  }
});

test("with the storage full, nothing is written over, and all is stored once there is room", async () => {
  const origin = new URL(site.url).origin;
  let devTools;
  const page = await open("#swing/find-g", {}, async page => {
    devTools = await page.context().newCDPSession(page);
    await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1e6 });
  });
  const seed = (await savedPreset(page)).match(/^seed = .*/m)[0];
  await waitForAReading(page);
  await click(page, FIND_G.record);
  await untilStored(page, "[0.5,");
  const before = await storedTexts(page, "work");

  await page.evaluate(fillTheStorage);
  await click(page, FIND_G.record);
  await press(page, "PageDown", "PageUp");
  const preset = await savedPreset(page);
  assert.ok(preset.includes(seed));
  assert.equal(rowsIn(preset), 2);
  await page.goto(tweaklab("export", "swing/find-g", "--link", "--address", site.url).trim());
  await page.waitForURL(/#swing\/find-g/);
  assert.equal(rowsIn(await savedPreset(page)), 0);
  assert.deepEqual(await storedTexts(page, "work"), before);

  await devTools.send("Storage.overrideQuotaForOrigin", { origin });
  await page.waitForFunction(count => tweaklabStorage.keys().filter(key => key.startsWith("work")).length >= count, before.length + 2);
  assert.deepEqual((await storedTexts(await reloaded(page), "work")).map(rowsIn), [1, 2, 0]);
});

test("work that release 0.1 left in local storage opens", async () => {
  const home = join(root, "tests/stored/home");
  const entries = readdirSync(home).map(name => [`tweaklab/${name}`, readFileSync(join(home, name), "utf8")]);
  const page = await open("#swing/free-fall", { storageState: { origins: [{ origin: new URL(site.url).origin, localStorage: entries.map(([name, value]) => ({ name, value })) }] } });
  assert.match(await savedPreset(page), /GRAVITY = 21\.1/);
  await drag(page, FIRST_SLIDER.middle, FIRST_SLIDER.rightEnd);
  assert.match(await savedPreset(await reloaded(page)), /GRAVITY = 25\.0/);
  assert.ok((await storedTexts(page, "work")).some(text => text.includes("GRAVITY = 21.1")));
  assert.equal(JSON.parse((await storedTexts(page, "progress")).at(-1)).best["breakout/play"], 340);
});

test("a backup of over 50 MB is restored, and the browser is asked to keep it", async () => {
  const page = await open("#swing/free-fall", {}, page => page.addInitScript(() => (navigator.storage.persist = async () => (window.isAskedToKeep = true))));
  await press(page, "p");
  const padding = `# ${"x".repeat(3.5e6)}\n`;
  const entries = Object.fromEntries(Array.from({ length: 16 }, (_, n) => [`preset-t${n + 1}-0.toml`, `lesson = "swing/grab"\nname = "${n}"\n${padding}`]));
  await handOver(page, "drop", JSON.stringify({ tweaklab_backup: 2, entries }));
  const holdsAll = () => tweaklabStorage.keys().filter(key => key.startsWith("preset")).length === 16;
  await page.waitForFunction(holdsAll, null, { polling: 200 });
  assert.ok(await page.evaluate(() => window.isAskedToKeep));
  assert.ok(await (await reloaded(page)).evaluate(holdsAll));
});
