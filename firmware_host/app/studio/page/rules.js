// The rules of a form. Each offers only what its moment and its effect can take.

import { buttons, el, fill } from "/shared/elements.js";
import { amountBox, amounts, assign, choice, groups, keepingFocus, labelled, listOf, numberBox, pairs, picker, textBox } from "./fields.js";
import { button, hint, select, state } from "./parts.js";

const HELD = ["card", "item", "condition", "envelope", "document", "keyword"];
const TESTS = { has: "has…", lacks: "does not have…", stat: "has a number that is…", state: "is up, down or dead", roll: "rolls…" };
const BOUNDS = { at_least: "At least", at_most: "At most", more_than: "More than", less_than: "Less than" };
const WORDS = { chosen: "an item, chosen then", weapon: "the best weapon" };
const WITHOUT_WHAT = { take: "any item", drop: "any item", open: "this envelope" };
const HARM = ["wound", "knock_down", "kill"];
const FOR_A_TARGET = [...HARM, "show", "contest"];
const NO_RULES = {
  usual: "With no rule it is words only: players act it out, and the station does nothing by itself.",
  event_rules: "These hold for everyone, such as what becomes of whoever goes down. The cookbook has some.",
  contests: "Beside its wounds, a rule can give the loser a condition, or take something from them.",
};
const ORDER = ["when", "about", "with", "without", "if", "do", "what", "amount", "text", "to", "secret"];

const lone = (value) => (Array.isArray(value) && value.length === 1 ? value[0] : value);
const tidyTest = (test) => Object.fromEntries(Object.entries(test).filter(([, value]) => value !== "").map(([key, value]) => [key, lone(value)]));

function tidyRule(rule) {
  const keys = [...new Set([...ORDER, ...Object.keys(rule)])].filter((key) => key in rule);
  return Object.fromEntries(keys.map((key) => [key, lone(key === "if" ? listOf(rule.if).map(tidyTest) : rule[key])]));
}

/** As they would be written by hand: in the usual order, and one of a kind without its list. */
export const tidied = (values) => ({
  ...values,
  ...(values.if && { if: lone(values.if.map(tidyTest)) }),
  ...(values.rules && { rules: values.rules.map(tidyRule) }),
});

/** Harm is for the other person, and so is whatever a hit gives. After a miss, harm is for whoever missed. */
function aim(rule, moment) {
  if (rule.when === "missing" && HARM.includes(rule.do)) {
    if (rule.to === "other") delete rule.to;
    return;
  }
  const isForATarget = FOR_A_TARGET.includes(rule.do) || (rule.do === "give" && rule.when === "hitting");
  if (isForATarget && moment.has_other) rule.to ??= "other";
}

/** Drops what the rule's new moment or effect cannot take. */
function prune(rule, changedKey) {
  const { moments, effects } = state.words;
  const moment = moments[rule.when];
  if (changedKey === "when") {
    delete rule.about;
    if (!moment?.has_with) for (const key of ["with", "without"]) delete rule[key];
    if (!moment?.has_other && rule.to === "other") delete rule.to;
    if (moment?.effects.includes(rule.do)) return aim(rule, moment);
    delete rule.do;
  }
  delete rule.what;
  if (moment?.of_the_attempt.includes(rule.do)) delete rule.to;
  if (rule.to === "other") delete rule.to;
  aim(rule, moment);
  for (const key of ["amount", "text"]) if (!effects[rule.do]?.takes.includes(key)) delete rule[key];
}

function whomOptions(moment, names) {
  const open = Object.keys(state.words.whom).filter((key) => ({ other: moment.has_other, giver: moment.has_giver })[key] !== false);
  return [...open.map((key) => [key, state.words.whom[key]]), ...groups(names, ["character"])];
}

function testEditor(test, moment, names, changed, remove) {
  const set = (key) => (value) => {
    assign(test, key, value ?? (key in TESTS ? "" : undefined));
    changed();
  };
  const numbers = [...state.words.numbers, ...names.stat, "margin"];
  const several = (key, label, options) => key in test && labelled(label, picker(options, test[key] || undefined, set(key), "Choose…"), key);
  const bound = ([key, label]) => ("stat" in test || "roll" in test || key in test) && labelled(label, amountBox(test[key], set(key), numbers), key);
  const who = (value) => set("who")(value === "self" ? undefined : value);
  return el(
    ".test",
    el(
      ".line",
      labelled("Only if", choice(whomOptions(moment, names), test.who ?? "self", who), "who"),
      several("has", "Holding", groups(names, [...HELD, "badge_keyword"])),
      several("lacks", "Not holding", groups(names, [...HELD, "badge_keyword"])),
      "stat" in test && labelled("Number", choice([["", "Choose…"], ...pairs(numbers)], test.stat, set("stat")), "stat"),
      "roll" in test && labelled("Dice or deck", amountBox(test.roll, set("roll"), ["d6", "2d6", "d20", ...names.deck]), "roll"),
      Object.entries(BOUNDS).map(bound),
      several("state", "State", pairs(state.words.states)),
    ),
    el("p.fault"),
    button("Remove this test", remove, "small.quiet"),
  );
}

/** The tests of a rule or a contest, and the control that adds one. */
function testFields(owner, moment, names, changed, redraw) {
  const tests = listOf(owner.if);
  const setTests = (each) => {
    assign(owner, "if", each.length ? each : undefined);
    redraw();
  };
  const kinds = Object.entries(TESTS).filter(([key]) => key !== "roll" || owner.when !== "always");
  return [
    tests.map((test, at) => testEditor(test, moment, names, changed, () => setTests(tests.filter((_, place) => place !== at)))),
    select([["", "Only if someone…"], ...kinds], "", (key) => setTests([...tests, { [key]: key === "roll" ? "d6" : "" }]), "Add a test"),
  ];
}

/** Edits a contest's or a sign's `values.if` in place. */
export function ownTestsEditor(values, names, changed, example = "a knife", hasOther = true) {
  const node = el(".stack.own-tests");
  function draw() {
    const redraw = () => (keepingFocus(node, draw), changed());
    const [tests, addTest] = testFields(values, { has_other: hasOther, has_giver: false }, names, changed, redraw);
    fill(node, !tests.length && hint(`Anyone who is up, unless you add a test, such as having ${example}.`), tests, buttons(addTest));
  }
  draw();
  return node;
}

function aboutField(rule, moment, names, set, isEveryones) {
  if (moment.about.includes("minutes")) return labelled("Minutes", numberBox(rule.about, set), "about");
  if (!moment.about.length) return null;
  const isPerson = moment.about.includes("character");
  const nouns = isPerson ? ["character", "badge_keyword"] : [...moment.about, ...(rule.when === "sees" ? ["badge_keyword"] : [])];
  const usual = moment.of_itself ? (isEveryones ? "Choose…" : "this one") : isPerson ? "anyone" : "any";
  const numbers = rule.when === "changed" ? pairs(state.words.numbers) : [];
  return labelled(isPerson ? "The other person is" : "Which", choice([["", usual], ...numbers, ...groups(names, nouns)], rule.about, set), "about");
}

function effectFields(rule, moment, names, set) {
  const effect = state.words.effects[rule.do];
  if (!effect) return null;
  const takes = (key) => effect.takes.includes(key) || key in rule;
  const mayChoose = ["used", "hitting"].includes(rule.when);
  const words = effect.words.filter((word) => word !== "chosen" || mayChoose).map((word) => [word, WORDS[word] ?? word]);
  const usual = effect.needs.includes("what") ? "Choose…" : (WITHOUT_WHAT[rule.do] ?? "any");
  const what = () =>
    rule.do === "count_as" ? textBox(rule.what, set("what")) : choice([["", usual], ...words, ...groups(names, effect.nouns)], rule.what, set("what"));
  const to = (value) => set("to")(value === effect.usual_to ? undefined : value);
  const usualAmount = effect.needs.includes("amount") ? "" : "1";
  const adding = effect.needs.includes("amount") && rule.do !== "set" ? "-1 takes one off." : "";
  return [
    takes("what") && labelled("What", what(), "what"),
    takes("amount") && labelled("Amount", amountBox(rule.amount, set("amount"), amounts(names), usualAmount), "amount", adding),
    takes("text") && labelled("Message", textBox(rule.text, set("text")), "text"),
    ("to" in rule || !moment.of_the_attempt.includes(rule.do)) && labelled(
      { contest: "Against whom", take: "From whom", show: "About whom" }[rule.do] ?? "For whom",
      choice(whomOptions(moment, names), rule.to ?? effect.usual_to, to),
      "to",
    ),
  ];
}

function ruleEditor(rule, number, table, names, changed, remove) {
  const { moments, effects, tables, actions } = state.words;
  const node = el("fieldset.rule");
  const said = el("p.sentence");
  const redraw = () => {
    keepingFocus(node, draw);
    changed();
  };
  const set = (key) => (value) => {
    assign(rule, key, value);
    if (key !== "when" && key !== "do") return changed();
    prune(rule, key);
    redraw();
  };
  let showsRare = "without" in rule || "secret" in rule;

  function draw() {
    const moment = moments[rule.when] && { ...moments[rule.when], has_giver: table === "conditions" };
    const [tests, addTest] = moment ? testFields(rule, moment, names, changed, redraw) : [];
    const whens = tables[table].moments.map((key) => [key, tables[table].labels[key] ?? moments[key].label]);
    const means = [["Actions", pairs(actions)], ...groups(names, ["contest", "pick", "item", "card", "keyword"])];
    // A use is always of the thing itself, so there is rarely more to say of how it came about.
    const showsMeans = moment?.has_with && (rule.when !== "used" || showsRare || "with" in rule);
    const secret = el("input", { type: "checkbox", checked: rule.secret, onchange: () => set("secret")(secret.checked || undefined) });
    fill(
      node,
      el("legend", `Rule ${number}`),
      el(
        ".line",
        labelled("When", choice([["", "Choose…"], ...whens], rule.when, set("when")), "when"),
        moment && aboutField(rule, moment, names, set("about"), table === "event_rules"),
        showsMeans && labelled("Only with", picker(means, rule["with"], set("with"), "anything"), "with"),
        moment?.has_with && showsRare && labelled("Never with", picker(means, rule.without, set("without"), "no exception"), "without"),
      ),
      tests,
      moment && el(
        ".line",
        labelled("Then", choice([["", "Choose…"], ...moment.effects.map((key) => [key, effects[key].label])], rule.do, set("do")), "do"),
        effectFields(rule, moment, names, set),
      ),
      showsRare && labelled("Keep this rule off the card", secret, "secret"),
      said,
      el("p.fault"),
      el("p.warning"),
      buttons(
        addTest,
        moment && !showsRare && button("More", () => ((showsRare = true), redraw()), "small.quiet"),
        button("Remove this rule", remove, "small.quiet"),
      ),
    );
  }

  draw();
  return node;
}

/** Edits `values.rules` in place. */
export function rulesEditor(values, table, names, changed) {
  const node = el(".stack");
  const setRules = (rules) => {
    assign(values, "rules", rules.length ? rules : undefined);
    draw();
    changed();
  };
  function draw() {
    const rules = listOf(values.rules);
    fill(
      node,
      !rules.length && hint(NO_RULES[table] ?? NO_RULES.usual),
      rules.map((rule, at) => ruleEditor(rule, at + 1, table, names, changed, () => setRules(rules.filter((_, place) => place !== at)))),
      buttons(button("Add a rule", () => setRules([...rules, {}]))),
    );
  }
  draw();
  return node;
}
