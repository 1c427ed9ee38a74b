import { call, el } from "./page.js";
import { fightByHand } from "./corrections.js";
import { act, choice, form, toast } from "./forms.js";
import {
  board,
  button,
  buttons,
  card,
  characterLink,
  fightRow,
  game,
  injuries,
  liveFights,
  nothing,
  statusTag,
} from "./parts.js";

const address = (id) => `/gm/api/scenes/${id}`;

export const fightsPage = {
  top: () =>
    el(
      "header",
      el("h1", "Fights"),
      game.play !== "duels" && button("Enter one by hand", null, fightByHand),
    ),
  load: () => call("/gm/api/scenes"),
  draw: ({ scenes }) =>
    scenes.length ? el(".card.list", scenes.map(fightRow)) : nothing("Nobody has fought yet."),
};

export const fightPage = {
  load: (id) => call(address(id)),
  draw(fight, now) {
    const live = liveFights(now).find(({ id }) => id === fight.id);
    const going = fight.status === "open" || fight.status === "paused";
    const story = fight.story.map(beat);
    return [
      el(
        "header",
        el("div", el("h1", fight.title), now.network && el("p.dim", `At ${fight.station}`)),
        statusTag(fight.status),
      ),
      fight.here
        ? controls(fight, going)
        : going && nothing(`To step in, use the console at ${fight.station}.`),
      live && el("section.card", board(live)),
      el(".company", fight.members.map(member)),
      card(going ? "Story, newest first" : "Story", el(".list", going ? story.reverse() : story)),
    ];
  },
};

function member(who) {
  const state = who.condition === "up" ? injuries(who).filter(Boolean) : [who.condition];
  return el(
    "a",
    { href: characterLink(who.id) },
    el("b", who.name),
    el(who.condition === "up" ? "small" : "small.bad", state.join(" · ") || "unhurt"),
  );
}

function beat({ title, banner, dice, lines }) {
  const die = ({ face, kept }) =>
    el(kept ? "span.die" : "span.die.dropped", ["−", "0", "+"][face + 1]);
  return el(
    ".beat",
    el("small", title),
    banner && el("b", banner),
    dice.length && el(".dice", dice.map(die)),
    lines.map((line) => el("div", line)),
  );
}

function controls({ id, status, story, still_in }, going) {
  const ask = (deed, done, rest) =>
    form({ ...rest, path: `${address(id)}/${deed}`, done: () => toast(done) });
  const undo = () =>
    ask("undo", "The last step is undone.", {
      title: "Undo the last step?",
      note: "The fight goes back by one step, with its wounds. Sealed bids stay sealed.",
      verb: "Undo",
      body: { told: story.length },
    });
  async function overrule() {
    const { verdicts } = await call(`${address(id)}/verdicts`);
    if (!verdicts.length) return toast("There is no result to overrule.");
    const fields = [
      choice(
        "verdict",
        "Instead",
        verdicts.map((each) => [each, each]),
      ),
    ];
    const note = "Whatever came after it is undone.";
    ask("overrule", "Overruled.", {
      title: "Overrule the last result",
      note,
      verb: "Overrule",
      fields,
    });
  }
  const remove = () =>
    ask("remove", "Taken out of the fight.", {
      title: "Take somebody out",
      verb: "Take out",
      fields: [choice("who", "Who", still_in)],
    });
  const end = () =>
    ask("end", "The fight is over.", {
      title: "End this fight?",
      note: "Its wounds stay.",
      verb: "End it",
    });
  const resume = () => act(`${address(id)}/resume`, {}, "The fight goes on.");
  return el(
    ".stack",
    (status === "paused" || status === "put_away") && button("Resume", id, resume, "main"),
    buttons(
      button("Undo a step", [id, story.length], undo),
      button("Overrule", id, () => overrule().catch(({ message }) => toast(message))),
    ),
    going &&
      buttons(
        still_in.length && button("Take one out", [id, still_in], remove),
        button("End the fight", id, end, "grave"),
      ),
  );
}
