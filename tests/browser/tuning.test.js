// Sweeps and searches on Web Workers.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { SECOND_PLOT_MENU, TUNE } from "./places.js";
import { click, downloaded, frames, press, root, siteForTests, tweaklab, untilStored, untilWorkersRest, watchWorkers } from "./site.js";

const { open } = await siteForTests();
const folder = mkdtempSync(join(tmpdir(), "tweaklab-"));
after(() => rmSync(folder, { recursive: true }));

const withCores = cores => async page => {
  await page.addInitScript(watchWorkers);
  await page.addInitScript(value => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
};

test("a sweep is as it is natively: on one worker, on three, in the single file and with workers forbidden", async () => {
  const native = join(folder, "sweep.csv");
  tweaklab("sweep", "breakout/tunnelling", ..."--vary STEP_MAX=2:44:22 --measure pass_rate --trials 2 --seconds 30 --csv".split(" "), native);
  const singleFile = pathToFileURL(join(root, "dist/tweaklab-offline.html")).href;
  const forbid = page => page.addInitScript(() => (window.Worker = function () { throw new DOMException("forbidden", "SecurityError"); }));
  for (const [address, prepare, workers] of [["", withCores(2), 1], ["", withCores(4), 3], [singleFile, withCores(3), 2], ["", forbid, 0]]) {
    const page = await open(`${address}#breakout/tunnelling`, {}, prepare);
    await press(page, "p");
    await (workers > 0 ? untilWorkersRest(page) : frames(page, 30));
    await click(page, SECOND_PLOT_MENU.button);
    const { buffer } = await downloaded(page, () => click(page, SECOND_PLOT_MENU.csv));
    assert.equal(buffer.toString(), readFileSync(native, "utf8"));
    assert.equal(await page.evaluate(() => window.workersHeard?.size ?? 0), workers);
    await page.context().close();
  }
});

test("a search finds what the command line finds", async () => {
  const found = JSON.parse(tweaklab("tune", "breakout/balance", "--json")).constants;
  const page = await open("#breakout/balance", { reducedMotion: "reduce" }, withCores(3));
  for (const place of [TUNE.dataTab, TUNE.view, TUNE.search]) await click(page, place);
  await untilWorkersRest(page);
  await frames(page, 30);
  await click(page, TUNE.apply);
  for (const [name, value] of Object.entries(found)) await untilStored(page, `${name} = ${value}`);
});
