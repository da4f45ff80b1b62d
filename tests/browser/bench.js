// Prints the browser's table of docs/performance.md. An argument picks the lessons whose ids contain it.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { handOver, openSite, root, started, tweaklab } from "./site.js";

const FRAMES = 300;
const site = await openSite();

// Times the app's own work in each frame. With no graphics card, drawing would swamp it.
function timeFrames() {
  const ask = window.requestAnimationFrame;
  window.times = [];
  window.requestAnimationFrame = callback => ask(now => {
    const start = performance.now();
    callback(now);
    window.times.push(performance.now() - start);
  });
  WebGL2RenderingContext.prototype.drawElements = WebGL2RenderingContext.prototype.clear = () => {};
  addEventListener("DOMContentLoaded", () => (document.documentElement.style.opacity = 0));
}

console.log("| lesson | first frame, ms | frame, median ms | frame, p99 ms |\n| --- | --- | --- | --- |");
const lessons = JSON.parse(tweaklab("list", "--json")).map(({ id }) => ({ name: `\`${id}\``, id }));
const large = { name: "`fruit/pile`, 10,000 stirred", id: "fruit/pile", constants: { COUNT: 10000, COLUMNS: 170, STIR_SPEED: 1400 } };
for (const { name, id, constants } of [...lessons, large].filter(({ name }) => name.includes(process.argv[2] ?? ""))) {
  const page = await site.visit(`#${id}`, { viewport: { width: 1920, height: 1080 } }, page => page.addInitScript(timeFrames));
  const first = await (await page.waitForFunction(() => window.times.length && performance.now(), null, { polling: 5 })).jsonValue();
  await started(page);
  if (constants) await handOver(page, "paste", JSON.stringify({ lesson: id, constants }));
  await page.evaluate(() => (window.times = []));
  await page.waitForFunction(count => window.times.length > count, FRAMES + 60, { polling: 500, timeout: 0 });
  const times = (await page.evaluate(count => window.times.slice(-count), FRAMES)).sort((a, b) => a - b);
  console.log(`| ${name} | ${first.toFixed(0)} | ${times[FRAMES / 2].toFixed(1)} | ${times[FRAMES * 0.99].toFixed(1)} |`);
  await page.context().close();
}
await site.close();

const dist = join(root, "dist");
const bytes = readdirSync(dist).reduce((sum, name) => sum + gzipSync(readFileSync(join(dist, name))).length, 0);
console.log(`\nDownload: ${(bytes / 1e6).toFixed(2)} MB gzipped`);
