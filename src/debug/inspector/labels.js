// Draws text so that no label covers another. One that finds no room is left out.

/** @import { Point } from "./channels.js" */

/** @typedef {{at: Point, text: string, color: string}} Label The point is in pixels. */

/**
 * So that a light color can be read as text.
 * @param {string} color As #rrggbbaa.
 * @returns {string}
 */
function darkened(color) {
  const [red, green, blue, alpha] = [1, 3, 5, 7].map((at) => parseInt(color.slice(at, at + 2), 16));
  return `rgba(${0.75 * red}, ${0.75 * green}, ${0.75 * blue}, ${alpha / 255})`;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Label[]} labels The earlier ones get the better places.
 * @param {Point} size Of the picture.
 */
export function drawLabels(context, labels, size) {
  const height = 15;
  const gap = 9;
  /** @type {{x: number, y: number, width: number}[]} */
  const taken = [];
  context.font = "600 12px system-ui, sans-serif";
  context.textBaseline = "middle";
  context.lineWidth = 3;
  context.strokeStyle = "#ffffffd8";
  for (const { at, text: whole, color } of labels) {
    const text = whole.length > 40 ? `${whole.slice(0, 39)}\u2026` : whole;
    if (at.x < 0 || at.y < 0 || at.x > size.x || at.y > size.y) {
      continue;
    }
    const width = context.measureText(text).width + 4;
    const offsets = [
      [-width / 2, -height - gap],
      [-width / 2, gap],
      [gap + 2, -height / 2],
      [-width - gap - 2, -height / 2],
      [-width / 2, -2 * height - gap],
      [-width / 2, height + gap],
    ];
    const box = offsets
      .map(([x, y]) => ({ x: Math.max(0, Math.min(at.x + x, size.x - width)), y: at.y + y, width }))
      .filter(({ y }) => y >= 0 && y + height <= size.y)
      .find(({ x, y }) =>
        taken.every((other) => x >= other.x + other.width || other.x >= x + width || Math.abs(y - other.y) >= height),
      );
    if (box) {
      taken.push(box);
      context.fillStyle = darkened(color);
      if (color.endsWith("ff")) {
        context.strokeText(text, box.x + 2, box.y + height / 2);
      }
      context.fillText(text, box.x + 2, box.y + height / 2);
    }
  }
}
