// Links, the QR code, offline use, handouts and access, in Chromium.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { frames, press, root, savedPreset, siteForTests, started, tweaklab } from "./site.js";

const { site, visit, open } = await siteForTests();
const MOON = ["swing/free-fall", "--set", "GRAVITY=1.62"];
const FAST = ["breakout/tunnelling", "--set", "BALL_SPEED=1234", "--set", "b.BALL_R=3"];
const linkTo = target => tweaklab("export", ...target, "--link", "--address", site.url).trim();

test("a link made natively opens, and so does a second one in the same tab", async () => {
  const page = await open(linkTo(MOON));
  assert.equal(await savedPreset(page), tweaklab("export", ...MOON));
  await page.goto(linkTo(FAST));
  await page.waitForURL(/#breakout\/tunnelling/);
  assert.equal(await savedPreset(page), tweaklab("export", ...FAST));

  await page.goto(linkTo(MOON).slice(0, -20));
  await frames(page);
  assert.equal(await savedPreset(page), tweaklab("export", ...FAST));
  await page.goto(`${site.url}#swing/free-fall`);
  await frames(page);
  assert.equal(await savedPreset(page), tweaklab("export", ...MOON));
});

test("the QR code is read back from a screenshot", async () => {
  const page = await open(linkTo(FAST), { viewport: { width: 1024, height: 768 }, colorScheme: "dark" });
  await press(page, "p", "l");
  await page.waitForTimeout(500);
  const { data, width, height } = PNG.sync.read(await page.screenshot());
  assert.equal(jsQR(new Uint8ClampedArray(data), width, height)?.data, linkTo(FAST));
});

test("after one visit it works offline, and it picks up a new release", async t => {
  t.after(() => Object.assign(site.host, { isUp: true, edit: (name, bytes) => bytes }));
  const page = await open("#swing/grab", { serviceWorkers: "allow" });
  const reloadedTitle = async isUp => {
    site.host.isUp = isUp;
    await page.reload();
    return (await started(page)).title();
  };
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  assert.equal(await reloadedTitle(false), "tweaklab");
  assert.match(await savedPreset(page), /swing\/grab/);
  assert.ok(await page.evaluate(() => fetch("lessons/fruit-pile.html").then(answer => answer.ok)));

  const edits = { "index.html": ["<title>tweaklab", "<title>newer"], "sw.js": ['RELEASE = "', 'RELEASE = "newer'] };
  site.host.edit = (name, bytes) => (edits[name] ? bytes.toString().replace(...edits[name]) : bytes);
  assert.equal(await reloadedTitle(true), "newer");
  const kept = () => page.evaluate(() => caches.keys());
  for (let tries = 0; tries < 100 && !(await kept()).every(name => name.includes("newer")); tries++) await page.waitForTimeout(200);
  assert.equal((await kept()).length, 1);
  assert.equal(await reloadedTitle(false), "newer");
});

test("the single file runs from a folder that holds nothing else", async t => {
  const folder = mkdtempSync(join(tmpdir(), "tweaklab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(root, "dist/tweaklab-offline.html"), join(folder, "lab.html"));
  const requests = [];
  const address = pathToFileURL(join(folder, "lab.html")).href;
  const page = await open(address + new URL(linkTo(MOON)).hash, {}, page => page.on("request", request => requests.push(request.url())));
  assert.equal(await savedPreset(page), tweaklab("export", ...MOON));
  assert.deepEqual(requests.filter(url => !url.startsWith(address) && !/^(blob|data):/.test(url)), []);
});

test("every lesson has a handout that leads to its live board", async () => {
  const page = await visit("lessons/");
  const lessons = JSON.parse(tweaklab("list", "--json"));
  assert.deepEqual(await page.locator("li a").allTextContents(), lessons.map(({ title }) => title));
  await page.getByText(lessons[1].title).click();
  for (const part of ["figure svg", "figcaption", "pre", "table", "ol li"]) await page.locator(part).first().waitFor();
  await page.getByText("Open the live board").click();
  assert.equal(await (await started(page)).locator("#handout").getAttribute("href"), "lessons/breakout-tunnelling.html");
});

test("the live region speaks only in play, and the system's reduced motion is followed", async () => {
  const page = await open("#blocks/play", { reducedMotion: "reduce" });
  const status = page.locator("#status");
  await frames(page, 20);
  await page.waitForTimeout(2500);
  const still = await status.textContent();
  assert.match(still, /^Board A: falling blocks, score [1-9]/);
  await page.waitForTimeout(2500);
  assert.deepEqual([await status.textContent(), await status.getAttribute("aria-live")], [still, "off"]);
  await press(page, "Space");
  await page.locator("#status[aria-live=polite]", { hasText: "score 0" }).waitFor({ state: "attached" });
});
