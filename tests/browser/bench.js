// Prints the browser's table of docs/performance.md. An argument picks the lessons whose ids contain it.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync, gzipSync } from "node:zlib";
import { click, downloaded, handOver, openSite, root, started, timeFrames, tweaklab, watchWorkers } from "./site.js";

const FRAMES = 300;
// Where the two samples of frames begin. At first, the browser is still optimising the code.
const [EARLY, WARM] = [60, 600];
const WIDE = { viewport: { width: 1920, height: 1080 } };
const site = await openSite();

// From the first frame to the workers' last report.
async function timeSweeps(first) {
  const isSweeping = () => performance.now() - (window.lastReport ?? first) < 1000;
  while (isSweeping()) await new Promise(wait => setTimeout(wait, 50));
  return (window.lastReport ?? first) - first;
}

console.log("| lesson | first frame | sweeps | frame, median | frame, p99 | p99 after 10 s |\n| --- | --- | --- | --- | --- | --- |");
const lessons = JSON.parse(tweaklab("list", "--json")).map(({ id }) => ({ name: `\`${id}\``, id }));
const large = { name: "`fruit/pile`, 10,000 stirred", id: "fruit/pile", constants: { COUNT: 10000, COLUMNS: 170, STIR_SPEED: 1400 } };
const scripted = ["breakout/corner-normal", "swing/pendulum"].map(id => {
  const rules = JSON.parse(tweaklab("describe", id, "--json")).rules.map(rule => [rule.name, rule.built_in]);
  return { name: `\`${id}\`, every rule scripted`, id, rules: Object.fromEntries(rules) };
});
for (const { name, id, constants, rules } of [...lessons, ...scripted, large].filter(({ name }) => name.includes(process.argv[2] ?? ""))) {
  const page = await site.visit(`#${id}`, WIDE, async page => {
    await page.addInitScript(timeFrames);
    await page.addInitScript(watchWorkers);
  });
  const first = await (await page.waitForFunction(() => window.times.length && performance.now(), null, { polling: 5 })).jsonValue();
  await started(page);
  if (constants || rules) {
    await page.evaluate(timeSweeps, first);
    await handOver(page, "paste", JSON.stringify({ lesson: id, constants, rules }));
    await page.evaluate(() => (window.times = []));
  }
  const sweeping = constants || rules ? "" : (await page.evaluate(timeSweeps, first)).toFixed(0);
  await page.evaluate(() => (window.times = []));
  await page.waitForFunction(count => window.times.length > count, WARM + FRAMES, { polling: 500, timeout: 0 });
  const times = await page.evaluate(() => window.times);
  const [early, warm] = [EARLY, WARM].map(from => times.slice(from, from + FRAMES).sort((a, b) => a - b));
  const figures = [early[FRAMES / 2], early[FRAMES * 0.99], warm[FRAMES * 0.99]].map(time => time.toFixed(1));
  console.log(`| ${name} | ${first.toFixed(0)} | ${sweeping} | ${figures.join(" | ")} |`);
  await page.context().close();
}

// One worker beside a paused page, against one native thread.
console.log("\n| a histogram | one worker | one native thread | time over native |\n| --- | --- | --- | --- |");
for (const [lesson, trials] of "workers".includes(process.argv[2] ?? "") ? [["breakout/play", 3000], ["blocks/play", 2000], ["fruit/play", 60], ["sandbox/play", 2000]] : []) {
  const plots = [{ title: "timed", kind: "histogram", y: ["score"], trials }];
  const page = await started(await site.visit(`#${lesson}`, { ...WIDE, reducedMotion: "reduce" }, async page => {
    await page.addInitScript(timeFrames);
    await page.addInitScript(watchWorkers);
    await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }));
  }));
  await page.evaluate(timeSweeps, 0);
  await handOver(page, "paste", JSON.stringify({ lesson, plots }));
  const began = await page.evaluate(() => (window.lastReport = performance.now()));
  const inBrowser = await page.evaluate(timeSweeps, began);
  await page.context().close();
  const start = performance.now();
  tweaklab("sweep", lesson, "--measure", "score", "--trials", `${trials}`, "--threads", "1");
  const native = performance.now() - start;
  console.log(`| \`${lesson}\`, ${trials} runs | ${inBrowser.toFixed(0)} | ${native.toFixed(0)} | ${(inBrowser / native).toFixed(2)}× |`);
}

// The jobs of `cargo bench -- jobs`, on the same inputs.
function played(seconds) {
  const point = n => `${(n / 60).toFixed(4)} point ${(200 + 150 * Math.sin(n / 37)).toFixed(3)} 300`;
  const log = ["0 press pointer", ...Array.from({ length: 60 * seconds }, (_, n) => point(n))];
  return JSON.stringify({ lesson: "breakout/spin", run: { seconds, log } });
}

const jobs = {
  "open a preset": (page, seconds) => handOver(page, "paste", played(seconds)),
  "seek to its end": page => page.keyboard.press("End"),
  "export its CSV": async page => {
    await click(page, [1702, 26]);
    await downloaded(page, () => click(page, [1724, 94]));
  },
  "open its link": (page, seconds) => {
    const link = `#p=${deflateRawSync(played(seconds)).toString("base64url")}`;
    return page.evaluate(link => (location.hash = link), link);
  },
  "share": page => page.keyboard.press("l"),
};
const longest = Object.fromEntries(Object.keys(jobs).map(name => [name, []]));
for (const seconds of "jobs".includes(process.argv[2] ?? "") ? [60, 600] : []) {
  const page = await started(await site.visit("#breakout/spin", WIDE, page => page.addInitScript(timeFrames)));
  for (const [name, act] of Object.entries(jobs)) {
    await page.evaluate(() => (window.times = []));
    await act(page, seconds);
    await page.waitForTimeout(1500);
    longest[name].push((await page.evaluate(() => Math.max(...window.times))).toFixed(0));
  }
  await page.context().close();
}
console.log("\n| longest frame in the browser | 1 minute of play | 10 minutes |\n| --- | --- | --- |");
for (const [name, times] of Object.entries(longest)) console.log(`| ${name} | ${times.join(" | ")} |`);
await site.close();

const dist = join(root, "dist");
const bytes = readdirSync(dist).filter(name => /^index|\.(js|wasm|svg)$/.test(name)).reduce((sum, name) => sum + gzipSync(readFileSync(join(dist, name))).length, 0);
console.log(`\nThe app's download is ${(bytes / 1e6).toFixed(2)} MB gzipped, without the handouts.`);
