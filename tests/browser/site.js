// Serves dist/ from a folder of a local server, and opens it in Chromium.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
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
  const server = createServer((request, response) => {
    const file = join(root, "dist", request.url === FOLDER ? "index.html" : basename(request.url));
    if (!request.url.startsWith(FOLDER) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(readFileSync(file));
  });
  await new Promise(listening => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  const browser = await chromium.launch({ executablePath: findChromium(), args: SOFTWARE_GL });

  /** A new visitor, with empty storage. `prepare` gets the page before it loads. */
  async function visit(address, options = {}, prepare = async () => {}) {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
    const page = await context.newPage();
    await prepare(page);
    await page.goto(url + address);
    return page;
  }
  return { url, visit, close: () => browser.close().then(() => server.close()) };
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
export function handOver(page, way, text) {
  return page.evaluate(([way, text]) => {
    const data = new DataTransfer();
    data.items.add(...(way === "drop" ? [new File([text], "preset.toml")] : [text, "text/plain"]));
    const event = way === "drop" ? new DragEvent(way, { dataTransfer: data }) : new ClipboardEvent(way, { clipboardData: data, bubbles: true });
    document.getElementById("app").dispatchEvent(event);
  }, [way, text]);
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
