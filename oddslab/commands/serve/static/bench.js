// Keeps each panel's answer in step with the controls. All figures and HTML come from the server.

const TYPING_MS = 150;
const PLOT_MS = 120;
const BAR_MS = 200;
const RETRY_MS = 1000;
const SAID_MS = 6000;
const MAX_REQUEST_BYTES = 4_000_000;
const TOO_LARGE = "That is too large for the workbench. Make it smaller.";
const HAS_STOPPED =
  "The workbench has stopped, so nothing here is up to date. Start it again, and this page will carry on.";
const NOT_DONE = "The workbench has stopped, so that was not done. Start it, and try again.";

const form = document.getElementById("fields");
const stopped = document.getElementById("stopped");
// For each panel: the number of its latest question, and the fields that this had, as JSON.
const questions = new WeakMap();
const atEyeLevel = new Set();
let socket;
let isConnected = false;
let changedAt = -Infinity;
let count = 0;
let typing;
let saying;

function panels() {
  return [...document.querySelectorAll(".live")];
}

// Every named control, or those in some groups. One that is at its default is left out.
export function fieldsOf(groups) {
  const fields = {};
  for (const control of form.querySelectorAll("[name]")) {
    if (control.disabled || (control.type === "radio" && !control.checked)) continue;
    let value = control.type === "checkbox" ? String(control.checked) : control.value;
    // A number box hides text that is no number, which would then pass for the default.
    if (control.validity?.badInput) value = "?";
    if (value !== control.dataset.default) fields[control.name] = value;
  }
  return groups ? within(fields, groups) : fields;
}

function within(fields, groups) {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => groups.includes(name.split(".")[0])));
}

function wanted(panel, fields) {
  return within(fields, panel.dataset.reads.split(" "));
}

function send(text) {
  if (isConnected && socket.readyState === WebSocket.OPEN) socket.send(text);
}

function isTooLarge(text) {
  return text.length > MAX_REQUEST_BYTES / 4 && new Blob([text]).size > MAX_REQUEST_BYTES - 1000;
}

function report(panel, doing, share = null) {
  const bar = panel.querySelector(".working progress");
  if (share === null) bar.removeAttribute("value");
  else bar.value = share;
  panel.querySelector(".working span").textContent = doing;
}

function markStale(panel, number, fields) {
  questions.set(panel, { number, fields });
  panel.classList.add("stale");
  panel.setAttribute("aria-busy", "true");
  // The bar is not yet in sight, and if it moved it would take the processor from a quick answer.
  report(panel, "Working", 0);
  const asked = questions.get(panel);
  setTimeout(() => questions.get(panel) === asked && panel.matches(".stale:not(.at-work)") && report(panel, "Working"), BAR_MS);
}

// Marks what a panel shows as out of date, and cancels its work.
export function outdate(panel) {
  if (questions.get(panel)?.fields === null) return;
  send(JSON.stringify([{ panel: panel.id, number: ++count }]));
  markStale(panel, count, null);
}

export function ask(panel) {
  askInTurn([panel]);
}

// The server gives each a head start on the next.
function askInTurn(list) {
  const fields = fieldsOf();
  const asked = list.map((panel) => ({ panel: panel.id, number: ++count, fields: wanted(panel, fields) }));
  const text = JSON.stringify(asked);
  if (isTooLarge(text)) {
    for (const panel of list) {
      outdate(panel);
      receive({ panel: panel.id, number: questions.get(panel).number, problem: TOO_LARGE });
    }
  } else if (list.length) {
    send(text);
    asked.forEach(({ number, fields }, place) => markStale(list[place], number, JSON.stringify(fields)));
  }
}

function changed() {
  const fields = fieldsOf();
  return panels().filter((panel) => questions.get(panel)?.fields !== JSON.stringify(wanted(panel, fields)));
}

// Asks again wherever the controls differ from those that were asked about. The answer that is being
// read goes first, or else the first on the page.
export function refresh() {
  clearTimeout(typing);
  typing = null;
  const list = changed();
  const answers = list.filter((panel) => !panel.classList.contains("controls"));
  const first = answers.find((panel) => atEyeLevel.has(panel)) ?? answers[0];
  askInTurn([...new Set([first, ...list])].filter(Boolean));
  form.dispatchEvent(new Event("asked"));
}

// Replaces an element's content, and keeps the keyboard's place in it.
export function swap(place, html) {
  const made = document.createElement("template");
  made.innerHTML = html;
  const shape = made.content.firstElementChild?.dataset.shape;
  if (shape && shape === place.firstElementChild?.dataset.shape) return;
  const focused = place.contains(document.activeElement) ? document.activeElement : null;
  const stops = () => [...place.querySelectorAll("a, button, input, select, textarea, summary")];
  const stop = focused && stops().indexOf(focused);
  const opened = [...place.querySelectorAll("details[id][open]")];
  place.replaceChildren(made.content);
  for (const { id } of opened) document.getElementById(id)?.setAttribute("open", "");
  if (!focused) return;
  const again = document.getElementById(focused.id) ?? stops()[stop] ?? stops().at(-1);
  again?.focus({ preventScroll: true });
  if (again?.type === focused.type && typeof focused.selectionStart === "number") {
    again.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}

function showProblem(place, message) {
  const problem = Object.assign(document.createElement("p"), { className: "problem" });
  problem.setAttribute("role", "alert");
  problem.textContent = message;
  place.replaceChildren(problem);
}

function receive(reply) {
  const panel = document.getElementById(reply.panel);
  const isLatest = () => questions.get(panel)?.number === reply.number;
  if (!panel || !isLatest()) return;
  if (reply.outdated) return ask(panel);
  panel.classList.toggle("at-work", "doing" in reply);
  if ("doing" in reply) return report(panel, reply.doing, reply.share);

  const place = panel.querySelector(".reply");
  const hasControls = panel.classList.contains("controls");
  if (!reply.problem) swap(place, reply.html);
  else if (!hasControls) showProblem(place, reply.problem);
  if (reply.passing) setTimeout(() => isLatest() && ask(panel), RETRY_MS);
  panel.classList.remove("stale");
  panel.setAttribute("aria-busy", Boolean(reply.early));
  if (reply.early) report(panel, "These are exact. Simulating");
  // A plot waits a moment, so that none is drawn for a value that is only passed through.
  setTimeout(() => {
    if (!isLatest()) return;
    for (const plot of place.querySelectorAll("img[data-src]:not([src])")) plot.src = plot.dataset.src;
  }, PLOT_MS);
  panel.dispatchEvent(new CustomEvent("shown", { bubbles: true, detail: reply }));
  // New controls may have dropped a field that other answers were asked with.
  if (hasControls && !reply.problem && !typing) refresh();
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/tab`);
  // The server's first message says that it has room for this tab.
  socket.onmessage = () => {
    socket.onmessage = (message) => receive(JSON.parse(message.data));
    isConnected = true;
    showStopped();
    askInTurn(panels());
  };
  socket.onclose = ({ reason }) => {
    isConnected = false;
    panels().forEach(outdate);
    // Leaving the page closes the socket too, and calls for no message.
    setTimeout(() => showStopped(reason), TYPING_MS);
    setTimeout(connect, RETRY_MS);
  };
}

function showStopped(reason) {
  const words = reason || HAS_STOPPED;
  if (stopped.textContent !== words) stopped.textContent = words;
  stopped.hidden = isConnected;
  document.body.classList.toggle("is-stopped", !isConnected);
}

// Has the server do something that may write. It rejects with a message for the user.
export async function act(name, fields = {}) {
  const body = JSON.stringify(fields);
  if (isTooLarge(body)) throw new Error(TOO_LARGE);
  const headers = { "Content-Type": "application/json" };
  // A small request is let finish even if the page is left.
  const request = { method: "POST", headers, body, keepalive: body.length < 15_000 };
  const response = await fetch(`/do/${name}`, request).catch(() => {
    throw new Error(NOT_DONE);
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export function say(text) {
  const said = document.getElementById("said");
  said.textContent = text;
  clearTimeout(saying);
  saying = setTimeout(() => (said.textContent = ""), SAID_MS);
}

form.addEventListener("input", (event) => {
  const isTyped = event.inputType && event.target.matches("textarea, input:not([type=checkbox])");
  // An arrow key that is held down makes a run of changes, as typing does.
  const isInRun = event.timeStamp - changedAt < TYPING_MS;
  changedAt = event.timeStamp;
  if (!isTyped && !isInRun) return refresh();
  changed().forEach(outdate);
  clearTimeout(typing);
  typing = setTimeout(refresh, TYPING_MS);
});

form.addEventListener("submit", (event) => event.preventDefault());

document.addEventListener("click", async (event) => {
  const { target } = event;
  if (target.closest(".stale .reply a[download]")) return event.preventDefault();
  if (!target.matches("[data-copy]")) return;
  const command = target.previousElementSibling;
  getSelection().selectAllChildren(command);
  await navigator.clipboard.writeText(command.textContent).then(
    () => say("The command is copied."),
    () => say("The command is selected, ready to copy."),
  );
});

// Measuring the panels at each change would make the browser lay the page out first.
const eye = new IntersectionObserver(
  (seen) => seen.forEach((one) => atEyeLevel[one.isIntersecting ? "add" : "delete"](one.target)),
  { rootMargin: "-30% 0px -50%" },
);
panels().forEach((panel) => eye.observe(panel));

connect();
