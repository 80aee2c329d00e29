// The controls for time: the scrubber with its event marks, and playing.

import { byId, freshContext } from "./dom.js";

/** @import { View } from "./view.js" */

export class Timeline {
  #scrubber = byId("scrubber", HTMLInputElement);
  #marks = byId("marks", HTMLCanvasElement);
  #play = byId("play", HTMLButtonElement);
  #speed = byId("speed", HTMLSelectElement);
  #clock = byId("clock", HTMLOutputElement);
  #marksDrawnFor = "";
  #request = 0; // Of the next animation frame, while it plays.

  /**
   * @param {View} view
   * @param {() => void} refresh
   */
  constructor(view, refresh) {
    this.view = view;
    this.refresh = refresh;
    this.#scrubber.max = String(view.recording.frames.length - 1);
    this.#scrubber.addEventListener("input", () => this.step(Number(this.#scrubber.value) - view.frame));
    this.#play.addEventListener("click", () => this.toggle());
    byId("back", HTMLButtonElement).addEventListener("click", () => this.step(-1));
    byId("forward", HTMLButtonElement).addEventListener("click", () => this.step(1));
    this.#marks.addEventListener("pointermove", (event) => this.#nameMark(event.offsetX));
    this.#marks.addEventListener("click", (event) => this.step(this.#frameAt(event.offsetX) - view.frame));
  }

  /** @returns {boolean} */
  get isPlaying() {
    return this.#request !== 0;
  }

  /** @param {number} frames */
  step(frames) {
    this.pause();
    this.view.goTo(this.view.frame + frames);
    this.refresh();
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
  }

  toggle() {
    if (this.isPlaying) {
      this.step(0);
      return;
    }
    const { view } = this;
    const { frames } = view.recording;
    view.goTo(view.frame === frames.length - 1 ? 0 : view.frame);
    let before = performance.now();
    let owed = 0; // Seconds of the recording.
    const advance = () => {
      const now = performance.now();
      owed += (Math.min(now - before, 250) / 1000) * Number(this.#speed.value);
      before = now;
      for (; view.frame + 1 < frames.length; ++view.frame) {
        // The clock of a game that restores a snapshot jumps.
        const gap = Math.min(Math.abs(frames[view.frame + 1].time - frames[view.frame].time), 1);
        if (gap > owed) {
          break;
        }
        owed -= gap;
      }
      this.#request = view.frame + 1 < frames.length ? requestAnimationFrame(advance) : 0;
      this.refresh();
    };
    advance();
  }

  draw() {
    const { time, tick } = this.view.recording.frames[this.view.frame];
    this.#scrubber.value = String(this.view.frame);
    this.#clock.value = `${time.toFixed(2)} s, tick ${tick}`;
    this.#play.textContent = this.isPlaying ? "Pause" : "Play";
    const subject = `${this.view.agent} ${this.#marks.clientWidth}`;
    if (subject !== this.#marksDrawnFor) {
      this.#marksDrawnFor = subject;
      this.#drawMarks();
    }
  }

  /** Tall marks are the chosen agent's events, and short ones those of the others. */
  #drawMarks() {
    const context = freshContext(this.#marks);
    const { events, frames } = this.view.recording;
    for (const event of events) {
      const isOwn = event.agent === this.view.agent;
      const x = (event.frame / Math.max(1, frames.length - 1)) * (this.#marks.clientWidth - 2);
      context.fillStyle = isOwn ? "#0072b2" : "#a9adb5";
      context.fillRect(x, isOwn ? 1 : 15, 1.5, isOwn ? 13 : 5);
    }
    context.fillStyle = "#d55e00"; // Where the game went back in time.
    frames.forEach(({ time }, i) => {
      if (i > 0 && time < frames[i - 1].time) {
        context.fillRect((i / (frames.length - 1)) * (this.#marks.clientWidth - 3), 0, 3, 20);
      }
    });
  }

  /**
   * @param {number} x In pixels.
   * @returns {number}
   */
  #frameAt(x) {
    return Math.round((x / this.#marks.clientWidth) * (this.view.recording.frames.length - 1));
  }

  /** @param {number} x */
  #nameMark(x) {
    const first = this.#frameAt(x - 3);
    const last = this.#frameAt(x + 3);
    this.#marks.title = this.view.recording.events
      .filter(({ agent, frame }) => agent === this.view.agent && frame >= first && frame <= last)
      .slice(0, 8)
      .map(({ time, kind, subject }) => `${time.toFixed(1)} s: ${kind} ${subject}`)
      .join("\n");
  }
}
