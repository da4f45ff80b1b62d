// The web build in Chromium.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { CODE, EXPORT_MENU, FIRST_SLIDER, PRESETS_MENU } from "./places.js";
import { click, downloaded, drag, frames, handOver, press, savedPreset, siteForTests, started, storedTexts, tweaklab, untilStored } from "./site.js";

const MOON = "lesson = 'swing/free-fall'\nname = '달'\n[constants]\nGRAVITY = 1.62\n";

const { site, visit, open } = await siteForTests();
const address = page => new URL(page.url()).hash;
const nativeHashes = (...target) => JSON.parse(tweaklab("run", ...target, "--json")).boards.map(board => board.hash);
const webHashes = (page, preset) => page.evaluate(text => wasmBindings.stateHashes(text), preset);

test("wasm reaches the same state hashes as native on every lesson", async () => {
  const page = await open("");
  const lessons = JSON.parse(tweaklab("list", "--json"));
  assert.ok(lessons.length > 0);
  for (const { id } of lessons) {
    assert.deepEqual(await webHashes(page, `lesson = "${id}"`), nativeHashes(id), id);
  }
});

test("a slider is moved, and the preset is downloaded and loaded again", async () => {
  const requests = [];
  const page = await open("#breakout/tunnelling", {}, page => page.on("request", request => requests.push(request.url())));
  await drag(page, FIRST_SLIDER.middle, FIRST_SLIDER.rightEnd);
  await click(page, PRESETS_MENU.button);
  const file = await downloaded(page, () => click(page, PRESETS_MENU.save));
  assert.equal(file.name, "breakout-tunnelling.toml");
  assert.deepEqual(nativeHashes(file.path), nativeHashes("breakout/tunnelling", "--set", "BALL_SPEED=4000"));
  assert.deepEqual(requests.filter(url => !url.startsWith(site.url) && !/^(blob|data):/.test(url)), []);

  await page.close();
  const other = await open("#swing/free-fall");
  await click(other, PRESETS_MENU.button);
  const [chooser] = await Promise.all([other.waitForEvent("filechooser"), click(other, PRESETS_MENU.open)]);
  await chooser.setFiles({ name: file.name, mimeType: "text/plain", buffer: file.buffer });
  await other.waitForURL(/#breakout\/tunnelling/);
  assert.equal(await savedPreset(other), file.buffer.toString());
});

test("addresses follow the back button, and work survives a reload", async () => {
  const page = await open("#swing/free-fall");
  await drag(page, FIRST_SLIDER.middle, FIRST_SLIDER.rightEnd);
  await press(page, "PageUp");
  assert.equal(address(page), "#breakout/play");
  await page.goBack();
  await frames(page);
  assert.match(await savedPreset(page), /GRAVITY = 25\.0/);
  await page.reload();
  assert.match(await savedPreset(await started(page)), /GRAVITY = 25\.0/);
});

test("a preset is dropped, or pasted", async () => {
  for (const way of ["drop", "paste"]) {
    const page = await open("#breakout/play");
    await handOver(page, way, MOON);
    await page.waitForURL(/#swing\/free-fall/);
    assert.match(await savedPreset(page), /name = "달"[^]*GRAVITY = 1\.62/, way);
  }
});

test("data and pictures download", async () => {
  const page = await open("#breakout/tunnelling");
  await frames(page, 30);
  await press(page, "p");
  const from = async (menu, item) => {
    await click(page, menu.button);
    return (await downloaded(page, () => click(page, menu[item]))).buffer;
  };
  assert.match((await from(EXPORT_MENU, "csv")).toString(), /^\ufefftime \(s\),A score.*\n0,0,/);
  const png = await from(EXPORT_MENU, "png");
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  assert.ok(png.readUInt32BE(16) > 1800 && png.length > 20_000);
});

test("scripts give the same bits as natively", async () => {
  const page = await open("");
  const folder = mkdtempSync(join(tmpdir(), "tweaklab-"));
  const preset = `lesson = "breakout/multiball"
    [rules]
    bounce_angle = "to_degrees(asin(offset * 0.8)) + sin(paddle_v) + 1.1 ** offset + ln(3) / 7"
    spin_force = "let f = 40; f /= 3; f * cos(vx / 50) * exp(-abs(vy) / 300) + atan2(vx, vy) + hypot(vx, 2) ** -0.5"`;
  writeFileSync(join(folder, "p.toml"), preset);
  assert.deepEqual(await webHashes(page, preset), nativeHashes(join(folder, "p.toml")));
  rmSync(folder, { recursive: true });
  // Recursion must meet the script's own limit before it meets the end of wasm's small stack.
  const deep = `fn f(n) { ${"(1 + ".repeat(18)}f(n)${")".repeat(18)} } f(1)`;
  const nested = "let a = []; for n in 0..498 { a = [[[[[[[[[[a]]]]]]]]]]; } let text = `${a}`; switch a { 1 => 2 } throw a;";
  for (const script of [deep, nested]) {
    assert.equal((await webHashes(page, `lesson = "breakout/spin"\n[rules]\nspin_force = "${script}"`)).length, 2);
  }
});

test("a rule is typed, with a typo on the way, and the run changes", async () => {
  const page = await open("#breakout/spin");
  const pushOnA = async () => {
    await click(page, EXPORT_MENU.button);
    const rows = (await downloaded(page, () => click(page, EXPORT_MENU.csv))).buffer.toString().trim().split("\n");
    return Number(rows.at(-1).split(",")[rows[0].split(",").indexOf("A travel (px)")]);
  };
  await press(page, "p", ..."nnnnnnnnnn");
  assert.ok(Math.abs((await pushOnA()) - 19.3) < 0.5);

  await click(page, CODE.tab);
  await click(page, CODE.editor);
  await press(page, "Control+a", ..."spim");
  await page.reload();
  assert.match(await savedPreset(await started(page)), /\[drafts\]\n"a.spin_force" = "spim"/);

  await press(page, "p", ..."nnnnnnnnnn");
  await click(page, CODE.tab);
  await click(page, CODE.editor);
  await press(page, "Backspace", ..."n*15");
  assert.ok(Math.abs((await pushOnA()) + 28.2) < 0.5);
  assert.match(await savedPreset(page), /\[rules\]\nspin_force = "spin\*15"/);
});

test("a paused page paints no frames", async () => {
  const page = await open("#breakout/multiball", {}, page => page.addInitScript(() => {
    const clear = WebGL2RenderingContext.prototype.clear;
    window.painted = 0;
    WebGL2RenderingContext.prototype.clear = function (mask) { window.painted++; clear.call(this, mask); };
  }));
  const paintedIn = async count => {
    const before = await page.evaluate(() => window.painted);
    await frames(page, count);
    return (await page.evaluate(() => window.painted)) - before;
  };
  assert.ok((await paintedIn(10)) > 0);
  await press(page, "p");
  await frames(page, 30);
  assert.equal(await paintedIn(20), 0);
});

test("a finger plays, and sound starts only when switched on", async () => {
  const page = await open("#breakout/play", { viewport: { width: 390, height: 844 }, hasTouch: true }, page => page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    window.sounds = 0;
    AudioBufferSourceNode.prototype.start = function () { window.sounds++; start.call(this); };
  }));
  const best = async () => JSON.parse((await storedTexts(page, "progress")).at(-1)).best["breakout/play"];
  for (let tries = 0; tries < 60 && !(await best()); tries++) {
    await page.touchscreen.tap(195, 300);
    await frames(page, 15);
  }
  assert.ok((await best()) > 0);
  assert.equal(await page.evaluate(() => window.sounds), 0);
  await press(page, "m", "Escape", "r");
  await page.waitForFunction(() => window.sounds > 0);
});

test("failures are told in words, and a reload brings the work back", async () => {
  const blind = await visit("", {}, page => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)));
  await blind.getByText("needs WebGL").waitFor();
  const cutOff = await visit("", {}, page => page.route("**/*.wasm", route => route.abort()));
  await cutOff.getByText("could not start").waitFor();

  for (const fail of [
    () => document.getElementById("app").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
    // Any exception in a frame ends the app, as a panic does.
    () => { WebGL2RenderingContext.prototype.clear = () => { throw new Error("broken"); }; },
  ]) {
    const page = await open("#swing/free-fall");
    await drag(page, FIRST_SLIDER.middle, FIRST_SLIDER.rightEnd);
    await untilStored(page, "GRAVITY = 25");
    await page.evaluate(fail);
    await page.getByText("has stopped").waitFor();
    await Promise.all([page.waitForEvent("load"), page.evaluate(() => document.getElementById("reload").click())]);
    assert.match(await savedPreset(await started(page)), /GRAVITY = 25\.0/);
  }
});
