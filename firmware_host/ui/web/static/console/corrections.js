// The forms that no rule system declares. `who` is a character as the station describes them.

import { el } from "./page.js";
import { change, finder, form, number, someone, text } from "./forms.js";
import { button, game, row } from "./parts.js";

function of(who, kind, { body, ...rest }) {
  change({ ...rest, body: { kind, who: who.id, ...body } });
}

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

export function itemButtons(who, { id, name, hidden }) {
  return [
    ["Move", "MoveItem", { fields: [someone("to", "To")] }],
    [hidden ? "Show" : "Hide", "HideItem", { body: { hidden: !hidden } }],
    ["Drop", "DropItem", { note: `Whoever is with ${who.name}, or scans its card, can pick it up.` }],
    ["Destroy", "DestroyItem", {}],
  ].map(([verb, kind, { fields, body, note }]) =>
    button(verb, [id, hidden], () =>
      of(who, kind, {
        title: `${verb} ${who.name}’s ${name}`,
        note,
        verb,
        fields,
        body: { item: id, ...body },
      }),
    ),
  );
}

/** An item that is dropped or spare, or whose holder has left the cast. */
export function leftItem({ id, name, holder, loose, in_play }) {
  const offer = (verb, title, fields) =>
    button(verb, id, () => change({ title, verb, fields, body: { kind: "HandOut", item: id } }));
  return row(
    name,
    loose ? "Nobody has it" : in_play ? `With ${holder}, in a fight` : `Left by ${holder}`,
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

/** With nobody named, it goes to every player. */
export const tell = (who) =>
  form({
    title: `A message to ${who?.name ?? "everyone"}`,
    note: "It waits for them at every station.",
    verb: "Send",
    body: { kind: "Tell", who: who?.id },
    fields: [text("text", "Message")],
    insist: true,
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
  const fields = game.ranks.map(([name, most]) => [
    name,
    number("rank", name, { value: 0, least: 0, most }),
  ]);
  const given = () => fields.map(([name, { read }]) => [name, read().rank]);
  return {
    element: el(
      "details",
      el("summary", "Ranks"),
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
    note: "They get a free badge number and the usual sheet. You can change it afterwards.",
    verb: "Add to the cast",
    reason: "Walk-in",
    body: { kind: "WalkIn" },
    fields: [
      text("name", "Name"),
      text("keywords", "Keywords, with commas between"),
      text("age", "Apparent age"),
      someone("like", "Copy a sheet (optional)", { required: false }),
      ...(game.ranks.length ? [ranks()] : []),
    ],
  });
