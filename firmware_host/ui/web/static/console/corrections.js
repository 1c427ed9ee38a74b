// One form for each kind of correction. `who` is a character as the station describes them.

import { el } from "./page.js";
import { cancel, change, choice, finder, number, sheet, someone, text } from "./forms.js";
import { button, counted, game, row } from "./parts.js";

function of(who, kind, { body, ...rest }) {
  change({ ...rest, body: { kind, who: who.id, ...body } });
}

const direction = () =>
  choice("less", "Which way", [
    ["Give", false],
    ["Take", true],
  ]);
const pools = () => game.pools.map((pool) => [pool, pool]);

export const heal = (who) =>
  of(who, "Wounds", {
    title: `Heal ${who.name}`,
    note: `Has ${who.wounds} of ${who.wound_limit} wounds.`,
    verb: "Heal",
    body: { less: true },
    fields: [number("amount", "Wounds to heal", { most: who.wounds })],
  });

export const wound = (who) =>
  of(who, "Wounds", {
    title: `Wound ${who.name}`,
    note: `Has ${counted(who.wounds, "wound")}, and goes down at ${who.wound_limit}.`,
    verb: "Wound",
    fields: [number("amount", "Wounds to add", { most: who.wound_limit })],
  });

export const healHarm = (who) =>
  of(who, "Harm", {
    title: `Heal ${who.name}’s harm`,
    note: `Has ${who.harm.length} harm. It heals from the top box down.`,
    verb: "Heal",
    body: { less: true },
    fields: [number("amount", "Boxes to heal", { most: who.harm.length })],
  });

export const harm = (who) =>
  of(who, "Harm", {
    title: `Harm ${who.name}`,
    verb: "Harm",
    fields: [
      number("amount", "Boxes to fill", { most: game.harm_boxes - who.harm.length }),
      choice("pool", "Pool", pools()),
    ],
  });

export const kill = (who) => of(who, "Kill", { title: `Kill ${who.name}?`, verb: "Kill" });

export const revive = (who) =>
  of(who, "Revive", {
    title: `Bring ${who.name} back?`,
    note: "Wounds and harm stay until you heal them.",
    verb: "Revive",
  });

export const chips = (who) =>
  of(who, "Chips", {
    title: `${who.name}’s chips`,
    verb: "Apply",
    fields: [direction(), number("amount", "Chips")],
  });

export const returnChips = (who, use) =>
  of(who, "ReturnChips", {
    title: `End ${use.card}?`,
    note: `${who.name} can use its chips again.`,
    verb: "End it",
    body: { use: use.id },
  });

export const points = (who, pool) =>
  of(who, "Points", {
    title: `${who.name}’s ${pool}`,
    verb: "Apply",
    body: { pool },
    fields: [direction(), number("amount", "Points")],
  });

export const refresh = (who) =>
  of(who, "Refresh", {
    title: `Refresh ${who.name}`,
    verb: "Refresh",
    reason: "Refreshment scene",
    fields: [
      choice("pool", "Pool", [["All", null], ...pools()]),
      choice("keep_effects", "With Reason, any Effects that they put on others", [
        ["End", false],
        ["Stay, for 1 each", true],
      ]),
    ],
  });

export const effect = (who, held) =>
  of(who, "Effect", {
    title: held ? `${held.name} on ${who.name}` : `An Effect on ${who.name}`,
    note: held && "A value of 0 ends it.",
    verb: "Apply",
    body: held && { name: held.name },
    fields: [
      ...(held ? [] : [text("name", "Name", { suggestions: ["Coward"] })]),
      number("value", "Value", held ? { value: held.value, least: 0 } : {}),
    ],
  });

export const xp = (who) =>
  of(who, "Xp", {
    title: `${who.name}’s XP`,
    verb: "Apply",
    fields: [direction(), number("amount", "XP")],
  });

export const award = (who, key) =>
  of(who, "Award", {
    title: `${key.name}: award ${who.name}`,
    verb: "Award",
    body: { key: key.name },
    fields: [
      choice(
        "deed",
        "For",
        key.awards.map(({ xp, deed }) => [`${xp} XP: ${deed}`, deed]),
      ),
    ],
  });

export const buyOff = (who, key) =>
  of(who, "BuyOff", {
    title: `Buy off ${key.name}?`,
    note: `${who.name} gains XP, and the Key is gone for good.`,
    verb: "Buy off",
    reason: key.buyoff || undefined,
    body: { key: key.name },
  });

const give = (who, kind, noun, suggestions) =>
  of(who, kind, {
    title: `Give ${who.name} ${noun}`,
    verb: "Give",
    fields: [text("name", "Name", { suggestions }), text("text", "Text, if you are making it up")],
  });

export const giveCard = (who) => give(who, "GiveCard", "a card", game.cards);

export const giveItem = (who) => give(who, "GiveItem", "an item", game.items);

export const takeCard = (who, { name }) =>
  of(who, "TakeCard", { title: `Take ${name} from ${who.name}?`, verb: "Take", body: { name } });

export function item(who, { id, name, hidden }) {
  const ways = [
    ["Move", "MoveItem", { fields: [someone("to", "To")] }],
    [hidden ? "Show" : "Hide", "HideItem", { body: { hidden: !hidden } }],
    ["Destroy", "DestroyItem", {}],
  ].map(([verb, kind, { fields, body }]) =>
    button(verb, null, () =>
      of(who, kind, {
        title: `${verb} ${who.name}’s ${name}`,
        verb,
        fields,
        body: { item: id, ...body },
      }),
    ),
  );
  sheet(`${who.name}’s ${name}`, ways, cancel());
}

/** An item whose holder has left the cast. */
export function leftItem({ id, name, holder, in_play }) {
  const offer = (verb, title, fields) =>
    button(verb, id, () => change({ title, verb, fields, body: { kind: "HandOut", item: id } }));
  return row(
    name,
    in_play ? `With ${holder}, in a fight` : `Left by ${holder}`,
    offer("Give", `Give ${name} to somebody`, [someone("to", "To")]),
    offer("Destroy", `Destroy ${name}?`),
  );
}

export const openEnvelope = (who, { name }) =>
  of(who, "OpenEnvelope", {
    title: `Open ${name}?`,
    note: `${who.name} can then read it at any station. Its text is not shown here.`,
    verb: "Open",
    body: { name },
  });

export const reissue = (who) =>
  of(who, "Reissue", {
    title: `Replace ${who.name}’s badge?`,
    note: "The old badge and the code on the old sheet stop working at once. Print both afterwards.",
    verb: "Replace",
    reason: "Lost badge",
  });

export function fightByHand() {
  const hurt = new Map();
  const list = el(".stack");
  function add({ id, name }) {
    if (hurt.has(id)) return;
    hurt.set(id, number("wounds", name, { least: 0 }));
    list.append(hurt.get(id).element);
  }
  const entries = () => [...hurt].map(([who, { read }]) => ({ who, ...read() }));
  change({
    title: "A fight played by hand",
    note: "Add everyone who was hurt, with the wounds that they took.",
    verb: "Enter wounds",
    reason: "Played by hand",
    body: { kind: "FightByHand" },
    fields: [
      {
        element: [list, finder("Add somebody", add)],
        read: () => ({ hurt: entries().filter(({ wounds }) => wounds !== 0) }),
      },
    ],
  });
}

function ranks() {
  const fields = game.abilities.map((name) => [
    name,
    number("rank", name, { value: 0, least: 0, most: game.top_rank }),
  ]);
  const given = () => fields.map(([name, { read }]) => [name, read().rank]);
  return {
    element: el(
      "details",
      el("summary", "Ranks for duels"),
      el(
        ".stack",
        fields.map(([, each]) => each.element),
      ),
    ),
    read: () => ({ ranks: given().filter(([, rank]) => rank) }),
  };
}

export const walkIn = () =>
  change({
    title: "A walk-in character",
    note: "They get a free badge number and the usual sheet. Add chips, cards and items afterwards.",
    verb: "Add to the cast",
    reason: "Walk-in",
    body: { kind: "WalkIn" },
    fields: [
      text("name", "Name"),
      text("keywords", "Keywords, with commas between"),
      text("age", "Apparent age"),
      someone("like", "Copy a sheet (optional)", { required: false }),
      ...(game.play === "chips" ? [] : [ranks()]),
    ],
  });
