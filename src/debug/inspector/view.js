// What the user has chosen to look at. It is kept in the address, so that a link can point to it.

import { Moment } from "./channels.js";

/** @import { Recording } from "./recording.js" */

export class View {
  frame = 0;
  beliefsOnly = false;
  showsEveryone = false;
  /** @type {number | null} From 0. With null, the map shows the floor of the chosen agent. */
  pickedFloor = null;
  hiddenOverlays = new Set(["hearing", "steering"]);

  /**
   * @param {Recording} recording
   * @param {string} fragment Such as "#time=31.5&agent=0&all".
   */
  constructor(recording, fragment) {
    this.recording = recording;
    /** @type {number[]} */
    this.agents = [...recording.agents.keys()].sort((a, b) => a - b);
    /** @type {number} */
    this.agent = this.agents[0] ?? -1;
    this.follow(fragment);
  }

  /** @param {string} fragment */
  follow(fragment) {
    const given = new URLSearchParams(fragment.slice(1));
    const agent = Number(given.get("agent") ?? NaN);
    this.agent = this.agents.includes(agent) ? agent : this.agent;
    const found = this.recording.frames.findIndex((frame) => frame.time >= Number(given.get("time")));
    const frame = parseInt(given.get("frame") ?? "");
    this.goTo(frame >= 0 ? frame : found >= 0 ? found : Infinity);
    this.beliefsOnly = given.has("beliefs");
    this.showsEveryone = given.has("all");
    const floor = parseInt(given.get("floor") ?? "");
    this.pickedFloor = floor >= 1 ? floor - 1 : null;
  }

  /** @returns {string} It goes by frame, as a restore makes times repeat. */
  fragment() {
    const switches = (this.beliefsOnly ? "&beliefs" : "") + (this.showsEveryone ? "&all" : "");
    const floor = this.pickedFloor === null ? "" : `&floor=${this.pickedFloor + 1}`;
    return `#frame=${this.frame}&agent=${this.agent}${floor}${switches}`;
  }

  /** @returns {number} Of the level at this frame. */
  floorCount() {
    return this.recording.frames[this.frame].level.floors;
  }

  /** @returns {number} From 0. */
  shownFloor() {
    return Math.min(this.pickedFloor ?? this.moment().floor(), this.floorCount() - 1);
  }

  /** @param {1 | -1} direction */
  changeFloor(direction) {
    if (this.floorCount() > 1) {
      this.pickedFloor = Math.max(0, Math.min(this.shownFloor() + direction, this.floorCount() - 1));
    }
  }

  /** @returns {Moment} */
  moment(agent = this.agent) {
    return new Moment(this.recording, agent, this.frame);
  }

  /** @param {number} frame */
  goTo(frame) {
    this.frame = Math.max(0, Math.min(frame, this.recording.frames.length - 1));
  }

  /** @param {1 | -1} direction */
  goToEvent(direction) {
    const frames = this.recording.events
      .filter((event) => event.agent === this.agent && (event.frame - this.frame) * direction > 0)
      .map((event) => event.frame);
    this.goTo(frames.at(direction > 0 ? 0 : -1) ?? this.frame);
  }

  /** @param {1 | -1} direction */
  chooseNextAgent(direction) {
    const place = (this.agents.indexOf(this.agent) + direction) % this.agents.length;
    this.agent = this.agents.at(place) ?? this.agent;
  }
}
