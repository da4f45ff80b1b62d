// From pasted cells to a report, and clips.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CLIP, EXPORT_MENU, REPORT } from "./places.js";
import { click, downloaded, frames, handOver, savedPreset, siteForTests, untilStored } from "./site.js";

const { open } = await siteForTests();

/** A damped swing with a period of 1.5 s, as a German spreadsheet copies it. */
function cells() {
  const row = step => [step / 20, 12 * Math.exp(-0.2 * step / 20) * Math.cos(2 * Math.PI * step / 30)];
  const lines = Array.from({ length: 160 }, (_, step) => row(step).map(value => value.toFixed(2).replace(".", ",")).join("\t"));
  return ["Versuch 1", "t (s)\tangle (°)", ...lines].join("\r\n");
}

test("pasted cells are fitted, and the report's link brings them back", async () => {
  const page = await open("#swing/damping");
  await handOver(page, "paste", cells());
  await untilStored(page, "7.95");
  await frames(page, 20);
  await click(page, REPORT.button);
  await click(page, REPORT.name);
  await page.keyboard.type("Group <b>3");
  await frames(page);
  const { name, buffer } = await downloaded(page, () => click(page, REPORT.save));
  assert.match(name, /report\.html$/);

  const report = await page.context().newPage();
  await report.setContent(buffer.toString());
  assert.equal(await report.locator(".author").textContent(), "Group <b>3");
  assert.match(await report.locator(".parameters").textContent(), /cycle = 1\.(5000|4999)\d* ± [\d.e−-]+ s/);
  assert.match(await report.locator(".result").textContent(), /^damping = 0\.(400|399)/);
  const printed = (await report.pdf({ format: "A4" })).toString("latin1");
  assert.equal(printed.match(/\/Type\s*\/Page\b/g).length, 1);

  const link = new URL(await report.locator("#link").getAttribute("href"));
  assert.match(await savedPreset(await open(link.hash)), /Group <b>3[^]*7\.95|7\.95[^]*Group <b>3/);
});

test("a clip is saved as a GIF that the browser plays", async () => {
  const page = await open("#swing/damping", { reducedMotion: "reduce" });
  await click(page, EXPORT_MENU.button);
  await click(page, CLIP.item);
  const { name, buffer } = await downloaded(page, () => click(page, CLIP.save));
  assert.match(name, /\.gif$/);
  const track = await page.evaluate(async base64 => {
    const decoder = new ImageDecoder({ data: Uint8Array.from(atob(base64), letter => letter.charCodeAt(0)), type: "image/gif" });
    await decoder.tracks.ready;
    await decoder.completed;
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
    return { frameCount, loops: repetitionCount === Infinity };
  }, buffer.toString("base64"));
  assert.ok(track.frameCount > 50 && track.loops, JSON.stringify(track));
});
