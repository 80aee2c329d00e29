// What the map draws, and how it answers the mouse, the wheel and fingers.
import assert from "node:assert/strict";
import {
  addressMatching, boxOf, choose, click, editAddress, inElement, labelsOnMap, picture, pixelsOf, readJson, scrubTo,
  testInBothSizes, testPage, texts, valueOf,
} from "./fixture.js";

/** Where a point is on the fitted map of a level that reaches from the origin to `size`. */
async function fittedPixel(page, [x, y], [width, height], resolution) {
  const box = await boxOf(page, "#map");
  const scale = 0.96 * Math.min(box.width / (width + 2 * resolution), box.height / (height + 2 * resolution));
  return { box, x: box.width / 2 + (x - width / 2) * scale, y: box.height / 2 + (y - height / 2) * scale };
}

async function loftPixel(page, ...point) {
  const { x, y } = await fittedPixel(page, point, [18, 10], 0.01);
  return String(await pixelsOf(page, "#map", x, y));
}

/** Drivers can send only plain wheel events, so these are made in the page. */
function scroll(page, count, options) {
  return inElement(
    page,
    "#map",
    (map, count, options) => {
      for (let i = 0; i < count; ++i) {
        map.dispatchEvent(new WheelEvent("wheel", { clientX: 200, clientY: 300, cancelable: true, ...options }));
      }
    },
    count,
    options,
  );
}

/** From the distance between the names of two rooms of the heist, which is 1 at the first call. */
function zoomMeter(page) {
  let fitted;
  return async () => {
    const labels = await labelsOnMap(page);
    const [left, right] = ["pottery", "office"].map((name) => labels.find(({ text }) => text === name));
    fitted ??= right.y - left.y;
    return (right.y - left.y) / fitted;
  };
}

/** The share of the map that the level covers, and its number of colors. */
function contentOfMap(page) {
  return inElement(page, "#map", (map) => {
    const copy = new OffscreenCanvas(map.width, map.height).getContext("2d");
    copy.drawImage(map, 0, 0);
    const pixels = new Uint32Array(copy.getImageData(0, 0, map.width, map.height).data.buffer);
    return { covered: pixels.filter((pixel) => pixel >>> 24 === 255).length / pixels.length, colors: new Set(pixels).size };
  });
}

testInBothSizes("a click chooses the agent that is drawn there", "forest", async (page) => {
  const moment = readJson("expected.json")[3];
  await scrubTo(page, (moment.tick - 1) / 2);
  const { box, x, y } = await fittedPixel(page, moment.position, [12, 6], 1 / 16);
  assert.deepEqual(await pixelsOf(page, "#map", x, y + 5), [[0, 158, 115, 255]]);
  await page.mouse.click(Math.round(box.x + x), Math.round(box.y + y));
  assert.equal(await valueOf(page, "#agent"), "1");
});

testPage("agents have the colors of their teams", "teams", async (page) => {
  const colors = [[0, 114, 178, 255], [213, 94, 0, 255], [0, 158, 115, 255]];
  for (const [i, color] of colors.entries()) {
    const { x, y } = await fittedPixel(page, [3 * (i + 1), 3], [12, 6], 1 / 16);
    assert.deepEqual(await pixelsOf(page, "#map", x, y + 8), [color], `team ${i + 1}`);
  }
});

for (const [name, axes] of [["forest", ["x", "y"]], ["teams", ["x", "z"]]]) {
  testPage(`the grid of ${name} is labeled with the world's own axes`, name, async (page) => {
    await scroll(page, 5, { deltaY: -100 });
    const lines = (await labelsOnMap(page)).filter(({ text }) => /^[xyz] -?[\d.]+$/.test(text));
    assert.deepEqual([...new Set(lines.map(({ text }) => text[0]))].sort(), axes);
  });
}

testPage("switches change the map, and change it back", "forest#time=5", async (page) => {
  const fitted = await picture(page);
  await page.mouse.move(430, 270);
  for (let notch = 0; notch < 12; ++notch) {
    await page.mouse.wheel({ deltaY: 100 }); // Far enough out to show the radius of hearing.
  }
  await addressMatching(page, /zoom=0\.25\b/);
  const usual = await picture(page);
  for (const box of ["[name=sight]", "[name=hearing]", "[name=probes]", "[name=tracks]", "#beliefs-only", "#everyone"]) {
    await click(page, box);
    assert.ok((await picture(page)) !== usual, box);
    await click(page, box);
    assert.ok((await picture(page)) === usual, box);
  }
  await page.keyboard.press("f");
  assert.ok(usual !== fitted && (await picture(page)) === fitted, "zoom and fit");
});

testPage("the zoom follows the distance scrolled, in any unit", "heist#beliefs&hide=probes,tracks", async (page) => {
  const zoom = zoomMeter(page);
  await zoom();
  const cases = [
    ["a light swipe", 10, { deltaY: -2 }, 1.01, 1.05],
    ["a notch in pixels", 1, { deltaY: -100 }, 1.1, 1.2],
    ["a notch in lines", 1, { deltaY: -3, deltaMode: 1 }, 1.1, 1.2],
    ["a page", 1, { deltaY: 1, deltaMode: 2 }, 0.7, 0.9],
    ["a huge delta", 1, { deltaY: 1e6 }, 0.7, 0.9],
    ["a pinch", 5, { deltaY: -3, ctrlKey: true }, 1.1, 1.25],
    ["a swipe sideways", 10, { deltaX: 50 }, 1, 1],
  ];
  for (const [name, count, options, least, most] of cases) {
    await page.keyboard.press("f");
    await scroll(page, count, options);
    const factor = await zoom();
    assert.ok(factor >= least && factor <= most, `${name} zooms by ${factor}`);
  }
});

testPage("two fingers pinch the map", "heist", async (page) => {
  const left = await page.touchscreen.touchStart(400, 300);
  const right = await page.touchscreen.touchStart(500, 300);
  await right.move(550, 300);
  await left.move(350, 300);
  await left.end();
  await right.end();
  await addressMatching(page, /zoom=2&/);
});

testInBothSizes("the map cannot be zoomed or panned to blank", "heist#time=31", async (page) => {
  for (const [deltaY, leastCovered] of [[100, 0.02], [-100, 0.15]]) {
    await scroll(page, 60, { deltaY });
    for (const [from, to] of [[[20, 100], [520, 440]], [[520, 440], [20, 100]]]) {
      for (let drag = 0; drag < 7; ++drag) {
        await page.mouse.move(...from);
        await page.mouse.down();
        await page.mouse.move(...to);
        await page.mouse.up();
      }
      const { covered, colors } = await contentOfMap(page);
      assert.ok(covered > leastCovered && colors > 10, `${covered} of the map has ${colors} colors`);
    }
  }
});

testPage("labels are readable, also on dark walls", "heist#time=31&all", async (page) => {
  const luminance = (channels) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => sum + weight * ((channels[i] / 255 + 0.055) / 1.055) ** 2.4, 0);
  const labels = await labelsOnMap(page); // This leaves the plates without their letters.
  assert.ok(labels.some(({ text }) => text === "way out"));
  for (const { text, x, y, color } of labels) {
    const ink = luminance([1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16)));
    const plate = Math.min(...(await pixelsOf(page, "#map", x, y - 4, 6, 8)).map(luminance));
    assert.ok((plate + 0.05) / (ink + 0.05) >= 4.5, text);
  }
});

testPage("the map shows the chosen agent's floor, unless another is picked", "loft", async (page) => {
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
  await addressMatching(page, /floor=1/);
  await choose(page, "#floor", "agent");
  assert.equal(await loftPixel(page, 8, 3.1), red);
});

testPage("a door is drawn as it was at each frame, on its own floor", "loft", async (page) => {
  const [navmesh, locked] = ["236,229,208,255", "213,94,0,255"];
  const looks = { "0.5&floor=2": navmesh, "1.5&floor=2": locked, "1.5&floor=1": navmesh, "2.5&floor=2": navmesh };
  for (const [moment, color] of Object.entries(looks)) {
    await editAddress(page, `#time=${moment}`);
    assert.equal(await loftPixel(page, 3, 8), color, moment);
  }
});
