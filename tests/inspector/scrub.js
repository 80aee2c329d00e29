// Times the inspector on a page: loading it, and drawing frames in a scattered order.
// Usage: node scrub.js PAGE
import { statSync } from "node:fs";
import { launch, open } from "./browser.js";

const browser = await launch();
const start = performance.now();
const { page } = await open(browser, process.argv[2], { fragment: "#all" });
const loading = performance.now() - start;
const times = await page.evaluate(() => {
  const scrubber = document.getElementById("scrubber");
  return Array.from({ length: 200 }, (_, i) => {
    const before = performance.now();
    scrubber.value = (i * 1237) % Number(scrubber.max);
    scrubber.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    return performance.now() - before;
  }).sort((a, b) => a - b);
});
await browser.close();
const megabytes = statSync(process.argv[2]).size / 1e6;
console.log(
  `${megabytes.toFixed(1)} MB, opens in ${(loading / 1000).toFixed(1)} s, ` +
    `a jump takes ${times[100].toFixed(1)} ms (median) and ${times[190].toFixed(1)} ms (95th percentile)`,
);
