import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

function findChromium() {
  for (const folder of process.env.PATH.split(delimiter)) {
    for (const name of ["chromium", "chromium-browser", "google-chrome"]) {
      try {
        accessSync(join(folder, name), constants.X_OK);
        return join(folder, name);
      } catch {
        continue;
      }
    }
  }
  throw new Error("there is no Chromium on the PATH; set WITS_CHROMIUM to one");
}

export function launch() {
  return chromium.launch({ executablePath: process.env.WITS_CHROMIUM ?? findChromium(), args: ["--disable-quic"] });
}

/** `troubles` collects every console error, exception and request for anything but the page. */
export async function open(browser, path, { fragment = "", viewport = { width: 1360, height: 800 } } = {}) {
  const page = await browser.newPage({ viewport });
  const address = pathToFileURL(path).href;
  const troubles = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(String(error)));
  page.on("request", (request) => request.url().split("#")[0] !== address && troubles.push(request.url()));
  await page.goto(address + fragment);
  await page.waitForSelector("body[data-state=ready]");
  return { page, troubles };
}
