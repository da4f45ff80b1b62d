// Prints the table of worlds in Chromium, beside p5.js, for docs/performance.md.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { EDITOR } from "../../tests/browser/places.js";
import { click, frames, handOver, openSite, press, root, started, timeFrames, tweaklab } from "../../tests/browser/site.js";

const STEPS = 31;
const WIDE = { viewport: { width: 1920, height: 1080 } };
const CASES = [
  ["gravity", "STARS", "first x", [200, 2000]],
  ["cloth", "SIDE", "corner", [20, 64]],
  ["gas", "ATOMS", "mean speed", [200, 2000]],
];
const file = name => join(root, "worlds", `${name}.rhai`);
const sized = (name, constant, size) => [file(name), "--set", `${constant}=${size}`];
const site = await openSite();

// The app's own run of that many seconds, less one of half as many, so that starting up does not count.
function timeOurs([preset, seconds]) {
  const time = seconds => {
    const start = performance.now();
    wasmBindings.stateHashes(JSON.stringify({ ...preset, run: { seconds } }));
    return performance.now() - start;
  };
  const least = seconds => Math.min(time(seconds), time(seconds), time(seconds));
  return (least(seconds) - least(seconds / 2)) / (30 * seconds);
}

function timeP5([name, size, steps]) {
  // SplitMix64, from the seed 1.
  let state = 1n;
  const random = () => {
    let bits = (state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n));
    bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return Number((bits ^ (bits >> 31n)) >> 11n) / 2 ** 53;
  };
  const step = worlds[name](size, random);
  let figure;
  for (let n = 0; n < steps; n++) figure = step(n / 60);
  const start = performance.now();
  let count = 0;
  while (performance.now() - start < 1000) step((steps + count++) / 60);
  return [(performance.now() - start) / count, figure];
}

console.log("| world | ms a step in Chromium | p5.js |\n| --- | --- | --- |");
for (const [name, constant, probe, sizes] of CASES) {
  for (const size of sizes) {
    const page = await started(await site.visit("", { reducedMotion: "reduce" }));
    await page.addScriptTag({ path: join(root, "benches/worlds/node_modules/p5/lib/p5.min.js") });
    await page.addScriptTag({ path: join(root, "benches/worlds/p5-worlds.js") });
    const target = sized(name, constant, size);
    const ours = await page.evaluate(timeOurs, [JSON.parse(tweaklab("export", ...target, "--json")), size === sizes[0] ? 20 : 1]);
    const [theirs, figure] = await page.evaluate(timeP5, [name, size, STEPS]);
    const run = JSON.parse(tweaklab("run", ...target, "--seconds", `${(STEPS + 0.5) / 60}`, "--json"));
    assert.ok(Math.abs(run.boards[0].probes[probe] - figure) < 1e-4, `${name} comes out otherwise in p5.js`);
    console.log(`| ${name}, ${size} | ${ours.toFixed(3)} | ${(theirs / ours).toFixed(1)}× |`);
    await page.context().close();
  }
}

const figures = times => [0.5, 0.99].map(share => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1)).join(" | ");
const withFrames = async () => started(await site.visit("", WIDE, page => page.addInitScript(timeFrames)));
console.log("\n| in Chromium | median | p99 |\n| --- | --- | --- |");
for (const names of [["ball"], ["gas", "orbit"]]) {
  const text = names.map(name => readFileSync(file(name), "utf8")).join("");
  const page = await withFrames();
  await handOver(page, "drop", `${text}let last = 0.1;`, "bench.rhai");
  await frames(page, 30);
  await click(page, [1800, EDITOR[1]]);
  await press(page, "Control+End", "ArrowLeft");
  const times = [];
  for (let n = 0; n < 30; n++) {
    await frames(page, 12);
    await page.evaluate(() => (window.times = []));
    await press(page, "1");
    // The frame that takes the key, and the next, which compiles the text and draws its first step.
    const [one, two] = (await page.evaluate(() => window.times)).toSorted((a, b) => b - a);
    times.push(one + two);
  }
  console.log(`| from a key to its picture, in ${text.split("\n").length - 1} lines | ${figures(times)} |`);
  await page.context().close();
}
for (const [name, constant, size] of [["ball", "BOUNCE", 1], ["cloth", "SIDE", 64], ["flock", "BIRDS", 1000]]) {
  const page = await withFrames();
  await handOver(page, "paste", tweaklab("export", ...sized(name, constant, size)));
  await frames(page, 60);
  await page.evaluate(() => (window.times = []));
  await frames(page, 400);
  console.log(`| a frame of ${name}, ${constant} = ${size} | ${figures(await page.evaluate(() => window.times))} |`);
  await page.context().close();
}
await site.close();
