// What the chosen agent thinks at the chosen frame. A panel with nothing to say is hidden.

import { Moment } from "./channels.js";
import { Diagram } from "./diagram.js";
import { make, numberText } from "./dom.js";

/** @import { Point, Score } from "./channels.js" */

/**
 * @param {Point} point
 * @returns {string}
 */
function pointText({ x, y }) {
  return `${x.toFixed(1)},\u00a0${y.toFixed(1)}`;
}

/**
 * @param {string[]} headings
 * @param {string[][]} rows
 * @returns {Node[]}
 */
function table(headings, rows) {
  const head = make("thead", "", make("tr", "", ...headings.map((text) => make("th", "", text))));
  const body = make("tbody", "", ...rows.map((row) => make("tr", "", ...row.map((text) => make("td", "", text)))));
  return rows.length > 0 ? [make("table", "", head, body)] : [];
}

/**
 * @param {Score} score
 * @param {number} highest
 * @param {boolean} isChosen
 * @returns {Node[]}
 */
function scoreBar({ name, target, score, ruledOut, parts }, highest, isChosen) {
  const fill = make("span");
  fill.style.width = `${score > 0 ? (100 * score) / highest : 0}%`;
  const label = make("span", "", target ? `${name} \u2192 ${target}` : name);
  const figure = make("span", "", Number.isNaN(score) ? "\u2013" : numberText(score));
  const reasons = parts.map(({ name, input, score }) =>
    input === null ? `${name} ${numberText(score)}` : `${name} ${numberText(input)} \u2192 ${numberText(score)}`,
  );
  return [
    make("div", isChosen ? "score chosen" : "score", label, make("span", "bar", fill), figure),
    make("div", "parts", (ruledOut ? [ruledOut, ...reasons] : reasons).join("; ")),
  ];
}

/**
 * @param {Moment} moment
 * @returns {Node[]}
 */
function scoresPanel(moment) {
  const tree = moment.tree();
  const { tasks } = moment.statuses();
  const options = moment.options().map((option) => ({ ...option, name: tree[option.task].name }));
  const choices = moment.choices();
  /** @param {Score[]} scores */
  const highestOf = (scores) => Math.max(1, ...scores.map(({ score }) => score).filter(Number.isFinite));
  const running = tree.filter((_, i) => tasks[i].status === "running").map(({ name }) => name);
  const [best] = choices.filter(({ target, ruledOut }) => target && !ruledOut).sort((a, b) => b.score - a.score);
  /** @param {Score} choice */
  const isUnderWay = (choice) =>
    running.includes(choice.name.split(",")[0]) || (choice === best && running.includes("approach"));
  return [
    ...options.flatMap((option) => scoreBar(option, highestOf(options), tasks[option.task].status === "running")),
    ...(options.length > 0 && choices.length > 0 ? [make("h3", "", "Its mind")] : []),
    ...choices.flatMap((choice) => scoreBar(choice, highestOf(choices), isUnderWay(choice))),
  ];
}

/**
 * @param {Moment} moment
 * @returns {Node[]}
 */
function planPanel(moment) {
  const plans = moment.plans();
  return plans.flatMap(({ task, goals, steps, leftOut, move }) => [
    ...(plans.length > 1 ? [make("h3", "", moment.tree()[task].name)] : []),
    ...table(
      ["Goal", "Status"],
      goals.map(({ name, status, unmet }) => [name, unmet ? `${status}: cannot meet ${unmet}` : status]),
    ),
    make("ol", "", ...steps.map(({ name, cost, isDone }) => make("li", isDone ? "done" : "", `${name} (cost ${cost})`))),
    ...leftOut.map(({ action, reason }) => make("p", "muted", `Left out ${action}: ${reason}`)),
    ...(move ? [make("p", "", `Best move: ${move}`)] : []),
  ]);
}

/**
 * @param {Moment} moment
 * @returns {Node[]}
 */
function queriesPanel(moment) {
  return moment.queries().flatMap((text) => {
    const [summary, ...spots] = text.split("\n  | ");
    return [make("p", "", summary), ...spots.map((spot) => make("p", "muted", spot))];
  });
}

/**
 * @param {Moment} moment
 * @returns {Node[]}
 */
function tracksPanel(moment) {
  const now = moment.self()?.now ?? 0;
  const rows = moment.tracks().map((track) => {
    const remarks = [
      track.lastSeen === null ? "in sight" : `${(now - track.lastSeen).toFixed(1)} s ago`,
      track.awareness === null ? "" : `aware ${numberText(track.awareness)}`,
      track.isSearched ? "searched" : "",
      track.source === "own senses" ? "" : track.source,
      track.emotion === "neutral" ? "" : track.emotion,
    ];
    const actual = track.actual ? pointText(track.actual) : "gone";
    return [track.name, pointText(track.believed), actual, remarks.filter(Boolean).join(", ")];
  });
  return table(["Thing", "Believed at", "Really at", "Seen"], rows);
}

/**
 * @param {Moment} moment
 * @returns {Node[]}
 */
function probesPanel(moment) {
  const changes = moment.changes().map(({ object, kind, position, isExplained }) => {
    return [`${object} ${kind}`, pointText(position), isExplained ? "explained" : "unexplained"];
  });
  const probes = moment.probes().map(({ center, mood, source, objects }) => {
    return [pointText(center), source === "own senses" ? mood : `${mood}, ${source}`, objects];
  });
  return [...table(["Change", "At", ""], changes), ...table(["Probe at", "Mood", "Holds"], probes)];
}

/**
 * @param {Moment} moment
 * @returns {Node[]}
 */
function eventsPanel({ recording, agent, frame }) {
  const latest = [];
  let reached = frame;
  let limit = recording.frames[frame].time;
  for (let i = recording.events.length - 1; i >= 0 && latest.length < 6; --i) {
    const event = recording.events[i];
    // What a restore has undone is later than some frame that follows it.
    for (; reached > event.frame; --reached) {
      limit = Math.min(limit, recording.frames[reached].time);
    }
    if (event.agent === agent && event.frame <= frame && event.time <= limit) {
      latest.push(event);
    }
  }
  return table(
    ["Time", "Event", "Subject"],
    latest.map(({ time, kind, subject }) => [`${time.toFixed(2)} s`, kind, subject]),
  );
}

/** Each motive's level over the whole recording, from -1 to 1, with a mark at the present. */
class MotiveCharts {
  static width = 440;
  static height = 60;
  #agent = -1;
  /** @type {Map<string, Path2D>} */
  #curves = new Map();

  /**
   * @param {Moment} moment
   * @returns {Node[]}
   */
  show(moment) {
    const { width, height } = MotiveCharts;
    if (moment.agent !== this.#agent) {
      this.#trace(moment);
    }
    const x = (width * moment.frame) / Math.max(1, moment.recording.frames.length - 1);
    return moment.motives().map(({ name, level }) => {
      const canvas = Object.assign(make("canvas"), { width, height });
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      context.fillStyle = "#d9d6cf";
      context.fillRect(0, height / 2 - 1, width, 2);
      context.lineWidth = 3;
      context.strokeStyle = "#0072b2";
      context.stroke(this.#curves.get(name) ?? new Path2D());
      context.fillStyle = "#d55e00";
      context.fillRect(x - 1.5, 0, 3, height);
      return make("div", "motive", make("span", "", name), canvas, make("span", "", numberText(level)));
    });
  }

  /** @param {Moment} moment */
  #trace({ recording, agent }) {
    const { width, height } = MotiveCharts;
    this.#agent = agent;
    this.#curves = new Map();
    for (let x = 0; x <= width; ++x) {
      const frame = Math.round((x / width) * (recording.frames.length - 1));
      for (const { name, level } of new Moment(recording, agent, frame).motives()) {
        const curve = this.#curves.get(name) ?? new Path2D();
        curve.lineTo(x, height / 2 - level * (height / 2 - 2));
        this.#curves.set(name, curve);
      }
    }
  }
}

export class Panels {
  /** @type {{panel: HTMLElement, body: HTMLElement, fill: (moment: Moment) => Node[]}[]} */
  #panels = [];

  /**
   * @param {HTMLElement} parent
   * @param {() => void} refresh
   */
  constructor(parent, refresh) {
    const diagram = new Diagram(refresh);
    const motives = new MotiveCharts();
    /** @type {[string, string, (moment: Moment) => Node[]][]} */
    const all = [
      ["absent", "Not here", (moment) => (moment.self() ? [] : [make("p", "", "This frame does not have the agent.")])],
      ["deciders", "Deciders", (moment) => diagram.show(moment)],
      ["scores", "Scores", scoresPanel],
      ["plan", "Plan", planPanel],
      ["queries", "Where to stand", queriesPanel],
      ["motives", "Motives", (moment) => motives.show(moment)],
      ["tracks", "Belief and truth", tracksPanel],
      ["probes", "Memory probes", probesPanel],
      ["rules", "Learned", (moment) => moment.rules().map((rule) => make("p", "", rule))],
      ["blackboard", "Blackboard", (moment) => table(["Key", "Value"], moment.blackboard())],
      ["events", "Latest events", eventsPanel],
    ];
    for (const [id, title, fill] of all) {
      const body = make("div");
      const panel = Object.assign(make("details", "", make("summary", "", title), body), { id, open: true });
      parent.append(panel);
      this.#panels.push({ panel, body, fill });
    }
  }

  /** @param {Moment} moment */
  draw(moment) {
    for (const { panel, body, fill } of this.#panels) {
      const nodes = fill(moment);
      panel.hidden = nodes.length === 0;
      if (nodes[0] !== body.firstChild) {
        body.replaceChildren(...nodes);
      }
    }
  }
}
