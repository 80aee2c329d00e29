// Makes the recordings, starts the browser, and has the helpers that the suites share.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { launch, open } from "./browser.js";

const work = mkdtempSync(join(tmpdir(), "wits-inspector-"));
let browser;

export const pathOf = (name) => join(work, name);
export const readJson = (name) => JSON.parse(readFileSync(pathOf(name), "utf8"));

export function run(program, ...options) {
  return execFileSync(join(process.env.WITS_BIN, program), options, { cwd: work, stdio: "pipe" });
}

before(async () => {
  run("wits-scene-tests", "[.inspector_sample]");
  run("wits-demo", "heist", "--json", "--record", "heist.rec");
  run("wits-demo", "shop", "--json", "--record", "shop.rec");
  run("wits-demo", "village", "--seconds", "60", "--json", "--record", "village.rec");
  const forest = readFileSync(pathOf("forest.rec"));
  writeFileSync(pathOf("cut.rec"), forest.subarray(0, forest.length * 0.6));
  for (const name of ["forest", "loft", "teams", "market", "depot", "heist", "shop", "village", "cut"]) {
    run("wits", "inspect", `${name}.rec`, "-o", `${name}.html`);
  }
  run("wits", "inspect", fileURLToPath(new URL("../data/version1/forest.rec", import.meta.url)), "-o", "version1.html");
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(work, { recursive: true });
});

/** The frames of a recording, read without the page's code. */
export function framesOf(name) {
  const lines = String(gunzipSync(readFileSync(pathOf(`${name}.rec`)))).trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line)).filter((line) => line.events);
}

export function eventsOf(name) {
  return framesOf(name).flatMap(({ events, tick }, frame) =>
    events.map(([agent, time, kind, subject]) => ({ frame, tick, agent, time: time / 1000, kind, subject })),
  );
}

/** `address` is a recording's name and perhaps a fragment, as in "heist#time=31". */
export async function withPage(address, use, viewport) {
  const [, name, fragment] = address.match(/([^#]*)(.*)/s);
  const { page, troubles } = await open(browser, pathOf(`${name}.html`), { fragment, viewport });
  try {
    await use(page);
    assert.deepEqual(troubles, []);
  } finally {
    await page.close();
  }
}

export function testPage(title, address, use) {
  test(title, () => withPage(address, use));
}

export function testInBothSizes(title, address, use) {
  for (const [width, height] of [[1280, 720], [900, 700]]) {
    test(`${title}, at ${width} by ${height}`, () => withPage(address, use, { width, height }));
  }
}

// These take one round trip. Puppeteer's $eval and $$eval take so many that Firefox needs up to 200 ms for one.
export function inElement(page, selector, use, ...values) {
  return page.evaluate(`(${use})(document.querySelector(${JSON.stringify(selector)}), ...${JSON.stringify(values)})`);
}

export function inAll(page, selector, use) {
  return page.evaluate(`(${use})([...document.querySelectorAll(${JSON.stringify(selector)})])`);
}

export const texts = (page, selector) => inAll(page, selector, (all) => all.map((each) => each.textContent));
export const textOf = (page, selector) => inElement(page, selector, (element) => element.textContent);
export const valueOf = (page, selector) => inElement(page, selector, (element) => element.value);
export const isChecked = (page, selector) => inElement(page, selector, (element) => element.checked);
export const isShown = (page, selector) => inElement(page, selector, (element) => element.checkVisibility());
export const boxOf = (page, selector) => inElement(page, selector, (element) => element.getBoundingClientRect().toJSON());
export const frameOf = async (page) => Number(await valueOf(page, "#scrubber"));
export const picture = (page) => inElement(page, "#map", (canvas) => canvas.toDataURL());

/** With the real mouse, at the element's middle. It takes fewer round trips than page.click(). */
export async function click(page, selector) {
  const { x, y, width, height } = await boxOf(page, selector);
  await page.mouse.click(Math.round(x + width / 2), Math.round(y + height / 2));
}

export async function pressWith(page, modifier, key) {
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

function enter(page, selector, value, type) {
  const set = (control, value, type) => Object.assign(control, { value }).dispatchEvent(new Event(type));
  return inElement(page, selector, set, String(value), type);
}

export const scrubTo = (page, frame) => enter(page, "#scrubber", frame, "input");
export const choose = (page, menu, value) => enter(page, menu, value, "change");

/** As a user does in the address bar of an open page. */
export function editAddress(page, fragment) {
  return page.evaluate(
    (hash) =>
      new Promise((done) => {
        addEventListener("hashchange", () => done(), { once: true });
        location.hash = location.hash === hash ? `${hash}&` : hash;
      }),
    fragment,
  );
}

/** The page writes its address only a few times a second, so this waits for the pattern. */
export async function addressMatching(page, pattern) {
  await page.waitForFunction((source) => new RegExp(source).test(location.hash), { polling: 20 }, pattern.source);
  return page.evaluate(() => location.hash);
}

/** The labels that the map draws now, each with its color. */
export function labelsOnMap(page) {
  return inElement(page, "#map", (canvas) => {
    const context = canvas.getContext("2d");
    const labels = [];
    context.fillText = (text, x, y) => labels.push({ text, x, y, color: context.fillStyle });
    dispatchEvent(new Event("resize"));
    delete context.fillText;
    return labels;
  });
}

/** The red, green, blue and alpha of each pixel in a part of a canvas. */
export function pixelsOf(page, selector, x, y, width = 1, height = 1) {
  return inElement(
    page,
    selector,
    (canvas, x, y, width, height) => {
      // From a copy, as Chromium warns of a canvas that is read again and again.
      const copy = new OffscreenCanvas(width, height).getContext("2d");
      copy.drawImage(canvas, -Math.floor(x), -Math.floor(y));
      const { data } = copy.getImageData(0, 0, width, height);
      return Array.from({ length: width * height }, (_, i) => [...data.subarray(4 * i, 4 * i + 4)]);
    },
    x,
    y,
    width,
    height,
  );
}
