// Problems and warnings, each with its quickest cure, and how ready the event is.

import { buttons, counted, el } from "/shared/elements.js";
import { match, statChooser } from "./columns.js";
import { cellsOf, rewrite, skip } from "./grid.js";
import { ask, button, formLink, hint, link, named, newLink, noteRow, panel, state } from "./parts.js";

/** @typedef {import("./grid.js").Note} Note */

const WRITTEN_IN_A_FORM = ["cards", "items", "envelopes", "conditions", "documents"];
const EMPTY_UNTIL_WRITTEN = ["envelopes", "documents"];
const NOTES_IN_SIGHT = 8;

/** What the header says, and its colour. */
export function health() {
  const { is_ready, problem_count, pressing } = state.event;
  if (!is_ready) return [counted(problem_count, "problem"), "bad"];
  return pressing.length ? [`${counted(pressing.length, "thing")} to settle`, "warn"] : ["Ready to play", "good"];
}

/** For Print and Play, where it is about to be too late. */
export function unsettled() {
  const { is_ready, pressing } = state.event;
  return is_ready && pressing.length > 0 && panel(
    `${counted(pressing.length, "thing")} to settle first`,
    hint("You can go on, but the game may not be as you meant it."),
    noteList(pressing, (note) => noteRow(note, "warn")),
    buttons(link("Settle them", "#cast", "main")),
  );
}

/** @type {<T>(notes: T[], row: (note: T) => HTMLElement) => unknown[]} */
export function noteList(notes, row) {
  const rest = notes.slice(NOTES_IN_SIGHT);
  return [
    el("ul.notes", notes.slice(0, NOTES_IN_SIGHT).map(row)),
    rest.length && el("details", el("summary", `${rest.length} more`), el("ul.notes", rest.map(row))),
  ];
}

/**
 * One line for many things, which opens to a link for each.
 * @type {(note: Note, summary: string, address: (name: string) => string) => HTMLElement}
 */
const folded = (note, summary, address) => el(
  "li.note.mild",
  el("details", el("summary", summary), buttons(note.names.map((/** @type {string} */ name) => link(named(name), address(name), "small")))),
);

/** @param {Note} note */
export function ofACard(note) {
  if (!note.names.length) return noteRow(note, note.is_pressing ? "warn" : "mild");
  const formOf = (/** @type {string} */ name) => formLink(state.event.things.find((/** @type {any} */ each) => each.name === name)?.table, name);
  return folded(note, `${note.names.length} things are not in play: nobody has them and no rule can give them, so only a GM can. Give each to someone, or to the "GMs".`, formOf);
}

/** @param {Note} note */
export function withItsCures(note) {
  if (note.names.length && WRITTEN_IN_A_FORM.includes(note.subject)) {
    return folded(note, `${note.text} Choose one to write it.`, (name) => newLink(note.subject, name));
  }
  const found = cellsOf(note);
  const heading = found && state.event.grid.headings[found.places[0]];
  const column = heading?.column;
  /** @type {(label: string, action: () => unknown) => HTMLElement} */
  const small = (label, action) => button(label, action, "small");
  const keep = (/** @type {string} */ label) => small(label, () => ask("cast/meant", { name: note.subject }));
  /** @type {Record<string, () => unknown[]>} */
  const cures = {
    skip: () => [small("Skip this row", () => skip([Number(found?.number)])), keep("It is a character")],
    column: () => [small("That is right", () => match({ [heading.label]: column })), small("Leave it out", () => match({ [heading.label]: "ignore" }))],
    stat: () => [statChooser(note.subject), keep("That is right")],
    settings: () => [link("Settings", "#settings", "small"), link("Add a contest", "#cookbook/contests", "small")],
  };
  return noteRow(
    note,
    note.tone,
    note.likely && column && small(`Yes, ${note.likely}`, () => rewrite("respell", { column, old: note.undefined, new: note.likely })),
    note.undefined && note.is_pressing && !EMPTY_UNTIL_WRITTEN.includes(column) && keep("Keep it"),
    note.undefined && WRITTEN_IN_A_FORM.includes(column) && link("Write it", newLink(column, note.undefined), "small"),
    cures[note.mend]?.(),
    note.open && !note.mend && !note.likely && small("Mend the cell", note.open),
  );
}

/** @param {Note[]} notes */
export function skipAll(notes) {
  const rows = notes.filter((each) => each.mend === "skip").map((each) => Number(cellsOf(each)?.number));
  return rows.length > 1 && buttons(button(`Skip all ${rows.length} rows that look like titles or notes`, () => skip(rows), "main"));
}

/**
 * Those that the spreadsheet names and nothing defines.
 * @param {string} table
 */
export function stillToWrite(table) {
  /** @param {Note} note */
  const namesIn = (note) => {
    if (note.subject === table) return note.names;
    const column = state.event.grid?.headings[cellsOf(note)?.places[0] ?? -1]?.column;
    return note.undefined && !note.likely && column === table ? [note.undefined] : [];
  };
  const links = state.event.warnings.flatMap(namesIn).map((/** @type {string} */ name) => link(named(name), newLink(table, name), "small"));
  return links.length && el("details", { open: links.length <= NOTES_IN_SIGHT }, el("summary", `${links.length} more in the spreadsheet, with only a name so far`), buttons(links));
}
