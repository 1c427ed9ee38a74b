import { call, counted, el } from "./page.js";
import * as correct from "./corrections.js";
import { cancel, sheet } from "./forms.js";
import {
  button,
  buttons,
  card,
  characterRow,
  conditionTag,
  fightRow,
  game,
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
      placeholder: "Name, badge or thing",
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

export const propsPage = {
  top: () => el("header", el("h1", "Signs and props")),
  draw(_, now) {
    const loose = now.left.filter((each) => each.loose);
    function findUsers(name) {
      Object.assign(search, { q: name, hurt: false });
      location.hash = "#cast";
    }
    const sign = ({ name, lines, limited }) =>
      row(name, lines.join(" "), limited && button("Who used it", name, () => findUsers(name)));
    return [
      game.signs.length &&
        listed(
          "Signs",
          game.signs.map(sign),
          el("p.dim", "Each character has their own uses of a sign. Change them on their page."),
        ),
      loose.length && listed("Dropped and spare items", loose.map(correct.leftItem)),
    ];
  },
};

export const characterPage = {
  timed: true,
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
      who.health ? healthCard(who.health, who.limit) : nothing("Each extra starts fresh from this sheet."),
      who.sheets.map(sheetCard),
      belongings(who),
      who.role === "player" && messages(who),
      who.more.length && card("Other rules", buttons(who.more.map(formButton))),
      who.scenes.length && card("Fights", el(".list", who.scenes.map((each) => fightRow(each)))),
      who.role !== "extra" && papers(who),
    ];
  },
};

/** A button for a form about this character, and perhaps about one thing of theirs. */
const offer = (label, form, who, thing) =>
  button(label, [who.id, who.name, thing], () => form(who, thing));

/** With more than two buttons, one stands for them all. */
function thing(who, { name, lines, state, forms }, ...others) {
  const all = [...forms.map(formButton), ...others.filter(Boolean)];
  const ways = () => sheet(`${name}, for ${who.name}`, all, cancel());
  return row(
    [name, state.map((each) => [" ", tag(each, "alert")])],
    lines.join(" "),
    all.length > 2 ? button("Change", [who.id, name, state, others.map(basis)], ways) : all,
  );
}

const basis = (element) => element?.dataset?.about;

const listed = (title, rows, ...more) => card(title, el(".list", rows), more);

function belongings(who) {
  const plain = (each) => thing(who, each);
  const held = (each) => thing(who, each, offer("Take", correct.takeCard, who, each));
  const carried = (each) => thing(who, each, ...correct.itemButtons(who, each));
  const envelope = (each) =>
    thing(who, each, !each.opened && offer("Open", correct.openEnvelope, who, each));
  return [
    listed("Conditions", who.conditions.map(plain), formButton(who.give_condition)),
    who.stats.length && listed("Stats and money", who.stats.map(plain)),
    listed("Cards", who.cards.map(held), offer("Give a card", correct.giveCard, who)),
    listed("Items", who.items.map(carried), offer("Give an item", correct.giveItem, who)),
    (who.envelopes.length || who.give_envelope) &&
      listed("Envelopes", who.envelopes.map(envelope), who.give_envelope && formButton(who.give_envelope)),
    who.signs.length && listed("Signs", who.signs.map(plain)),
  ];
}

const messages = (who) =>
  card(
    "Messages",
    who.unread && el("p.dim", `${counted(who.unread, "message")} not yet read.`),
    offer("Send a message", correct.tell, who),
  );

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
      `No printer? The number is ${who.badge}, and the code is ${who.code}.`,
      " They sign a phone in. At a free panel, press # or OK and choose A player's badge.",
    ),
    offer("Replace a lost badge", correct.reissue, who),
  );
}
