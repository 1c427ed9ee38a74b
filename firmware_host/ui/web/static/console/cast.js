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
  game,
  nothing,
  row,
  tag,
} from "./parts.js";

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
      who.role === "npc" ? nothing("Each extra starts fresh from this sheet.") : health(who),
      who.duel && [pools(who), experience(who)],
      game.play !== "duels" && chips(who),
      belongings(who),
      who.envelopes.length && envelopes(who),
      who.scenes.length && card("Fights", el(".list", who.scenes.map((each) => fightRow(each)))),
      who.role !== "extra" && papers(who),
    ];
  },
};

/** A button for a form about this character, and perhaps about one thing of theirs. */
function offer(label, form, who, thing, style) {
  const { id, name, wounds, wound_limit, harm } = who;
  return button(label, [id, name, wounds, wound_limit, harm, thing], () => form(who, thing), style);
}

const unless = (pointless, element) => Object.assign(element, { disabled: pointless });

function track(label, marks, length) {
  const boxes = Array.from({ length }, (_, at) =>
    el(at < marks.length ? "span.filled" : "span", marks[at]),
  );
  return el(".track", el("b", label), el(".boxes", { ariaHidden: true }, boxes));
}

function health(who) {
  const dead = who.condition === "dead";
  const { wounds, wound_limit, harm, duel } = who;
  return card(
    "Health",
    (game.play !== "duels" || wounds) && [
      track(
        `${wounds} of ${wound_limit} wounds`,
        Array(wounds).fill("✕"),
        Math.max(wounds, wound_limit),
      ),
      buttons(
        unless(!wounds, offer("Heal", correct.heal, who, null, "main")),
        unless(dead, offer("Wound", correct.wound, who)),
      ),
    ],
    duel && [
      track(
        duel.harm_name,
        harm.map((pool) => pool[0]),
        game.harm_boxes,
      ),
      buttons(
        unless(!harm.length, offer("Heal harm", correct.healHarm, who, null, "main")),
        unless(dead || harm.length === game.harm_boxes, offer("Harm", correct.harm, who)),
      ),
    ],
    dead
      ? offer("Revive", correct.revive, who, null, "main")
      : offer("Kill", correct.kill, who, null, "grave"),
  );
}

function pools(who) {
  const { pools, ranks, secrets } = who.duel;
  const pool = ({ name, now, full }) =>
    offer([el("small", name), `${now} of ${full}`], correct.points, who, name);
  return card(
    "Pools",
    buttons(pools.map(pool)),
    offer("Refresh", correct.refresh, who),
    ranks.length && el("p.dim", ranks.map((each) => each.join("\u00a0")).join(" · ")),
    secrets.length && el("p.dim", `Secrets: ${secrets.join(", ")}`),
  );
}

function experience(who) {
  const { xp, keys, effects } = who.duel;
  const key = (each) =>
    row(
      each.name,
      "Key",
      each.awards.length && offer("Award", correct.award, who, each),
      offer("Buy off", correct.buyOff, who, each),
    );
  const effect = (each) =>
    row(
      `${each.name} ${each.value}`,
      `Effect, from ${each.creator ?? "a GM"}`,
      offer("Change", correct.effect, who, each),
    );
  return card(
    "XP, Keys and Effects",
    el(
      ".list",
      row(`${xp} XP`, "", offer("Give or take", correct.xp, who)),
      keys.map(key),
      effects.map(effect),
    ),
    offer("Add an Effect", correct.effect, who),
  );
}

function chips(who) {
  const inUse = (use) =>
    row(
      `${counted(use.chips, "chip")} in use`,
      use.card,
      offer("End", correct.returnChips, who, use),
    );
  const held = who.chips === null ? "No chip sheet" : counted(who.chips, "chip");
  return card(
    "Chips",
    el(
      ".list",
      row(held, "", offer("Give or take", correct.chips, who)),
      who.chips_in_use.map(inUse),
    ),
  );
}

function belongings(who) {
  const held = (each) => row(each.name, each.text, offer("Take", correct.takeCard, who, each));
  const carried = (each) =>
    row(
      [each.name, each.hidden && [" ", tag("hidden")]],
      each.text,
      offer("Change", correct.item, who, each),
    );
  return [
    game.play !== "duels" &&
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
