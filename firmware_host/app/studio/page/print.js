// What there is to print and to download, before the game and after it.

import { buttons, el, fill } from "/shared/elements.js";
import { choice, labelled, numberBox, ticks } from "./fields.js";
import { workbench } from "./jobs.js";
import { button, hint, notReady, panel, state } from "./parts.js";

const PARTS = { list: "The GM's list", sheets: "Private sheets", cards: "Cards and items", envelopes: "Envelopes", props: "Signs and spare items" };
const order = { paper: /^(en-US|en-CA|es-MX)/.test(navigator.language) ? "letter" : "a4", game_masters: 2, form: "any" };
const FORMS = [
  ["any", "One file, for any printer"],
  ["one-sided", "One file, for one side only: no blank pages"],
  ["two-sided", "One file, to print on both sides"],
  ["each", "A file for each player, to send ahead"],
];

function pager(address, pages) {
  const node = el(".stack");
  function turn(page) {
    picture.src = `${address}/${page}.png`;
    picture.alt = `Page ${page}`;
    fill(controls, pages > 1 && [
      button("Previous", () => turn(page > 1 ? page - 1 : pages), "small"),
      `Page ${page} of ${pages}`,
      button("Next", () => turn((page % pages) + 1), "small"),
    ]);
  }
  const [controls, picture] = [buttons(), el("img.sheet")];
  turn(1);
  fill(node, controls, picture);
  return node;
}

export const download = ({ file, pages, notes, warnings }, address) => [
  file && buttons(el("a.button.main", { href: `${address}/file`, download: file }, `Download ${file}`)),
  warnings.map((warning) => el("p.warning", warning)),
  notes.map((note) => hint(note)),
  pages && pager(address, pages),
  file.endsWith(".html") && el("iframe", { src: `${address}/file?show`, title: file, sandbox: "" }),
];

/** Each of `makers` is a kind, a title, what it is, its button's label, and its own fields and order. */
function makingPage(title, common, makers) {
  if (notReady()) return { node: notReady() };
  const benches = makers.map(([kind]) => workbench(kind, download));
  const maker = ([, name, about, label, fields, own], at) =>
    panel(
      name,
      hint(about),
      fields && el("div", { onchange: benches[at].clear }, fields),
      buttons(button(label, () => benches[at].start({ ...order, ...own?.() }))),
      benches[at].node,
    );
  common.onchange = () => benches.forEach((each) => each.clear());
  return {
    node: el(".medium.stack", el("h1", title), common, makers.map(maker)),
    update: () => benches.forEach((each) => each.forget()),
  };
}

export function printPage() {
  const set = (key) => (value) => (order[key] = value);
  let ticked = Object.keys(PARTS);
  const parts = () => {
    if (!ticked.length) throw new Error("Tick at least one part to print.");
    return { parts: ticked.length < Object.keys(PARTS).length ? ticked : [] };
  };
  const stocks = [["", "Plain paper, to cut and fold"], ...state.words.stocks.map((each) => [each, each.replace("avery-", "Avery ").replace(" l", " L")])];
  const people = state.event.badges.map(([badge, name]) => [badge, `${name} (${badge})`]).sort((one, other) => one[1].localeCompare(other[1]));
  if (!people.some(([badge]) => badge === order.only)) delete order.only;
  const common = panel("", el(
    ".line",
    labelled("Paper", choice([["a4", "A4"], ["letter", "US Letter"]], order.paper, set("paper"))),
    labelled("Only for", choice([["", "everyone"], ...people], order.only, set("only"))),
    labelled("GM badges", numberBox(order.game_masters, (value) => set("game_masters")(Number.isInteger(value ?? 0) ? (value ?? 0) : -1))),
  ));
  const signingIn = state.event.settings.address.value ? "" : "With an address for phones in Settings, each sheet also has a QR code that signs them in.";
  return makingPage("Print", common, [
    ["badges", "Badges", "One for each character, with the code that a station or phone scans.", "Make the badges",
      el(".line", labelled("Print on", choice(stocks, order.stock, set("stock")), "wide"))],
    ["packets", "Packets", `For each player: a cover, their sheet with the code that signs them in, and their documents, cards and envelopes. ${signingIn}`, "Make the packets",
      el(".line",
        labelled("As", choice(FORMS, order.form, set("form")), "wide"),
        labelled("Only what has changed since the last download", el("input", { type: "checkbox", checked: Boolean(order.changed), onchange: ({ target }) => set("changed")(target.checked) })))],
    ["sheets", "Sheets, cards or envelopes alone", "By kind, such as all the cards on thicker paper. Several players share a page.", "Make the sheets",
      ticks(Object.entries(PARTS), ticked, (now) => (ticked = now)), parts],
    ["handout", "Rules handout", "This event's rules on one page, for every player.", "Make the handout"],
    ["pack", "Pack for a station", "The whole event as one file, for a Raspberry Pi station. A game on phones needs none.", "Make the pack"],
  ]);
}
