import { call, el } from "./page.js";
import * as correct from "./corrections.js";
import {
  button,
  buttons,
  card,
  characterRow,
  conditionTag,
  counted,
  fightRow,
  nothing,
  row,
  tag,
} from "./parts.js";
import { formButton, healthCard, sheetCard } from "./sheets.js";

const search = { q: "", hurt: false };

export const castPage = {
  top(reload) {
    const input = el("input", {
      type: "search",
      value: search.q,
      placeholder: "Name, badge, card or item",
      ariaLabel: "Search the cast",
      oninput() {
        search.q = input.value;
        reload();
      },
    });
    const hurt = el("button", { ariaPressed: search.hurt }, "Hurt");
    hurt.onclick = () => {
      hurt.ariaPressed = search.hurt = !search.hurt;
      reload();
    };
    return [
      el("header", el("h1", "Cast"), button("Add a walk-in", null, correct.walkIn)),
      el(".search", input, hurt),
    ];
  },
  load: () => call(`/gm/api/cast?q=${encodeURIComponent(search.q)}${search.hurt ? "&hurt" : ""}`),
  draw: ({ cast, more, left }) => [
    left.length && card("Left behind", el(".list", left.map(correct.leftItem))),
    cast.length
      ? el(".card.list", cast.map(characterRow))
      : !left.length && nothing("Nobody matches."),
    more && nothing("There are more. Search to narrow them down."),
  ],
};

export const characterPage = {
  load: (id) => call(`/gm/api/cast/${id}`),
  draw(who) {
    const badge = who.role === "extra" ? "An extra" : `Badge ${who.badge}`;
    const about = [
      badge,
      who.role === "npc" && "NPC",
      who.age && `age ${who.age}`,
      ...who.keywords,
    ];
    return [
      el(
        "header",
        el("div", el("h1", who.name), el("p.dim", about.filter(Boolean).join(" · "))),
        conditionTag(who) || tag("up", "good"),
      ),
      who.health ? healthCard(who.health) : nothing("Each extra starts fresh from this sheet."),
      who.sheets.map(sheetCard),
      belongings(who),
      who.envelopes.length && envelopes(who),
      who.more.length && card("Other rules", buttons(who.more.map(formButton))),
      who.scenes.length && card("Fights", el(".list", who.scenes.map((each) => fightRow(each)))),
      who.role !== "extra" && papers(who),
    ];
  },
};

/** A button for a form about this character, and perhaps about one thing of theirs. */
const offer = (label, form, who, thing) =>
  button(label, [who.id, who.name, thing], () => form(who, thing));

function belongings(who) {
  const held = (each) => row(each.name, each.text, offer("Take", correct.takeCard, who, each));
  const carried = (each) =>
    row(
      [each.name, each.hidden && [" ", tag("hidden")]],
      each.text,
      offer("Change", correct.item, who, each),
    );
  return [
    card("Cards", el(".list", who.cards.map(held)), offer("Give a card", correct.giveCard, who)),
    card(
      "Items",
      el(".list", who.items.map(carried)),
      offer("Give an item", correct.giveItem, who),
    ),
  ];
}

function envelopes(who) {
  const envelope = (each) =>
    row(
      each.name,
      each.opens,
      each.opened ? tag("opened") : offer("Open", correct.openEnvelope, who, each),
    );
  return card("Envelopes", el(".list", who.envelopes.map(envelope)));
}

function papers(who) {
  const pdf = (paper) => {
    const href = `/gm/api/cast/${encodeURIComponent(who.id)}/${paper}.pdf`;
    return el("a.button", { href, download: "" }, `Print ${paper}`);
  };
  return card(
    "Badge",
    who.replaced &&
      el("p.dim", `Replaced ${counted(who.replaced, "time")}. Only the newest badge scans.`),
    buttons(pdf("badge"), pdf("sheet")),
    el(
      "p.dim",
      "No printer? Press # or OK at a free panel, and choose A player's badge.",
      ` The number is ${who.badge}, and the code is ${who.code}.`,
    ),
    offer("Replace a lost badge", correct.reissue, who),
  );
}
