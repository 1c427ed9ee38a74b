// The sheet that slides up to ask for a change, and the fields that go in it.
// A field is { element, read }, and `read` gives its part of the request.

import { byId, call, el, fill, inOrder } from "./page.js";
import { button, buttons, characterLink, describe } from "./parts.js";

const USUAL_REASONS = ["GM's ruling", "Wrong key", "Doctor", "Plot"];
let toastTimer;

export function toast(text, ...actions) {
  fill(byId("toast"), el("span", text), actions);
  byId("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), actions.length ? 10000 : 4000);
}

async function post(path, body) {
  try {
    return await call(path, body);
  } finally {
    document.dispatchEvent(new Event("changed"));
  }
}

/** For what needs no form. Gives whether it worked. */
export async function act(path, body, done) {
  try {
    await post(path, body);
  } catch (error) {
    toast(error.message);
    return false;
  }
  if (done) toast(done);
  return true;
}

export const undo = ({ id, what }) => act("/gm/api/undo", { id }, `Undone: ${what}`);

export function sheet(title, ...children) {
  const dialog = byId("form");
  fill(dialog, el(".stack", { tabIndex: -1, autofocus: true }, el("h1", title), children));
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close();
  };
  if (!dialog.open) dialog.showModal();
}

export const cancel = () => button("Cancel", null, () => byId("form").close());

/** A refusal leaves the form open, with its cause and all that was typed. */
export function form({ title, note, verb, fields = [], path, body, done }) {
  const problem = el("p.problem", { role: "alert" });
  const submit = el("button.main", verb);
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    try {
      const answer = await post(path, Object.assign({}, body, ...fields.map(({ read }) => read())));
      byId("form").close();
      done(answer);
    } catch (error) {
      const unsure = error.status === 0 ? " Look under Changes before you try again." : "";
      problem.textContent = error.message + unsure;
      problem.scrollIntoView({ block: "nearest" });
    }
    submit.disabled = false;
  }
  const parts = [fields.map(({ element }) => element), problem, buttons(cancel(), submit)];
  sheet(title, note && el("p.dim", note), el("form.stack", { onsubmit, noValidate: true }, parts));
}

/** A correction: it takes a reason, and offers its own undo. */
export function change({ fields = [], reason = USUAL_REASONS[0], ...rest }) {
  form({
    ...rest,
    fields: [...fields, reasonField(reason)],
    path: "/gm/api/changes",
    done(made) {
      toast(
        made.what,
        button("Undo", made.id, () => undo(made)),
      );
      if (made.arrived) location.hash = characterLink(made.arrived);
    },
  });
}

const labelled = (label, control) => el("label.field", el("span", label), control);

function reasonField(usual) {
  const field = text("reason", "Reason", { value: usual });
  const input = field.element.querySelector("input");
  input.onfocus = () => input.select();
  if (!USUAL_REASONS.includes(usual)) return field;
  const quick = USUAL_REASONS.map((each) => button(each, null, () => (input.value = each)));
  return { ...field, element: [field.element, el(".quick", quick)] };
}

export function text(name, label, { value = "", suggestions } = {}) {
  const input = el("input", { value, maxLength: 200, autocomplete: "off" });
  const options = suggestions?.map((each) => el("option", { value: each }));
  if (options) input.setAttribute("list", `${name}-suggestions`);
  return {
    element: el(
      "div",
      labelled(label, input),
      options && el("datalist", { id: `${name}-suggestions` }, options),
    ),
    read: () => ({ [name]: input.value }),
  };
}

export function number(name, label, { value = 1, least = 1, most = 99 } = {}) {
  const input = el("input", { type: "number", inputMode: "numeric", ariaLabel: label, value });
  const step = (sign, by) =>
    el(
      "button",
      { type: "button", ariaLabel: by < 0 ? "Less" : "More", onclick: () => move(by) },
      sign,
    );
  function move(by) {
    input.value = Math.max(least, Math.min(most, Math.round(Number(input.value)) + by));
  }
  function read() {
    if (!/^-?\d{1,6}$/.test(input.value)) throw new Error(`${label}: give a whole number.`);
    return { [name]: Number(input.value) };
  }
  return { element: el(".stepper", el("span", label), step("−", -1), input, step("+", 1)), read };
}

/** `options` are [label, value] pairs, and the first is chosen at the start. */
export function choice(name, label, options) {
  const inputs = options.map((_, at) => el("input", { type: "radio", name, checked: at === 0 }));
  const faces = options.map(([face], at) => el("label", inputs[at], el("span", face)));
  return {
    element: el(
      ".field",
      { role: "radiogroup", ariaLabel: label },
      el("span", label),
      el(".choice", faces),
    ),
    read: () => ({ [name]: options[inputs.findIndex(({ checked }) => checked)][1] }),
  };
}

/** A search of the cast, which calls `pick` with the character who is tapped. */
export function finder(label, pick) {
  const input = el("input", { type: "search", placeholder: "Name or badge", autocomplete: "off" });
  const matches = el(".matches");
  const match = (character) => {
    const face = el(".what", el("b", character.name), el("small", describe(character)));
    return button(face, null, () => {
      input.value = "";
      show({ cast: [] });
      pick(character);
    });
  };
  const show = inOrder(({ cast, none }) => {
    fill(matches, cast.slice(0, 4).map(match), !cast.length && none && el("p.dim", none));
  });
  const search = async (q) => ({
    ...(await call(`/gm/api/cast?${new URLSearchParams({ q })}`)),
    none: "Nobody matches.",
  });
  input.oninput = () =>
    show(input.value.trim() ? search(input.value) : { cast: [] }).catch(({ message }) =>
      fill(matches, message),
    );
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    matches.querySelector("button")?.click();
  };
  return el("div", labelled(label, input), matches);
}

export function someone(name, label, { required = true } = {}) {
  let chosen;
  const element = el("div");
  function show(character) {
    chosen = character;
    const picked = () =>
      el(
        ".row",
        el(".what", el("small", label), el("b", chosen.name)),
        button("Change", null, () => show()),
      );
    fill(element, chosen ? picked() : finder(label, show));
  }
  function read() {
    if (required && !chosen) throw new Error(`${label}: choose somebody from the cast.`);
    return chosen && { [name]: chosen.id };
  }
  show();
  return { element, read };
}
