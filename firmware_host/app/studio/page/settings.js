// The event's main settings. Each is saved as soon as it is changed.

import { buttons, el, fill } from "/shared/elements.js";
import { attempt, toast } from "/shared/toast.js";
import { fieldFor, labelled, pairs } from "./fields.js";
import { ask, button, fileButton, hint, link, named, panel, state, upload } from "./parts.js";

const ACCEPTED = { badge_picture: ".png,.jpg,.jpeg", badge_font: ".ttf" };
const SECTIONS = { name: "The event", "settings.play": "The rules", passphrase: "Phones and the station" };

function setting(field) {
  const id = field.path.join(".");
  const node = el("div");
  let seen;
  let typed;
  let isUnsaved = false;
  const fault = () => node.querySelector(".fault");

  const save = (value) =>
    attempt(async () => {
      try {
        await ask("settings", [{ path: field.path, value: value ?? null, seen }]);
      } catch (error) {
        if (error.isCancelled) {
          [isUnsaved, seen] = [false, null];
          return update();
        }
        if (error.status !== 409) throw error;
        seen = state.event.settings[id].version;
        throw new Error(`${error.message} To replace that, change this once more.`);
      }
      isUnsaved = false;
      toast("Saved.");
      update();
    }, fault());

  function fileField(value) {
    const isSound = field.kind === "sound";
    const take = (file) => attempt(() => upload("artwork", file, { setting: id }), fault());
    const choose = fileButton(`Choose a ${isSound ? "sound" : id.slice("badge_".length)}…`, isSound ? ".wav" : ACCEPTED[id], take);
    const isSilent = isSound && value === "";
    const controls = buttons(
      value ? el("code", named(value)) : isSilent && el("span", "Silent"),
      choose,
      (value || isSilent) && button(isSound ? "Use the usual sound" : "Remove", () => save(), "quiet"),
      isSound && !isSilent && button("Silence", () => save(""), "quiet"),
    );
    return labelled(field.label, controls, id, field.help);
  }

  function update() {
    const { value, version } = state.event.settings[id];
    if (isUnsaved || version === seen) return;
    seen = version;
    const hadFocus = node.contains(document.activeElement);
    // Taking a name off a list raises no change event.
    const write = field.kind === "names" ? save : (given) => ((typed = given), (isUnsaved = true));
    fill(node, ["file", "sound"].includes(field.kind) ? fileField(value) : fieldFor(field, value ?? undefined, write, state.event.names));
    if (hadFocus) node.querySelector("input:not([hidden]), select, button").focus();
  }

  node.onchange = () => isUnsaved && save(typed);
  update();
  return { id, node, update, save };
}

/** Few know their computer's address. */
function ownAddresses(save) {
  const node = buttons();
  const offer = (address) => button(`Use this computer's: ${address}`, () => save(address), "small");
  attempt(async () => fill(node, (await ask("play")).networks.map(offer)));
  return node;
}

function withOwnLanguages(field) {
  if (field.path[0] !== "language") return field;
  const own = state.event.languages.filter((code) => !field.options.some(([key]) => key === code));
  return { ...field, options: [...field.options, ...pairs(own)] };
}

/** Its fields follow the event's cues. */
function soundsPanel() {
  const list = el(".stack");
  const about = "A speaker at the station plays them, and so does the television. Each is a WAV file of at most 10 seconds. A card, item or sign is listed once its form gives it a cue.";
  let [shown, settings] = ["", []];
  function update() {
    const { sounds } = state.event;
    if (shown === JSON.stringify(sounds)) return settings.forEach((each) => each.update());
    [shown, settings] = [JSON.stringify(sounds), sounds.map(setting)];
    fill(list, settings.map((each) => each.node));
  }
  update();
  return { node: panel("Sounds", hint(about), list), update };
}

export function settingsPage() {
  const settings = state.words.settings.map(withOwnLanguages).map(setting);
  const panels = [];
  for (const { id, node, save } of settings) {
    if (id in SECTIONS) panels.push(panel(SECTIONS[id]));
    panels[panels.length - 1].append(node);
    if (id === "address") node.after(ownAddresses(save));
  }
  panels[0].append(buttons(link("See the badges", "#print")));
  const sounds = soundsPanel();
  return {
    node: el(".narrow.stack", el("h1", "Settings"), hint("Each is saved as soon as you change it. The usual ones are fine for a first game."), panels, sounds.node),
    update: () => [...settings, sounds].forEach((each) => each.update()),
  };
}
