// Joins the page's parts, and takes the keyboard.

import { Moment } from "./channels.js";
import { byId, make } from "./dom.js";
import { MapView } from "./map.js";
import { Panels } from "./panels.js";
import { unpack } from "./recording.js";
import { Timeline } from "./timeline.js";
import { View } from "./view.js";

/** @import { Recording } from "./recording.js" */

class Inspector {
  #agents = byId("agent", HTMLSelectElement);
  #floors = byId("floor", HTMLSelectElement);
  #beliefsOnly = byId("beliefs-only", HTMLInputElement);
  #everyone = byId("everyone", HTMLInputElement);
  #addressTimer = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    const refresh = () => this.draw();
    this.view = new View(recording, location.hash);
    this.map = new MapView(byId("map", HTMLCanvasElement), this.view, refresh);
    this.timeline = new Timeline(this.view, refresh);
    this.panels = new Panels(byId("panels", HTMLElement), refresh);
    this.#addChoosers();
    this.#addLegend();
    addEventListener("resize", refresh);
    addEventListener("hashchange", () => {
      this.view.follow(location.hash);
      this.draw();
    });
    addEventListener("keydown", (event) => this.#press(event));
  }

  draw() {
    const { view } = this;
    this.#agents.value = String(view.agent);
    this.#beliefsOnly.checked = view.beliefsOnly;
    this.#everyone.checked = view.showsEveryone;
    this.#showFloors();
    this.map.draw();
    this.timeline.draw();
    this.panels.draw(view.moment());
    // Browsers limit how often a page may change its address.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", view.fragment()), 300);
  }

  /** The level can change within a recording, and with it the number of floors. */
  #showFloors() {
    const { view } = this;
    const count = view.floorCount();
    byId("floor-chooser", HTMLElement).hidden = count === 1;
    if (this.#floors.length !== count + 1) {
      const numbered = Array.from({ length: count }, (_, floor) => new Option(`${floor + 1} of ${count}`, String(floor)));
      this.#floors.replaceChildren(new Option("", "agent"), ...numbered);
    }
    this.#floors.options[0].text = `The agent's (${view.moment().floor() + 1} of ${count})`;
    this.#floors.value = view.pickedFloor === null ? "agent" : String(view.shownFloor());
  }

  #addChoosers() {
    const { view } = this;
    for (const agent of view.agents) {
      const self = new Moment(view.recording, agent, view.recording.agents.get(agent) ?? 0).self();
      this.#agents.append(new Option(self?.name, String(agent)));
    }
    for (const control of [this.#agents, this.#floors, this.#beliefsOnly, this.#everyone]) {
      control.addEventListener("change", () => {
        view.agent = Number(this.#agents.value);
        view.pickedFloor = this.#floors.value === "agent" ? null : Number(this.#floors.value);
        view.beliefsOnly = this.#beliefsOnly.checked;
        view.showsEveryone = this.#everyone.checked;
        this.draw();
      });
    }
  }

  #addLegend() {
    const { hiddenOverlays, recording } = this.view;
    const usualHint = "A purple name with a ? is where the agent wrongly believes that thing to be.";
    const hint = make("span", "meaning", usualHint);
    const legend = byId("overlays", HTMLElement);
    for (const { name, color, meaning } of recording.overlays) {
      const box = Object.assign(make("input"), { type: "checkbox", checked: !hiddenOverlays.has(name) });
      const swatch = make("span", "swatch");
      swatch.style.backgroundColor = color;
      box.addEventListener("change", () => {
        hiddenOverlays[box.checked ? "delete" : "add"](name);
        this.draw();
      });
      const label = make("label", "", box, swatch, name);
      for (const type of ["pointerenter", "focusin"]) {
        label.addEventListener(type, () => (hint.textContent = meaning));
      }
      legend.append(label);
    }
    legend.addEventListener("pointerleave", () => (hint.textContent = usualHint));
    legend.append(hint);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { view, timeline } = this;
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => timeline.toggle(),
      arrowleft: () => timeline.step(-stride),
      arrowright: () => timeline.step(stride),
      home: () => timeline.step(-Infinity),
      end: () => timeline.step(Infinity),
      ",": () => view.goToEvent(-1),
      ".": () => view.goToEvent(1),
      "[": () => view.chooseNextAgent(-1),
      "]": () => view.chooseNextAgent(1),
      pageup: () => view.changeFloor(1),
      pagedown: () => view.changeFloor(-1),
      b: () => (view.beliefsOnly = !view.beliefsOnly),
      o: () => (view.showsEveryone = !view.showsEveryone),
      f: () => this.map.fit(),
    };
    const action = actions[event.key.toLowerCase()];
    const isForControl =
      event.key === " " && event.target instanceof Element && event.target.matches("[type=checkbox], summary");
    if (action && !isForControl && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      action();
      this.draw();
    }
  }
}

try {
  const recording = await unpack(byId("recording", HTMLScriptElement).text);
  document.title = byId("title", HTMLElement).textContent = recording.title;
  if (recording.isCut) {
    byId("notice", HTMLElement).textContent = "The recording was cut short. This is all that it has.";
  }
  new Inspector(recording).draw();
} catch (error) {
  byId("notice", HTMLElement).textContent = `The recording cannot be shown: ${error}`;
}
document.body.dataset.state = "ready";
