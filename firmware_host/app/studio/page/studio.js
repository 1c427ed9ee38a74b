// Follows the event's files, and shows the page that the address names.

import { keepInTouch } from "/shared/contact.js";
import { buttons, byId, el, fill } from "/shared/elements.js";
import { toast } from "/shared/toast.js";
import { STOPPED, ask, button, hint, noteRow, panel, state } from "./parts.js";
import { balancePage } from "./balance.js";
import { castPage } from "./cast.js";
import { characterPage } from "./character.js";
import { copyingPage } from "./copying.js";
import { debriefPage } from "./debrief.js";
import { takeDroppedDocuments } from "./documents.js";
import { editPage, newPage, recipePage } from "./form.js";
import { historyPage, lastChange } from "./history.js";
import { playPage } from "./play.js";
import { printPage } from "./print.js";
import { settingsPage } from "./settings.js";
import { startPage } from "./start.js";
import { cookbookPage, thingsPage } from "./things.js";
import { health, unsettled } from "./warnings.js";

const TABS = { cast: "Cast", things: "Cards & rules", settings: "Settings", balance: "Balance", print: "Print", play: "Play", debrief: "Debrief & backup" };
const UNDER_THINGS = { edit: editPage, new: newPage, recipe: recipePage, cookbook: cookbookPage, copy: copyingPage };
// Each gives {node, update?, drop?}. One with no `update` is drawn afresh when the files change.
const PAGES = {
  cast: castPage, character: characterPage, things: thingsPage, settings: settingsPage, balance: balancePage,
  print: printPage, play: playPage, debrief: debriefPage, history: historyPage, ...UNDER_THINGS,
};

// A large spreadsheet takes a while to read.
const SILENCE = 30000;

const reminder = el(".medium.stack.reminder");

let shown = null;
let shownFor = null;
let stamp = "";
let wordsFor = null;

const eventKey = () => `${state.event?.folder} ${state.event?.is_readable} ${state.words.has_chips}`;

/** Any other page would look as if all the cards and settings were gone. */
function unreadablePage() {
  const node = el(".narrow.stack", panel(
    "The file event.toml cannot be read",
    el("ul.notes", state.event.problems.map((note) => noteRow(note, "bad"))),
    hint("It holds your cards and settings. Mend it in a text editor and save it, and the studio carries on."),
    buttons(button("Open its folder", () => ask("open", { what: "folder" }), "main"), state.shelf && button("Switch event", () => ask("shelf", {}))),
  ));
  return { node, drop: () => toast("Mend event.toml first.", { isBad: true }) };
}

function route() {
  const [name, ...rest] = location.hash.slice(1).split("/");
  return Object.keys(PAGES).includes(name) ? [name, ...rest.map(decodeURIComponent)] : ["cast"];
}

function drawHeader() {
  const { event } = state;
  const [name] = route();
  const current = name in UNDER_THINGS ? "things" : name === "character" ? "cast" : name;
  const tab = ([key, label]) => el("a", { href: `#${key}`, "aria-current": key === current ? "page" : "false" }, label);
  fill(byId("tabs"), event && Object.entries(TABS).map(tab));
  fill(byId("event"), event?.name);
  fill(byId("last"), event && lastChange());
  const [words, tone] = event ? health() : ["", ""];
  Object.assign(byId("health"), { textContent: words, className: tone });
  fill(reminder, event && ["print", "play"].includes(name) && unsettled());
}

function draw() {
  const [name, ...rest] = route();
  shownFor = eventKey();
  if (!state.event) shown = startPage();
  else shown = state.event.is_readable ? PAGES[name](...rest) : unreadablePage();
  fill(byId("page"), reminder, shown.node);
  drawHeader();
}

/** The first request is answered at once. Each later one waits a while for the files to change. */
async function follow({ signal, heard }) {
  for (let after = ""; !signal.aborted; after = stamp) {
    const answer = await ask(`event?after=${after}`, undefined, { signal });
    heard();
    if (answer.stamp === stamp) continue;
    const play = answer.event?.play ?? "";
    if (play !== wordsFor) state.words = await ask(`vocabulary?play=${encodeURIComponent(play)}`);
    wordsFor = play;
    stamp = answer.stamp;
    Object.assign(state, { event: answer.event, start: answer.start, shelf: answer.shelf });
    if (shown?.update && shownFor === eventKey()) {
      shown.update();
      drawHeader();
    } else draw();
  }
}

addEventListener("hashchange", () => {
  if (!shown) return;
  draw();
  scrollTo(0, 0);
});

// A choice that was not saved must not stay on show.
addEventListener("cancelled", () => shown?.update?.());

// Or the browser would leave the studio to show the file.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  if (state.event && takeDroppedDocuments(event.dataTransfer)) return;
  if (state.event && /\.(wav|mp3|ogg|m4a|flac|aiff?)$/i.test(file.name)) return toast("Choose what it is for in Settings, under Sounds.", { isBad: true });
  if (!shown?.drop) {
    history.pushState(null, "", "#cast");
    draw();
  }
  shown.drop(file);
});

const tell = (isLost, cause) => fill(byId("offline"), isLost && (cause?.message ?? STOPPED));
keepInTouch(follow, { tell, neverCover: true, silence: SILENCE });
