// Worlds in Chromium.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NEW_WORLD } from "./places.js";
import { click, downloaded, frames, handOver, press, root, savedPreset, siteForTests, started, tweaklab, untilStored } from "./site.js";

const { open } = await siteForTests();
const folders = ["worlds", "tests/worlds"].map(folder => join(root, folder));
const files = folders.flatMap(folder => readdirSync(folder).map(name => join(folder, name)));

test("every world reaches the same hash as it does natively", async () => {
  const page = await open("", { reducedMotion: "reduce" });
  assert.ok(files.length > 8);
  for (const file of files) {
    const preset = { ...JSON.parse(tweaklab("export", file, "--json")), run: { seconds: 5 } };
    const hashes = await page.evaluate(text => wasmBindings.stateHashes(text), JSON.stringify(preset));
    const native = JSON.parse(tweaklab("run", file, "--seconds", "5", "--json"));
    assert.deepEqual(hashes, native.boards.map(board => board.hash), file);
  }
});

test("every Sandbox lesson does too", async () => {
  const page = await open("", { reducedMotion: "reduce" });
  for (const { id } of JSON.parse(tweaklab("list", "--json")).filter(({ id }) => id.startsWith("sandbox/"))) {
    const preset = JSON.stringify({ lesson: id, run: { seconds: 3 } });
    const native = JSON.parse(tweaklab("run", id, "--seconds", "3", "--json"));
    assert.deepEqual(await page.evaluate(text => wasmBindings.stateHashes(text), preset), native.boards.map(board => board.hash), id);
  }
});

test("the ball is typed key by key, and the board never stops", async () => {
  const ball = readFileSync(join(root, "worlds/ball.rhai"), "utf8");
  const page = await open("");
  await click(page, NEW_WORLD);
  await page.waitForURL(/#own\/world\//);
  // The status says so if the board has stopped.
  await page.evaluate(() => {
    window.statuses = [];
    const status = document.querySelector("#status");
    new MutationObserver(() => statuses.push(status.textContent)).observe(status, { childList: true, characterData: true, subtree: true });
  });
  for (const letter of ball) {
    await (letter === "\n" ? page.keyboard.press("Enter") : page.keyboard.type(letter));
    await frames(page, 1);
  }
  await untilStored(page, 'plot("height", pos.y, "m");');
  await page.waitForFunction(() => statuses.at(-1)?.includes("keeps pos, vel"));
  assert.deepEqual((await page.evaluate(() => statuses)).filter(status => status.includes("stopped")), []);

  await page.reload();
  await started(page);
  const file = await downloaded(page, () => press(page, "Control+s"));
  assert.ok(file.buffer.toString().includes(ball) && !file.buffer.toString().includes("[drafts]"));
  const [typed, given] = [file.path, join(root, "worlds/ball.rhai")].map(target => JSON.parse(tweaklab("run", target, "--json")));
  assert.deepEqual(typed.boards[0].hash, given.boards[0].hash);
});

test("a world that never ends stops with its line, and the tab lives on after a reload", async () => {
  const page = await open("");
  await handOver(page, "drop", "let a = [];\nloop { }", "endless.rhai");
  await page.waitForURL(/#own\/world\/endless/);
  await untilStored(page, "loop { }");
  await page.reload();
  await started(page);
  await page.waitForFunction(() => document.querySelector("#status").textContent.includes("stopped in the world, line 2"));
  assert.match(await savedPreset(page), /loop \{ \}/);
});
