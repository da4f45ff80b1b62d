// Serves dist/ from a folder of a local server, and opens it in Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".wasm": "application/wasm" };
const SOFTWARE_GL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** Runs the native program: the one in $TWEAKLAB, or else the debug build. */
export function tweaklab(...args) {
  return execFileSync(process.env.TWEAKLAB ?? join(root, "target/debug/tweaklab"), args, { encoding: "utf8" });
}

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map(folder => join(folder, "chromium"));
  return process.env.CHROMIUM ?? onPath.find(existsSync);
}

export async function openSite() {
  // A test may change what is served, or cut the connection.
  const host = { isUp: true, edit: (name, bytes) => bytes };
  const server = createServer((request, response) => {
    if (!host.isUp) return request.destroy();
    const name = request.url.slice(FOLDER.length).replace(/(^|\/)$/, "$1index.html");
    const file = join(root, "dist", name);
    if (!request.url.startsWith(FOLDER) || name.includes("..") || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(host.edit(name, readFileSync(file)));
  });
  await new Promise(listening => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  const browser = await chromium.launch({ executablePath: findChromium(), args: SOFTWARE_GL });

  /** A new visitor, with empty storage. `prepare` gets the page before it loads. */
  async function visit(address, options = {}, prepare = async () => {}) {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, serviceWorkers: "block", ...options });
    const page = await context.newPage();
    await prepare(page);
    await page.goto(new URL(address, url).href);
    return page;
  }
  return { url, host, visit, close: () => browser.close().then(() => server.close()) };
}

/** Pages are closed after each test. `open` also waits for the app to start. */
export async function siteForTests() {
  const site = await openSite();
  const pages = [];
  afterEach(() => Promise.all(pages.splice(0).map(page => page.context().close())));
  after(site.close);
  const visit = async (...args) => {
    pages.push(await site.visit(...args));
    return pages.at(-1);
  };
  return { site, visit, open: async (...args) => started(await visit(...args)) };
}

export async function frames(page, count = 3) {
  for (let n = 0; n < count; n++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

export async function started(page) {
  await page.locator("#notice").waitFor({ state: "hidden" });
  await frames(page);
  return page;
}

// On a slow machine, frames between the press and the release would make it too long for a click.
export async function click(page, at) {
  await page.mouse.move(...at);
  await frames(page, 2);
  await page.mouse.click(...at);
  await frames(page);
}

// egui must see each part of a gesture in a frame of its own.
export async function drag(page, from, to) {
  for (const act of [() => page.mouse.move(...from), () => page.mouse.down(), () => page.mouse.move(...to), () => page.mouse.up()]) {
    await act();
    await frames(page, 2);
  }
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page, 2);
  }
}

/** `way` is "drop" or "paste". */
export function handOver(page, way, text, name = "preset.toml") {
  return page.evaluate(([way, text, name]) => {
    const data = new DataTransfer();
    data.items.add(...(way === "drop" ? [new File([text], name)] : [text, "text/plain"]));
    const event = way === "drop" ? new DragEvent(way, { dataTransfer: data }) : new ClipboardEvent(way, { clipboardData: data, bubbles: true });
    document.getElementById("app").dispatchEvent(event);
  }, [way, text, name]);
}

/** The name and the bytes of the file that `act` downloads. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const path = await download.path();
  await frames(page);
  return { name: download.suggestedFilename(), path, buffer: readFileSync(path) };
}

export async function savedPreset(page) {
  return (await downloaded(page, () => press(page, "Control+s"))).buffer.toString();
}

/** The texts of the stored entries whose names begin so, from the oldest. */
export function storedTexts(page, start = "") {
  return page.evaluate(start => {
    const keys = tweaklabStorage.keys().filter(key => key.startsWith(start)).sort();
    return keys.map(key => new TextDecoder().decode(tweaklabStorage.read(key)));
  }, start);
}

export function untilStored(page, text) {
  const holds = text => tweaklabStorage.keys().some(key => new TextDecoder().decode(tweaklabStorage.read(key)).includes(text));
  return page.waitForFunction(holds, text, { polling: 100 });
}

// Times the app's own work in each frame. With no graphics card, drawing would swamp it.
export function timeFrames() {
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

// Notes which workers have reported, and when one last did.
export function watchWorkers() {
  window.workersHeard = new Set();
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", () => {
        workersHeard.add(this);
        window.lastReport = performance.now();
      });
    }
  };
}

export function untilWorkersRest(page) {
  return page.waitForFunction(() => performance.now() - window.lastReport > 2000, null, { polling: 200, timeout: 120_000 });
}
