// Draws the recorded shapes, and lets the user pan, zoom and pick an agent.

import { Moment, shapesIn } from "./channels.js";
import { freshContext } from "./dom.js";
import { drawLabels } from "./labels.js";

/** @import { Drawing, Point, Shape } from "./channels.js" */
/** @import { Label } from "./labels.js" */
/** @import { View } from "./view.js" */

/** With more than this, only the chosen agent has its name shown. */
const mostNamed = 12;

/** Of what is on the floors that are not shown. It is the default of wits::FloorSettings. */
const fadedOpacity = 0.2;

/** The channels that belong to no agent are filed under this number. */
const sharedAgent = 0;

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
    this.#drawLayers(context, this.#groundLayers(), labels);
    this.#drawLayers(context, this.#upperLayers(), labels);
    this.#drawNames(context, labels);
    drawLabels(context, labels.reverse(), { x: this.canvas.clientWidth, y: this.canvas.clientHeight });
  }

  /** @returns {Moment[]} The chosen one comes last. */
  #shownAgents() {
    const { view } = this;
    const others = view.beliefsOnly ? [] : view.agents.filter((agent) => agent !== view.agent);
    return [...others, view.agent].map((agent) => view.moment(agent));
  }

  /** @returns {Drawing[]} The level and what the game has added to it, from the lowest to the highest. */
  #groundLayers() {
    const { view } = this;
    const { resolution, frames } = view.recording;
    const { level, scenery, floorsOfLevel, floorsOfScenery } = frames[view.frame].level;
    const knownMap = view.moment().drawing("known map");
    if (view.beliefsOnly && knownMap.shapes.length > 0) {
      return [knownMap];
    }
    return [
      { shapes: shapesIn(level, resolution), floors: floorsOfLevel },
      { shapes: shapesIn(scenery, resolution), floors: floorsOfScenery },
      ...["areas", "obstacles", "doors", "links"].map((name) => view.moment(sharedAgent).drawing(name)),
    ];
  }

  /** @returns {Drawing[]} The props, the overlays and the bodies, from the lowest to the highest. */
  #upperLayers() {
    const { view } = this;
    const { recording } = view;
    const chosen = view.moment();
    const shown = this.#shownAgents();
    const layers = view.beliefsOnly ? [] : [view.moment(sharedAgent).drawing("props")];
    for (const { name } of recording.overlays.filter((kind) => !view.hiddenOverlays.has(kind.name))) {
      // A field is shared, so one copy is enough.
      for (const moment of view.showsEveryone && name !== "field" ? shown : [chosen]) {
        layers.push(moment.drawing(`overlay ${name}`));
      }
    }
    if (view.beliefsOnly || !view.hiddenOverlays.has("tracks")) {
      layers.push(chosen.drawing(view.beliefsOnly ? "beliefs" : "misbeliefs"));
    }
    return layers.concat(shown.map((moment) => moment.drawing("body")));
  }

  /**
   * The shown floor comes last, as it has to cover the faded floors above it too.
   * @param {CanvasRenderingContext2D} context
   * @param {Drawing[]} layers
   * @param {Label[]} labels
   */
  #drawLayers(context, layers, labels) {
    const floor = this.view.shownFloor();
    for (const isShown of [false, true]) {
      context.globalAlpha = isShown ? 1 : fadedOpacity;
      for (const { shapes, floors } of layers) {
        shapes.forEach((shape, index) => {
          if (((floors[index] ?? 0) === floor) === isShown) {
            this.#drawShape(context, shape, isShown ? labels : []);
          }
        });
      }
    }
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
      if (!self || moment.floor() !== this.view.shownFloor() || (!isChosen && shown.length > mostNamed)) {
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
    const floor = this.view.shownFloor();
    for (const moment of this.#shownAgents().filter((each) => each.floor() === floor)) {
      const self = moment.self();
      const at = self && this.#toPixels(self.position);
      if (at && Math.hypot(at.x - pixel.x, at.y - pixel.y) < nearest) {
        nearest = Math.hypot(at.x - pixel.x, at.y - pixel.y);
        this.view.agent = moment.agent;
      }
    }
  }

  /** @returns {{low: Point, high: Point}} Of the level, and without a grid or a navmesh of all that happens. */
  #findBounds() {
    const { recording, agents } = this.view;
    const { level, scenery } = recording.frames[0].level;
    const hasGround = shapesIn(level, recording.resolution).some((shape) => shape.kind === "polygon");
    const channels = hasGround ? ["body"] : ["body", "overlay sight", "misbeliefs"];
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
