// Balance: takes offers and undoes them. The server has worked out the game that each one leaves.

import { act, fieldsOf, outdate, refresh, say } from "./bench.js";

const SETUP = ["game", "set", "strategy", "loaded"];

const byId = (id) => document.getElementById(id);
const form = byId("fields");
const [game, offers, compared, refusal] = ["game", "offers", "compared", "refusal"].map(byId);
const isFile = () => /\.toml$/i.test(game.value);
let isActing = false;
let hasActed = false;

// For each offer that was taken, the game before it. They last as long as the tab.
function steps() {
  return JSON.parse(sessionStorage.getItem(`taken ${game.value}`)) ?? [];
}

function remember(taken) {
  sessionStorage.setItem(`taken ${game.value}`, JSON.stringify(taken));
  const settings = Object.entries(taken[0]?.settings ?? {});
  form.elements["was.set"].value = settings.map(([name, value]) => `${name.slice(4)}=${value}`).join("\n");
  form.elements["was.text"].value = taken[0]?.text ?? "";
  form.elements["was.left"].value = taken.at(-1)?.left ?? "";
}

function choose(name, isDraft = false) {
  if (![...game.options].some(({ value }) => value === name)) game.prepend(new Option(name, name));
  game.value = name;
  if (isFile()) game.selectedOptions[0].text = isDraft ? `${name} (unsaved)` : name;
}

function setAll(settings) {
  for (const control of form.querySelectorAll('[name^="set."]')) {
    const value = settings[control.name] ?? control.dataset.default;
    if (control.type === "checkbox") control.checked = value === "true";
    else control.value = value;
  }
}

async function take({ seen, text, settings }) {
  const earlier = steps();
  let step = { game: game.value, settings: fieldsOf(["set"]), left: "settings" };
  if (text) {
    const reply = await act("take-payouts", { game: game.value, seen, text });
    step = { ...reply, game: game.value };
    choose(reply.game, reply.isDraft);
  } else {
    const named = Object.entries(settings).map(([name, value]) => [`set.${name}`, value]);
    setAll({ ...step.settings, ...Object.fromEntries(named) });
  }
  remember([...earlier, step]);
}

async function undo() {
  const earlier = steps();
  const step = earlier.pop();
  const [now, seen] = [game.value, step.left];
  let reply;
  if (step.settings) setAll(step.settings);
  else if (step.game === now) reply = await act("take-payouts", { game: now, seen, text: step.text });
  else await act("discard-draft", { file: now, seen });
  remember(earlier);
  choose(step.game, reply?.isDraft);
  if (step.game !== now) [...game.options].find(({ value }) => value === now).remove();
  say("The last offer is undone.");
}

async function save(fields) {
  say(`Saved as ${(await act("save-draft", fields)).file}.`);
  choose(game.value);
}

async function keepEarlier(fields) {
  await act("keep-earlier", fields);
  say(`Saved as ${fields.file}.`);
}

const BUTTONS = { undo, save, "keep-earlier": keepEarlier };

form.addEventListener("click", async ({ target }) => {
  const { take: offer, fields = "{}" } = target.dataset;
  const job = offer ? take : BUTTONS[target.id];
  // An offer that has faded was made for another game or aim.
  if (!job || isActing || (offer && target.closest(".stale"))) return;
  isActing = refusal.hidden = true;
  outdate(compared);
  if (offer || job === undo) outdate(offers);
  try {
    await job(JSON.parse(offer ?? fields));
    hasActed = true;
  } catch (error) {
    Object.assign(refusal, { textContent: error.message, hidden: false }).scrollIntoView();
  }
  isActing = false;
  refresh();
});

// The button that was pressed is gone, so the keyboard is taken to what came of it.
compared.addEventListener("shown", () => {
  if (!hasActed) return;
  hasActed = false;
  (byId("undo") ?? byId("answers")).focus();
});

// One game's settings and bets mean nothing to another.
game.addEventListener("input", () => {
  const kept = Object.entries(fieldsOf(["balance", "night"])).filter(([name]) => !/\.(bet|lock)$/.test(name));
  const held = kept.map(([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  form.querySelector(".controls .reply").replaceChildren(...held);
  remember(steps());
});

form.addEventListener("asked", () => {
  history.replaceState(null, "", `?${new URLSearchParams(fieldsOf([...SETUP, "balance", "night"]))}`);
  byId("to-explore").search = byId("to-card").search = new URLSearchParams(fieldsOf(SETUP));
  byId("to-make").search = new URLSearchParams({ file: game.value });
  byId("to-make").hidden = !isFile();
});

remember(steps());
