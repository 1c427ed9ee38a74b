// The game clock, at the head of every page.

import { byId, el } from "./page.js";
import { form, number } from "./forms.js";
import { button } from "./parts.js";
import { act } from "./saving.js";
import { redraw } from "./steady.js";

const MOST_MINUTES = 9999;
let latest;

const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

function set() {
  const { seconds, running } = latest.clock;
  const value = Math.floor(seconds / 60);
  form({
    title: "Set the game clock",
    note: "Whatever falls due on the way happens at once. Setting it back undoes nothing.",
    verb: "Set",
    body: { kind: "SetClock", running },
    fields: [number("minutes", "Minutes of play", { value, least: 0, most: MOST_MINUTES })],
    seen: latest.seen,
    insist: true,
  });
}

export function drawClock(now) {
  latest = now;
  const { seconds, running } = now.clock;
  const time = [Math.floor(seconds / 3600), twoDigits((seconds / 60) % 60), twoDigits(seconds % 60)];
  const label = running ? "Pause" : "Start";
  const toggle = () => act({ kind: "SetClock", running: !running }, latest.seen, `${label} the clock`);
  redraw(
    byId("clock"),
    el(
      "div",
      el(running ? ".what" : ".what.dim", { role: "timer" }, el("b", time.join(":")), !running && " paused"),
      button(label, running, toggle),
      button("Set", null, set),
    ),
  );
}
