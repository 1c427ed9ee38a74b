// A control for each kind of value. `set` is given undefined for "nothing written".

import { el, fill } from "/shared/elements.js";
import { suggestionsFor } from "/shared/fields.js";
import { button, hint, named, select, state } from "./parts.js";

const GROUPS = {
  card: "Cards", item: "Items", condition: "Conditions", envelope: "Envelopes", document: "Documents", sign: "Signs", stat: "Stats",
  keyword: "Keywords", badge_keyword: "Keywords on badges", everyone: "Groups", character: "Characters", contest: "Contests", throw: "Throws",
  "throw table": "Throws", deck: "Decks", pick: "The winner's picks",
};
let ids = 0;

export const listOf = (value) => (value === undefined ? [] : [value].flat());
export const pairs = (words) => words.map((word) => [word, word]);
export const groups = (names, nouns) => nouns.filter((noun) => noun in GROUPS).map((noun) => [GROUPS[noun], pairs(names[noun])]);

/** What is no whole number goes as typed, for the reader to judge. */
const asNumber = (text) => (/^[-+−]?\d{1,15}$/.test(text) ? Number(text.replace("−", "-")) : text);

export function textBox(value, set, { tag = "input", read = (text) => text, ...properties } = {}) {
  const box = el(tag, { dir: "auto", value: value ?? "", ...properties });
  box.oninput = () => set(box.value.trim() ? read(box.value.trim()) : undefined);
  return box;
}

export const numberBox = (value, set, usual) =>
  textBox(value, set, { read: asNumber, className: "short", dir: "ltr", placeholder: usual ?? "" });

/** A number, or one of `names` in its place. */
export function amountBox(value, set, names, usual) {
  const box = numberBox(value, set, usual);
  return el("span", box, suggestionsFor(box, names));
}

/** What an amount can be beside a number. The dice are examples. */
export const amounts = (names) => [...state.words.numbers, ...names.stat, "margin", "d6", "2d6", ...names.deck];

const parted = (text, between) => text.split(between).map((word) => word.trim()).filter(Boolean);

export const wordsBox = (value, set) => textBox(listOf(value).join(", "), set, { read: (text) => parted(text, ",") });

export const choice = (options, value, set) => select(options, String(value ?? ""), (key) => set(key || undefined));

/** Several names, each added from a list. */
export function picker(options, value, set, empty = "Add…", repeats = false) {
  let chosen = listOf(value);
  const tags = el("span.tags");
  const change = (names) => {
    chosen = names;
    draw();
    set(names.length ? names : undefined);
  };
  const tag = (name, at) => {
    const remove = button("×", () => change(chosen.filter((_, place) => place !== at)));
    remove.ariaLabel = `Remove ${name}`;
    return el("span.tag", named(String(name)), remove);
  };
  const adder = select([["", empty], ...options], "", (name) => {
    adder.value = "";
    if (repeats || !chosen.includes(name)) change([...chosen, name]);
  });
  const draw = () => {
    fill(tags, chosen.map(tag));
    adder.options[0].text = chosen.length ? "Add another…" : empty;
  };
  draw();
  return el(".picker", adder, tags);
}

export function ticks(options, value, set) {
  const boxes = options.map(([key]) => el("input", { type: "checkbox", value: key, checked: value.includes(key) }));
  const onchange = () => set(boxes.filter((box) => box.checked).map((box) => box.value));
  return el(".ticks", { onchange, role: "group" }, options.map(([, label], at) => el("label.tick", boxes[at], label)));
}

/** A label, a control, and a place for the fault of its `key`. */
export function labelled(label, control, key = "", help = "") {
  const input = control.matches("input, select, textarea") ? control : control.querySelector(":scope > :is(input, select)");
  const id = `field-${++ids}`;
  if (input) input.id = id;
  const isTick = input?.type === "checkbox";
  const title = isTick ? el("label.tick", control, label) : [el("label", { htmlFor: id }, label), control];
  return el(".field", { "data-key": key }, title, help && hint(help), el("p.fault"));
}

/** From the server's account of a field. `others` are further controls, by kind. */
export function fieldFor(field, value, write, names, others = {}) {
  const set = (given) => write(JSON.stringify(given) === JSON.stringify(field.usual) ? undefined : given);
  const controls = {
    text: () => textBox(value, write),
    prose: () => textBox(value, write, { tag: "textarea", rows: field.shown === "always" ? 3 : 2 }),
    number: () => numberBox(value, set, field.usual || ""),
    flag: () => el("input", { type: "checkbox", checked: value ?? field.usual, onchange: (event) => set(event.target.checked) }),
    choice: () => choice(field.options, value ?? field.usual, set),
    choices: () => ticks(field.options, listOf(value ?? field.usual), set),
    maybe: () => choice(field.options, value, (key) => write(key && key === "true")),
    amount: () => amountBox(value, write, amounts(names), "0"),
    words: () => wordsBox(value, write),
    numbers: () => textBox(listOf(value).join(", "), write, { read: (text) => parted(text, /[,;\s]/).map(asNumber), dir: "ltr" }),
    name: () => choice([["", "none"], ...groups(names, field.nouns)], value, write),
    names: () => picker(groups(names, field.nouns), value, write, undefined, field.path[0] === "holds"),
  };
  return labelled(field.label, { ...controls, ...others }[field.kind](value, write, names), field.path[field.path.length - 1], field.help);
}

/** Redraws, and leaves the keyboard on the control that had it. */
export function keepingFocus(node, draw) {
  const controls = () => [...node.querySelectorAll("input, select, textarea, button")];
  const at = controls().indexOf(document.activeElement);
  draw();
  controls()[at]?.focus({ preventScroll: true });
}

export function assign(values, key, value) {
  if (value === undefined) delete values[key];
  else values[key] = value;
}
