// The browser's pictures in screenshots/.

import { join } from "node:path";
import { openSite, root, started } from "./site.js";

// No deviceScaleFactor: Chromium does not emulate it for the size of a canvas in device pixels.
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
const site = await openSite();
for (const [name, lesson, seconds, options] of [
  ["paddle-angle", "breakout/paddle-angle", 14, {}],
  ["fixed-step", "breakout/fixed-step", 7, { colorScheme: "dark" }],
  ["integrators", "swing/integrators", 8, {}],
  ["game-over", "fruit/game-over", 14, {}],
  ["phone", "breakout/landing", 4, PHONE],
]) {
  const page = await started(await site.visit(`#${lesson}`, options));
  await page.waitForTimeout(seconds * 1000);
  await page.screenshot({ path: join(root, "screenshots", `browser-${name}.png`) });
  await page.context().close();
}
await site.close();
