// Holds the page to values that the C++ API gave while it was recorded. WITS_BIN has the programs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, open } from "./browser.js";

const work = mkdtempSync(join(tmpdir(), "wits-inspector-"));
const awkwardName = "</script><b>x";
let browser;
let moments;

function run(program, ...options) {
  return execFileSync(join(process.env.WITS_BIN, program), options, { cwd: work, stdio: "pipe" });
}

async function withPage(name, fragment, use) {
  const { page, troubles } = await open(browser, join(work, name), { fragment });
  await use(page);
  assert.deepEqual(troubles, []);
  await page.close();
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const clock = (page) => page.textContent("#clock");
const picture = (page) => page.evaluate(() => document.getElementById("map").toDataURL());

/** The sample has a frame at every other tick, from tick 1. */
async function scrubTo(page, tick) {
  await page.locator("#scrubber").fill(String((tick - 1) / 2));
  assert.match(await clock(page), new RegExp(`tick ${tick}$`));
}

function assertNear(shown, expected, tolerance) {
  const numbers = shown.flatMap((text) => text.match(/-?\d+\.\d+/g) ?? []).map(Number);
  assert.equal(numbers.length, expected.length, `${shown} should be ${expected}`);
  numbers.forEach((number, i) => assert.ok(Math.abs(number - expected[i]) <= tolerance, `${shown} should be ${expected}`));
}

before(async () => {
  run("wits-scene-tests", "[.inspector_sample]");
  run("wits", "inspect", "forest.rec", "-o", "forest.html");
  run("wits", "inspect", "loft.rec", "-o", "loft.html");
  moments = JSON.parse(readFileSync(join(work, "expected.json"), "utf8"));
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(work, { recursive: true });
});

test("the panels show the recorded values, in any order of scrubbing", () =>
  withPage("forest.html", "", async (page) => {
    for (let i = 0; i < moments.length; ++i) {
      const moment = moments[(i * 7) % moments.length];
      await scrubTo(page, moment.tick);
      await page.selectOption("#agent", String(moment.agent));
      assert.deepEqual(await texts(page, "#deciders [data-status=running] > .task"), moment.running);
      assertNear((await texts(page, "#scores .score > :last-child")).slice(0, 2), moment.scores, 0.006);
      assert.deepEqual((await texts(page, "#plan li")).map((step) => step.split(" (")[0]), moment.steps);
      assertNear(await texts(page, "#tracks td:nth-child(2), #tracks td:nth-child(3)"), moment.tracks.flat(), 0.05 + 1 / 32);
      assertNear(await texts(page, "#motives .motive:first-child > :last-child"), [moment.hunger], 0.006);
      assert.deepEqual(await texts(page, "#blackboard tbody tr:first-child td"), ["logs", String(moment.logs)]);
      assert.equal((await texts(page, "#probes table:last-child tbody tr")).length, moment.probes);
      assert.equal((await texts(page, "#rules p")).length, moment.lessons);
    }
    for (const part of ["scores", "steps", "tracks", "probes", "lessons"]) {
      assert.ok(moments.some((moment) => moment[part] > 0 || moment[part].length > 0), `the sample has no ${part}`);
    }
  }));

test("rows that come and go leave the others as they were", () => {
  const frames = JSON.parse(readFileSync(join(work, "market.json"), "utf8"));
  run("wits", "inspect", "market.rec", "-o", "market.html");
  return withPage("market.html", "", async (page) => {
    for (let i = 0; i < 20; ++i) {
      const frame = (i * 47) % frames.length;
      await page.locator("#scrubber").fill(String(frame));
      assertNear(await texts(page, "#tracks td:nth-child(2)"), frames[frame], 0.05 + 1 / 32);
    }
  });
});

test("names appear literally", () =>
  withPage("forest.html", "#time=20&agent=1", async (page) => {
    assert.deepEqual(await texts(page, "#agent option"), [awkwardName, 'Zoë "Z"']);
    assert.ok((await texts(page, "#tracks td")).includes(awkwardName));
    assert.equal(await page.title(), "<i>Night</i> & day");
    assert.equal(await page.locator("b, i").count(), 0);
  }));

test("a click chooses the agent that is drawn there", () =>
  withPage("forest.html", "", async (page) => {
    const moment = moments[3];
    await scrubTo(page, moment.tick);
    const box = await page.locator("#map").boundingBox();
    const zoom = 0.96 * Math.min(box.width / 12.125, box.height / 6.125);
    const x = box.width / 2 + (moment.position[0] - 6) * zoom;
    const y = box.height / 2 + (moment.position[1] - 3) * zoom;
    const color = await page.evaluate(
      ([x, y]) => [...document.getElementById("map").getContext("2d").getImageData(x, y + 5, 1, 1).data],
      [x, y],
    );
    assert.deepEqual(color, [0, 158, 115, 255]);
    await page.mouse.click(box.x + x, box.y + y);
    assert.equal(await page.inputValue("#agent"), "1");
  }));

test("the keyboard steps, plays, and goes to events and agents", () =>
  withPage("forest.html", "", async (page) => {
    await page.keyboard.press("Shift+ArrowRight");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await clock(page), "0.95 s, tick 19");
    await page.keyboard.press(".");
    const [eventTime] = await texts(page, "#events tbody tr:first-child td:first-child");
    assert.ok(parseFloat(eventTime) > 0.95 && parseFloat(await clock(page)) - parseFloat(eventTime) < 0.1);
    await page.keyboard.press("]");
    await page.selectOption("#speed", "16");
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.getElementById("clock").value.endsWith("tick 461"));
    assert.equal(await page.textContent("#play"), "Play");
    assert.ok(await page.isVisible("#absent"), "the second agent was removed");
  }));

test("switches change the map, and change it back", () =>
  withPage("forest.html", "#time=5", async (page) => {
    const fitted = await picture(page);
    await page.mouse.move(480, 300);
    for (let notch = 0; notch < 10; ++notch) {
      await page.mouse.wheel(0, 100); // Far enough out to show the radius of hearing.
    }
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const usual = await picture(page);
    for (const label of ["sight", "hearing", "probes", "tracks", "Only what it believes", "Overlays for all"]) {
      await page.getByLabel(label, { exact: true }).click();
      assert.ok((await picture(page)) !== usual, label);
      await page.getByLabel(label, { exact: true }).click();
      assert.ok((await picture(page)) === usual, label);
    }
    await page.keyboard.press("f");
    assert.ok(usual !== fitted && (await picture(page)) === fitted, "zoom and fit");
  }));

/** The pixel at a point of the hall with a loft, which is 18 by 10. */
async function loftPixel(page, x, y) {
  const box = await page.locator("#map").boundingBox();
  const zoom = 0.96 * Math.min(box.width / 18.02, box.height / 10.02);
  return page.evaluate(
    ([x, y]) => {
      // From a copy, as Chromium warns of a canvas that is read again and again.
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(document.getElementById("map"), -Math.floor(x), -Math.floor(y));
      return copy.getImageData(0, 0, 1, 1).data.join();
    },
    [box.width / 2 + (x - 9) * zoom, box.height / 2 + (y - 5) * zoom],
  );
}

test("the map shows the chosen agent's floor, unless another is picked", () =>
  withPage("loft.html", "", async (page) => {
    const [red, green] = ["255,0,0,255", "0,255,0,255"];
    assert.deepEqual(await texts(page, "#floor option"), ["The agent's (1 of 2)", "1 of 2", "2 of 2"]);
    assert.equal(await loftPixel(page, 2, 2.1), green);
    await page.keyboard.press("End");
    assert.deepEqual(await texts(page, "#floor option:checked"), ["The agent's (2 of 2)"]);
    assert.equal(await loftPixel(page, 8, 3.1), red);
    assert.notEqual(await loftPixel(page, 2, 2.1), green);
    await page.keyboard.press("PageDown");
    assert.equal(await loftPixel(page, 2, 2.1), green);
    assert.notEqual(await loftPixel(page, 8, 3.1), red);
    await page.waitForURL(/floor=1/);
    await page.selectOption("#floor", "agent");
    assert.equal(await loftPixel(page, 8, 3.1), red);
  }));

test("a door is drawn as it was at each frame, on its own floor", async () => {
  const [navmesh, locked] = ["236,229,208,255", "213,94,0,255"];
  const looks = { "0.5&floor=2": navmesh, "1.5&floor=2": locked, "1.5&floor=1": navmesh, "2.5&floor=2": navmesh };
  for (const [moment, color] of Object.entries(looks)) {
    await withPage("loft.html", `#time=${moment}`, async (page) => assert.equal(await loftPixel(page, 3, 8), color, moment));
  }
});

test("a recording that was cut short opens up to the cut, and says so", () => {
  const bytes = readFileSync(join(work, "forest.rec"));
  writeFileSync(join(work, "cut.rec"), bytes.subarray(0, bytes.length * 0.6));
  run("wits", "inspect", "cut.rec");
  return withPage("cut.rec.html", "", async (page) => {
    assert.match(await page.textContent("#notice"), /cut short/);
    await scrubTo(page, moments[8].tick);
    assert.deepEqual(await texts(page, "#deciders [data-status=running] > .task"), moments[8].running);
  });
});

test("a recording of version 1 opens", () => {
  run("wits", "inspect", fileURLToPath(new URL("../data/version1/forest.rec", import.meta.url)), "-o", "old.html");
  return withPage("old.html", "#time=99", async (page) => {
    assert.deepEqual(await texts(page, "#plan li"), ["fetch (cost 2)", ...Array(3).fill("chop (cost 1.1)")]);
    assert.ok(await page.isHidden("#floor"));
  });
});

test("five minutes of 20 villagers, the busiest scene, is under 10 MB and opens", () => {
  run("wits-demo", "village", "--agents", "20", "--seconds", "300", "--json", "--record", "village.html");
  assert.ok(statSync(join(work, "village.html")).size < 10e6);
  return withPage("village.html", "#time=300&agent=19&all", async (page) => {
    assert.equal(await clock(page), "300.00 s, tick 18000");
    assert.equal((await texts(page, "#motives .motive")).length, 4);
  });
});
