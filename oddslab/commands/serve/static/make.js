// Make a game: asks for the odds of each change, and sends it to the file's draft, in order.

import { act, ask, fieldsOf, outdate, say, swap } from "./bench.js";
import { numberLines, showDoubts, showMistake } from "./editor.js";

const TYPING_MS = 150;
// A draft is kept while typing is given time to stop, or once a quick answer is out of the way.
const KEEP_MS = 100;
const RETRY_MS = 2000;
// A larger request is cut off when the page is left.
const SURE_TO_ARRIVE = 12_000;

const byId = (id) => document.getElementById(id);
const { file, version, change } = byId("fields").elements;
const [making, formView, text, odds] = ["making", "form-view", "text", "make-odds"].map(byId);

let known; // What the server last said of the file.
let made = 0; // How many changes were made here,
let kept = 0; // and how many of them the draft has.
let sent = 0; // The last of them that was sent.
let jobs = 0;
let queue = Promise.resolve();
let timer;
let typing;
let askedAhead; // The change whose odds were asked for before the draft had it,
let foreseen; // and what the server said on keeping that change.
let isFrozen = false;
let isRefused = false;
let beforeRemoving;

const inForm = () => !formView.hidden;
const seen = () => ({ file: known.file, seen: known.version });

// Each request builds on the last one's reply, so they take turns.
function inTurn(job, place = byId("refusal")) {
  jobs += 1;
  making.setAttribute("aria-busy", "true");
  queue = queue
    .then(job)
    .then(() => (place.hidden = true))
    .catch(({ message }) => {
      if (place.textContent !== message) place.textContent = message;
      place.hidden = false;
    })
    .then(() => {
      jobs -= 1;
      isRefused = !jobs && made > kept && isRefused;
      if (jobs || (made > kept && !isRefused)) return;
      making.setAttribute("aria-busy", "false");
      if (isRefused || (known !== foreseen && !typing)) askOdds();
      else describe();
    });
}

// For a job that redraws the form: what was typed meanwhile would be drawn over.
function frozen(job) {
  return async () => {
    isFrozen = true;
    await job().finally(() => (isFrozen = false));
  };
}

function take(reply) {
  known = reply;
  file.value = reply.file;
  if (new URLSearchParams(location.search).get("file") !== reply.file) {
    history.replaceState(null, "", `?${new URLSearchParams({ file: reply.file })}`);
  }
  swap(byId("heading"), reply.heading);
  byId("outdated").hidden = !reply.isOutdated;
  hide(byId("discard"), !reply.isDraft);
  if (reply.form === null) return;
  text.value = reply.text;
  numberLines();
  swap(formView, reply.form);
  byId(`form.${reply.focus}`)?.focus();
}

// The heading says where the work is kept, until the server's next word replaces it.
function warn(words) {
  document.querySelector("#heading .summary").textContent = words;
}

function hide(button, isHidden = true) {
  if (isHidden && document.activeElement === button) byId("save").focus();
  button.hidden = isHidden;
}

function request() {
  return { ...seen(), text: text.value, ...(inForm() ? fieldsOf(["form"]) : {}) };
}

async function keep(more) {
  clearTimeout(timer);
  if (made === kept && !more) return;
  sent = made;
  const reply = await act("edit-draft", { ...request(), ...more }).catch((error) => {
    isRefused = true;
    if (made > kept) warn("Your last change is only on this page so far. Leave it open.");
    if (made > kept) timer = setTimeout(() => inTurn(() => keep()), RETRY_MS);
    throw error;
  });
  if (reply.file !== known.file) {
    say(`Another tab changed ${known.file}, so your version goes on here as ${reply.file}.`);
  }
  [kept, isRefused] = [sent, false];
  if (askedAhead === sent && reply.file === known.file) foreseen = reply;
  if (inForm()) text.value = reply.text;
  take(reply);
}

// Tells the odds' panel what to ask about. A change that is not yet kept goes with the question.
function describe() {
  version.value = isRefused ? "" : known.version;
  change.value = made > kept ? JSON.stringify(request()) : "";
}

function askOdds() {
  describe();
  [askedAhead, foreseen] = [made > kept && !isRefused ? made : null, null];
  ask(odds);
}

function awaitOdds() {
  clearTimeout(typing);
  askedAhead = foreseen = typing = null;
  version.value = "";
  outdate(odds);
}

function show(isForm) {
  formView.hidden = !isForm;
  byId("text-view").hidden = isForm;
  byId("show-form").setAttribute("aria-pressed", isForm);
  byId("show-text").setAttribute("aria-pressed", !isForm);
  numberLines();
}

function press(button) {
  awaitOdds();
  inTurn(
    frozen(async () => {
      await keep();
      beforeRemoving = known.text;
      await keep({ button });
      hide(byId("put-back"), !button.endsWith(".remove"));
    }),
  );
}

async function save(naming) {
  await keep(known.state === "lost" && {});
  take(await act("save-draft", { ...seen(), ...naming }));
  byId("naming").close();
  say(`Saved as ${known.file}.`);
}

function openDialog(dialog) {
  dialog.querySelector(".problem").hidden = true;
  dialog.showModal();
}

async function toText() {
  await keep();
  show(false);
}

const BUTTONS = {
  "show-text": () => inTurn(toText),
  "to-text": () => inTurn(() => toText().then(() => text.focus())),
  "show-form": () => inTurn(frozen(() => keep({ draw: "true" }).then(() => show(true)))),
  "put-back": () => {
    awaitOdds();
    hide(byId("put-back"));
    inTurn(frozen(async () => take(await act("edit-draft", { ...seen(), text: beforeRemoving, draw: "true" }))));
  },
  save: () => inTurn(() => save()),
  "save-as": () => {
    byId("new-name").value = known.isNew ? known.file : known.file.replace(/\.toml$/i, "-copy$&");
    openDialog(byId("naming"));
    byId("new-name").select();
  },
  "save-named": () => inTurn(() => save({ as: byId("new-name").value }), document.querySelector("#naming .problem")),
  discard: () => openDialog(byId("discarding")),
  "discard-draft": () =>
    inTurn(async () => {
      const reply = await act("discard-draft", seen());
      clearTimeout(timer);
      kept = made;
      if (!reply.file) return location.assign(location.pathname);
      byId("discarding").close();
      byId("refusal").hidden = true;
      hide(byId("put-back"));
      take(reply);
    }, document.querySelector("#discarding .problem")),
};

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-close]")) target.closest("dialog").close();
  else if (Object.hasOwn(BUTTONS, target.id)) BUTTONS[target.id]();
  // A second click on "Remove" would hit whatever had moved into its place.
  else if (target.matches("#form-view button") && !isFrozen) press(target.value);
});

document.addEventListener("keydown", (event) => {
  const isSave = event.key === "s" && (event.ctrlKey || event.metaKey);
  const isNamed = event.key === "Enter" && event.target.id === "new-name";
  if (!isSave && !isNamed) return;
  event.preventDefault();
  BUTTONS[isNamed ? "save-named" : "save"]();
});

making.addEventListener("beforeinput", (event) => isFrozen && event.preventDefault());

making.addEventListener("input", (event) => {
  event.stopPropagation();
  made += 1;
  isRefused = false;
  making.setAttribute("aria-busy", "true");
  hide(byId("put-back"));
  awaitOdds();
  if (!event.inputType) askOdds();
  else typing = setTimeout(() => ((typing = null), askOdds()), TYPING_MS);
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(() => keep()), KEEP_MS);
});

// The odds are asked for again whenever the file changes, which is how the page learns of it.
odds.addEventListener("shown", () => {
  const mark = odds.querySelector("[data-state]")?.dataset;
  showMistake(mark);
  showDoubts(odds.querySelectorAll("[data-doubt]"));
  byId("glimpse").textContent = odds.querySelector(".lead, .problem")?.textContent ?? "";
  if (!mark || mark.state === known.state || jobs || made > kept) return;
  if (mark.state === "lost") {
    known.state = mark.state;
    return warn("The file is gone, and only this page has it. Save puts it back.");
  }
  inTurn(async () => {
    const reply = await act("open-draft", seen());
    if (made > kept) return;
    hide(byId("put-back"));
    if (reply.version !== known.version) say(`${known.file} was changed elsewhere, and is shown as it is now.`);
    take(reply.version === known.version ? { ...reply, form: null } : reply);
  });
});

addEventListener("beforeunload", (event) => {
  if (made === kept) return;
  const isHeldUp = jobs && sent < made;
  if (isHeldUp || isRefused || new Blob([JSON.stringify(request())]).size > SURE_TO_ARRIVE) event.preventDefault();
  inTurn(() => keep());
});

// A hidden page may be closed without being asked.
document.addEventListener("visibilitychange", () => made > kept && inTurn(() => keep()));

// A link waits for the last change, so that the next page has it.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']:not([download])");
  if (!link || made === kept || isRefused || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  inTurn(() => keep().then(() => location.assign(link.href)));
});

take(JSON.parse(making.dataset.opened));
show(!byId("no-form"));
