// The browser's pictures in screenshots/.

import { join } from "node:path";
import { openSite, press, root, started } from "./site.js";

// No deviceScaleFactor: Chromium does not emulate it for the size of a canvas in device pixels.
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
const site = await openSite();
for (const [name, lesson, seconds, options, keys = []] of [
  ["paddle-angle", "breakout/paddle-angle", 14, {}],
  ["fixed-step", "breakout/fixed-step", 7, { colorScheme: "dark" }],
  ["integrators", "swing/integrators", 8, {}],
  ["game-over", "fruit/game-over", 5, { reducedMotion: "reduce" }],
  ["presenting", "breakout/corner-normal", 2, { viewport: { width: 1920, height: 1080 }, colorScheme: "dark", reducedMotion: "reduce" }, ["f", "h"]],
  ["share", "swing/free-fall", 1, {}, ["l"]],
  ["phone", "breakout/landing", 4, PHONE],
  ["phone-blocks", "blocks/play", 12, PHONE],
]) {
  const page = await started(await site.visit(`#${lesson}`, options));
  await press(page, ...keys);
  await page.waitForTimeout(seconds * 1000);
  await page.screenshot({ path: join(root, "screenshots", `browser-${name}.png`) });
  await page.context().close();
}
const handout = await site.visit("lessons/blocks-rotation.html", { viewport: { width: 820, height: 900 } });
await handout.screenshot({ path: join(root, "screenshots/browser-handout.png"), fullPage: true });
await site.close();
