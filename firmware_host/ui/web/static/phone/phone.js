// A player's seat: shows the latest view, and sends answers to it.
import { beat, field, form, question } from "./forms.js";
import { offerLanguages } from "./language.js";
import { link } from "./link.js";
import { byId, call, el, fill } from "./page.js";

// A tap this soon after the buttons changed was meant for those before.
const DOUBLE_TAP = 350;
const REACTION = 600;
const VIEW_IS_LATE = 2500;
const MEETING_CODE = /^\d{5}$/;
const SIGN_IN_LINK = /^(?:(\d+)-(\d{6})|(\d{8}))$/;

let words, view, drawn, signedIn, answered, restTimer, lastNews;
let pendingCode = "";

const station = link({ hello, view: show, lost: () => (byId("offline").textContent = words?.offline ?? "…") });
const complain = (text) => (byId("problem").textContent = text);

function rest(milliseconds = DOUBLE_TAP) {
  document.body.ariaBusy = "true";
  clearTimeout(restTimer);
  restTimer = setTimeout(() => (document.body.ariaBusy = "false"), milliseconds);
}

function button(classes, label, act) {
  const onclick = ({ currentTarget }) => document.body.ariaBusy === "true" || act(currentTarget);
  return el(`button${classes}`, { type: "button", onclick }, el("span", { dir: "auto" }, label));
}

/** Says whether the station took it. */
async function send(path, body) {
  complain("");
  try {
    await call(`/phone/${path}`, body);
    return true;
  } catch (error) {
    if (error.status === 0 || error.status === 401) station.connect();
    if (error.status) complain(error.message);
    return false;
  }
}

async function reply(to, body) {
  if (answered === to) return false;
  answered = to;
  const taken = await send("answer", { question: to, ...body });
  if (view?.question === to) {
    if (taken) station.expectWithin(VIEW_IS_LATE);
    else answered = null;
  }
  return taken;
}

/** A thumb that goes on tapping, where the `tapped` button was, must not find the deed. */
function confirm(title, label, act, notes = [], tapped = null) {
  const dialog = byId("sure");
  const yes = button(".grave", label, () => {
    dialog.close();
    act();
  });
  const no = button("", words.cancel, () => dialog.close());
  no.autofocus = true;
  fill(dialog, el("h1", title), notes.map((note) => el("p.note", { dir: "auto" }, note)), yes, no);
  rest(REACTION);
  dialog.showModal();
  const [deed, thumb] = [yes, tapped].map((each) => each?.getBoundingClientRect());
  if (thumb && deed.top < thumb.bottom && thumb.top < deed.bottom) {
    dialog.style.translate = `0 ${thumb.top - deed.bottom}px`;
  }
}

function show(next) {
  const isNewQuestion = next.question !== view?.question;
  const isOwnDoing = view && answered === view.question;
  if (isNewQuestion || !isOwnDoing) answered = null;
  if (view && isNewQuestion) {
    if (isOwnDoing || !byId("arrived")) byId("sure").close();
    if (isOwnDoing) complain("");
  }
  view = next;
  byId("owner").textContent = view.owner;
  byId("offline").textContent = view.cut_off ? words.cutOff : "";
  byId("alert").textContent = view.alert;
  if (byId("arrived")) byId("arrived").textContent = view.company;
  byId("sign-out").hidden = byId("language").hidden = !view.takes_a_code;
  // Drawing the same thing again would lose what is half typed or half chosen.
  const look = JSON.stringify([view.question, view.form, view.code, view.company, view.takes_a_code]);
  if (look !== drawn) {
    if (drawn) rest(isOwnDoing ? DOUBLE_TAP : REACTION);
    drawn = look;
    drawQuestion(isNewQuestion);
    if (isNewQuestion && view.mode === "asked" && !isOwnDoing && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(80);
    }
  }
  drawNews();
}

function drawQuestion(isNew) {
  const main = byId("question");
  const id = view.question;
  const answer = (given) => reply(id, { answer: given });
  const notes = view.type === "PickOne" ? [view.form.title, ...view.form.notes] : [];
  const choose = ({ id, label, final }, tapped) =>
    final ? confirm(words.sure, label, () => answer(id), notes, tapped) : answer(id);
  const step = (classes, label, name) => button(classes, label, () => reply(id, { step: name }));
  const halfTyped = !isNew && main.querySelector(".taking");
  const [title, ...body] = question(view, { words, button, choose, answer, rest, complain }).flat().filter(Boolean);
  const parts = [
    view.company && el("p.company", { dir: "auto" }, view.company),
    view.code && !view.held_back && ownCode(view.code),
    view.takes_a_code && (halfTyped || codeField()),
  ];
  // The header has the player's name already.
  title.hidden = view.form.kind === "home";
  fill(main, title, parts, body);
  const isReading = view.type === "Read";
  fill(
    byId("ways"),
    isReading ? step(view.lacks_company ? "" : ".main", words.done, "done") : view.way_back && step("", view.way_back, "back"),
    view.takes_a_code && button("", words.printed, askForPrinted),
    view.held_back && button(view.lacks_company ? ".main" : "", words.myCode, showOnlyTheCode),
    view.has_menu && step("", words.menu, "menu"),
  );
  if (isNew) {
    main.scrollTop = 0;
    if (document.hasFocus()) main.focus({ preventScroll: true });
  }
}

function ownCode(code) {
  const picture = el("img", { src: `/phone/qr/${code}.svg`, alt: words.qrCode });
  return el("div.code", picture, el("div", el("b", code), el("p.note", words.showCode)));
}

/** It hides the menu behind it from whoever takes the code. */
function showOnlyTheCode() {
  const dialog = byId("sure");
  fill(dialog, ownCode(view.code), el("p.company", { id: "arrived" }, view.company), button("", words.done, () => dialog.close()));
  rest();
  dialog.showModal();
}

function codeField() {
  const take = async () => {
    const code = input.value;
    input.value = "";
    if (code) await send("code", { code });
  };
  // The fifth digit sends it, so an OK that follows finds it empty.
  const oninput = () => MEETING_CODE.test(input.value) && take();
  const [labelled, input] = field(words.takeCode, { required: false, oninput });
  return form("form.line.taking", take, labelled, el("button", words.ok));
}

function askForPrinted() {
  const dialog = byId("sure");
  const take = (code) => {
    dialog.close();
    return code ? send("code", { code }) : complain(words.noCode);
  };
  const onchange = async ({ target }) => {
    const reader = await import("./photo.js").catch(() => null);
    if (!reader) return complain(words.offline);
    // Another player's QR code is a link, with their code at its end.
    take((await reader.readPhoto(target.files[0])).split("#").at(-1));
  };
  const camera = el("input", { type: "file", accept: "image/*", capture: "environment", hidden: true, onchange });
  const [labelled, input] = field(words.printedCode, { inputMode: "text", autocapitalize: "characters" });
  fill(
    dialog,
    el("h1", words.printed),
    camera,
    button(".main", words.photo, () => camera.click()),
    form("form.line", () => take(input.value), labelled, el("button", words.ok)),
    button("", words.cancel, () => dialog.close()),
  );
  rest();
  dialog.showModal();
}

/** Only new beats are added, so that a screen reader says each once. */
function drawNews() {
  const log = byId("news");
  const kept = new Set(view.news.map((each) => JSON.stringify(each)));
  for (const old of [...log.children]) if (!kept.delete(old.key)) old.remove();
  const isFirstLook = !lastNews;
  if (kept.size && lastNews !== view.question) for (const old of log.children) old.classList.remove("fresh");
  for (const key of kept) {
    const added = Object.assign(beat(JSON.parse(key).beat), { key });
    added.classList.toggle("fresh", !isFirstLook);
    log.append(added);
  }
  if (isFirstLook) log.lastChild?.classList.add("fresh");
  log.hidden = view.type === "Read" && view.mode !== "verdict" && log.hasChildNodes();
  if (kept.size || lastNews !== view.question) {
    const result = [...log.querySelectorAll(".fresh:has(.banner, .dice)")].at(-1);
    log.scrollTop = log.scrollHeight;
    if (result && result.getBoundingClientRect().top < log.getBoundingClientRect().top) result.scrollIntoView();
  }
  lastNews = view.question;
}

function hello(greeting) {
  words = greeting.words;
  document.title = greeting.event;
  offerLanguages(greeting);
  byId("news").ariaLabel = words.story;
  byId("sign-out").textContent = words.signOut;
  byId("offline").textContent = "";
  if (!greeting.in && signedIn !== false) {
    drawSignIn(greeting.event);
    complain(signedIn ? words.signedOut : "");
  }
  signedIn = greeting.in;
  followLink();
}

async function signIn(number, code) {
  if (await send("login", { number, code })) station.connect();
}

function drawSignIn(event) {
  view = drawn = null;
  const [numberField, number] = field(words.number);
  const [codeField, code] = field(words.code, { type: "password" });
  const [onceField, once] = field(words.oneTime);
  byId("owner").textContent = event;
  byId("sign-out").hidden = true;
  byId("language").hidden = false;
  byId("news").hidden = false;
  byId("sure").close();
  for (const id of ["news", "alert", "ways"]) fill(byId(id));
  fill(
    byId("question"),
    el("h1", words.signIn),
    form("form", () => signIn(number.value, code.value), el("p.note", words.whereFrom), numberField, codeField, el("button.main", words.signIn)),
    form("form.line", () => signIn("", once.value), onceField, el("button", words.ok)),
    el("p.note", words.oneTimeFrom),
  );
}

/** What a QR code brings: a way to sign in, or a code that waits until its taker has. */
function followLink() {
  const text = location.hash.slice(1);
  if (text) history.replaceState(null, "", location.pathname);
  const [isSignIn, number = "", code, once] = text.match(SIGN_IN_LINK) ?? [];
  if (isSignIn) {
    const go = () => signIn(number, code ?? once);
    if (signedIn) confirm(words.signInAgain, words.signIn, go);
    else go();
  } else if (text) pendingCode = text;
  if (signedIn && pendingCode) {
    send("code", { code: pendingCode });
    pendingCode = "";
  }
}

byId("sure").onclose = ({ target }) => (target.style.translate = "");
byId("sign-out").onclick = () =>
  confirm(words.signOutSure, words.signOut, async () => {
    signedIn = undefined;
    await send("logout", {});
    station.connect();
  });

addEventListener("hashchange", station.connect);
addEventListener("online", station.connect);
addEventListener("pointerdown", () => view?.alert && call("/phone/touch", {}).catch(station.connect));
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return station.connect();
  station.close();
  // What was private must not be there for whoever wakes the phone.
  if (view?.type === "Read") {
    drawn = null;
    fill(byId("question"));
  }
});
station.connect();
