// Draws the recorded shapes, and lets the user pan, zoom and pick an agent.

import { Moment, shapesIn } from "./channels.js";
import { freshContext } from "./dom.js";
import { drawLabels } from "./labels.js";

/** @import { Point, Shape } from "./channels.js" */
/** @import { Label } from "./labels.js" */
/** @import { View } from "./view.js" */

/** With more than this, only the chosen agent has its name shown. */
const mostNamed = 12;

export class MapView {
  #center = { x: 0, y: 0 };
  #zoom = 1; // Pixels to a unit of length.
  #isFitted = true;
  /** @type {{low: Point, high: Point}} */
  #bounds;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {View} view
   * @param {() => void} refresh
   */
  constructor(canvas, view, refresh) {
    this.canvas = canvas;
    this.view = view;
    this.#bounds = this.#findBounds();
    let dragged = 0;
    canvas.addEventListener("pointerdown", (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      dragged += Math.hypot(event.movementX, event.movementY);
      if (event.buttons !== 0 && dragged > 4) {
        this.#moveBy(-event.movementX, -event.movementY);
        refresh();
      }
    });
    canvas.addEventListener("pointerup", (event) => {
      if (dragged <= 4) {
        this.#pick({ x: event.offsetX, y: event.offsetY });
        refresh();
      }
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const x = event.offsetX - canvas.clientWidth / 2;
      const y = event.offsetY - canvas.clientHeight / 2;
      this.#moveBy(x, y);
      this.#zoom *= event.deltaY < 0 ? 1.15 : 1 / 1.15;
      this.#moveBy(-x, -y);
      refresh();
    });
  }

  fit() {
    this.#isFitted = true;
  }

  draw() {
    if (this.#isFitted) {
      const { low, high } = this.#bounds;
      this.#center = { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2 };
      this.#zoom =
        0.96 * Math.min(this.canvas.clientWidth / (high.x - low.x), this.canvas.clientHeight / (high.y - low.y));
    }
    const context = freshContext(this.canvas);
    context.lineJoin = context.lineCap = "round";
    /** @type {Label[]} */
    const labels = [];
    for (const layer of this.#layers()) {
      for (const shape of layer) {
        this.#drawShape(context, shape, labels);
      }
    }
    this.#drawNames(context, labels);
    drawLabels(context, labels.reverse(), { x: this.canvas.clientWidth, y: this.canvas.clientHeight });
  }

  /** @returns {Moment[]} The chosen one comes last. */
  #shownAgents() {
    const { view } = this;
    const others = view.beliefsOnly ? [] : view.agents.filter((agent) => agent !== view.agent);
    return [...others, view.agent].map((agent) => view.moment(agent));
  }

  /** @returns {Shape[][]} From the lowest to the highest. */
  #layers() {
    const { view } = this;
    const { recording } = view;
    const { level, scenery } = recording.frames[view.frame].level;
    const chosen = view.moment();
    const shown = this.#shownAgents();
    const knownMap = view.beliefsOnly ? chosen.shapes("known map") : [];
    const layers =
      knownMap.length > 0 ? [knownMap] : [level, scenery].map((value) => shapesIn(value, recording.resolution));
    if (!view.beliefsOnly) {
      layers.push(shapesIn(recording.valueAt("0/props", view.frame), recording.resolution));
    }
    for (const { name } of recording.overlays.filter((kind) => !view.hiddenOverlays.has(kind.name))) {
      // A field is shared, so one copy is enough.
      for (const moment of view.showsEveryone && name !== "field" ? shown : [chosen]) {
        layers.push(moment.shapes(`overlay ${name}`));
      }
    }
    if (view.beliefsOnly || !view.hiddenOverlays.has("tracks")) {
      layers.push(chosen.shapes(view.beliefsOnly ? "beliefs" : "misbeliefs"));
    }
    return layers.concat(shown.map((moment) => moment.shapes("body")));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Shape} shape
   * @param {Label[]} labels
   */
  #drawShape(context, shape, labels) {
    const points = shape.points.map((point) => this.#toPixels(point));
    const [first] = points;
    if (shape.kind === "text") {
      labels.push({ at: first, text: shape.text, color: shape.color });
      return;
    }
    context.fillStyle = context.strokeStyle = shape.color;
    context.lineWidth = shape.kind === "polyline" ? 1.6 : 1;
    context.beginPath();
    if (shape.kind === "circle" || shape.kind === "point") {
      context.arc(first.x, first.y, shape.kind === "point" ? 4 : shape.radius * this.#zoom, 0, 2 * Math.PI);
    } else {
      points.forEach(({ x, y }) => context.lineTo(x, y));
    }
    if (shape.kind === "polygon" || shape.kind === "point") {
      context.fill();
    }
    // An outline closes the seams between solid polygons.
    if (shape.kind !== "polygon" || shape.color.endsWith("ff")) {
      context.stroke();
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Label[]} labels
   */
  #drawNames(context, labels) {
    const shown = this.#shownAgents();
    for (const moment of shown) {
      const self = moment.self();
      const isChosen = moment.agent === this.view.agent;
      if (!self || (!isChosen && shown.length > mostNamed)) {
        continue;
      }
      const at = this.#toPixels(self.position);
      labels.push({ at, text: self.name, color: self.color });
      if (isChosen) {
        context.beginPath();
        context.arc(at.x, at.y, 12, 0, 2 * Math.PI);
        context.strokeStyle = self.color;
        context.lineWidth = 2;
        context.stroke();
      }
    }
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  #toPixels({ x, y }) {
    return {
      x: (x - this.#center.x) * this.#zoom + this.canvas.clientWidth / 2,
      y: (y - this.#center.y) * this.#zoom + this.canvas.clientHeight / 2,
    };
  }

  /**
   * @param {number} x In pixels.
   * @param {number} y
   */
  #moveBy(x, y) {
    this.#isFitted = false;
    this.#center = { x: this.#center.x + x / this.#zoom, y: this.#center.y + y / this.#zoom };
  }

  /** @param {Point} pixel */
  #pick(pixel) {
    let nearest = 24;
    for (const moment of this.#shownAgents()) {
      const self = moment.self();
      const at = self && this.#toPixels(self.position);
      if (at && Math.hypot(at.x - pixel.x, at.y - pixel.y) < nearest) {
        nearest = Math.hypot(at.x - pixel.x, at.y - pixel.y);
        this.view.agent = moment.agent;
      }
    }
  }

  /** @returns {{low: Point, high: Point}} Of the level, and without a grid of all that happens. */
  #findBounds() {
    const { recording, agents } = this.view;
    const { level, scenery } = recording.frames[0].level;
    const hasGrid = shapesIn(level, recording.resolution).some((shape) => shape.kind === "polygon");
    const channels = hasGrid ? ["body"] : ["body", "overlay sight", "misbeliefs"];
    const values = [level, scenery];
    for (let frame = 0; frame < recording.frames.length; frame += Math.ceil(recording.frames.length / 50)) {
      values.push(recording.valueAt("0/props", frame));
      values.push(...agents.flatMap((agent) => channels.map((name) => new Moment(recording, agent, frame).value(name))));
    }
    const points = values.flatMap((value) => shapesIn(value, recording.resolution)).flatMap((shape) => shape.points);
    const [low, high] = [Math.min, Math.max].map((pick) =>
      points.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }), points[0] ?? { x: 0, y: 0 }),
    );
    const room = recording.resolution;
    return { low: { x: low.x - room, y: low.y - room }, high: { x: high.x + room, y: high.y + room } };
  }
}
