// The payout editor and the table card. Changed payouts pass between them in the address.
"use strict";

const MAX_PAYOUT = 1e9;
const Z95 = 1.959963984540054;
const NUMBER = String.raw`(-?(?:\d+\.?\d*|\.\d+))`;

// The profit on a stake of 1, or NaN.
function readPayout(typed) {
  const text = typed.trim().toLowerCase().replace(/−/g, "-").replace(/,(?=\d{3}\b)/g, "");
  const match = (pattern) => text.match(new RegExp(`^${pattern}$`))?.slice(1).map(Number);
  let profit = NaN;
  let parts;
  if (/^(push|stake back)$/.test(text)) profit = 0;
  else if (/^(evens?|even money)$/.test(text)) profit = 1;
  else if (/^loses?$/.test(text)) profit = -1;
  else if ((parts = match(`loses ${NUMBER} [×x] the stake`))) profit = -parts[0];
  else if ((parts = match(String.raw`([+-]\d{3,}(?:\.\d+)?)`))) {
    if (Math.abs(parts[0]) >= 100) profit = parts[0] > 0 ? parts[0] / 100 : -100 / parts[0];
  } else if ((parts = match(String.raw`${NUMBER}\s*(?:to|:|/)\s*${NUMBER}`))) {
    if (parts[1] > 0) profit = parts[0] / parts[1];
  } else if ((parts = match(String.raw`${NUMBER}\s*for\s*${NUMBER}`))) {
    if (parts[1] > 0) profit = parts[0] / parts[1] - 1;
  } else if ((parts = match(NUMBER))) profit = parts[0];
  return Math.abs(profit) <= MAX_PAYOUT ? profit : NaN;
}

const digits = (value, most) => value.toLocaleString("en-US", { maximumFractionDigits: most });
const isWhole = (value) => Math.abs(value - Math.round(value)) < 1e-9;

function writePayout(profit) {
  if (profit === 0) return "stake back";
  if (profit < 0) return profit === -1 ? "loses" : `loses ${digits(-profit, 6)} × the stake`;
  for (let stake = 1; stake <= 20; stake++) {
    if (isWhole(profit * stake)) return `${digits(profit * stake, 0)} to ${stake}`;
  }
  return `${digits(profit, 6)} to 1`;
}

function whoGains(edge, margin) {
  const size = Math.abs(edge);
  if (size <= margin && margin) return "These rounds cannot tell who is ahead";
  if (size < 1e-9) return "The game is fair";
  const count = size <= 0.5 ? 1 / size : 100 * size;
  const about = isWhole(count) && !margin ? "" : "about ";
  const share = size <= 0.5
    ? `1 gp in ${digits(count, count < 10 ? 1 : 0)}`
    : `${digits(count, 0)} gp ${size <= 1 ? "in 100" : "for every 100 staked"}`;
  return `${edge > 0 ? "The house keeps" : "The players gain"} ${about}${share}`;
}

const isChanged = (input) => input.value !== input.defaultValue;
const percent = (share) => `${(Math.round(share * 1e4) / 100 + 0).toFixed(2)}%`;

function updateOffer(offer, rounds) {
  let mean = 0;
  let square = 0;
  for (const row of offer.querySelectorAll("tr[data-chance]")) {
    const input = row.querySelector("input");
    const profit = input && isChanged(input) ? readPayout(input.value) : Number(row.dataset.profit);
    input?.setAttribute("aria-invalid", Number.isNaN(profit));
    mean += row.dataset.chance * profit;
    square += row.dataset.chance * (row.dataset.square ?? profit ** 2);
  }
  const margin = rounds ? Z95 * Math.sqrt(Math.max(square - mean ** 2, 0) / rounds) : 0;
  const output = offer.querySelector("output");
  const meaning = offer.querySelector(".meaning");
  meaning.dataset.first ??= meaning.textContent;
  let shown = [output.defaultValue, meaning.dataset.first];
  if (Number.isNaN(mean)) shown = ["?", "Write the payout as 3 to 2, 5 for 1, 1.5 or +200"];
  else if ([...offer.querySelectorAll("input")].some(isChanged)) {
    const error = rounds ? ` ± ${percent(Math.max(margin, 1e-4))}` : "";
    shown = [percent(-mean) + error, whoGains(-mean, margin)];
  }
  [output.value, meaning.textContent] = shown;
  offer.classList.toggle("generous", mean > margin + 1e-9);
}

function startEditor(editor, given) {
  const inputs = [...editor.querySelectorAll("input")];
  const update = () => {
    for (const offer of editor.querySelectorAll(".offer")) {
      updateOffer(offer, Number(editor.dataset.rounds));
    }
    const sound = inputs.filter((input) => isChanged(input) && !isNaN(readPayout(input.value)));
    const changes = new URLSearchParams(sound.map((input) => [input.name, input.value]));
    editor.querySelector("#card").search = changes.toString();
  };
  for (const input of inputs) input.value = given.get(input.name) ?? input.value;
  editor.addEventListener("input", update);
  editor.addEventListener("submit", (event) => event.preventDefault());
  // The fields are reset only after this event has been handled.
  editor.addEventListener("reset", () => setTimeout(update));
  update();
}

function startCard(card, given) {
  for (const cell of card.querySelectorAll("[data-field]")) {
    const profit = readPayout(given.get(cell.dataset.field) ?? "");
    if (!Number.isNaN(profit)) cell.textContent = writePayout(profit);
  }
  document.querySelector("#back").href = `index.html${location.search}#payouts`;
  document.querySelector("#print").addEventListener("click", () => print());
  // Shrinks the type until all of it is inside the frame, which is the size of a page.
  const face = card.querySelector(".card-face");
  for (let size = 19; size >= 5; size -= 0.5) {
    card.style.setProperty("--size", size);
    if (face.offsetHeight <= card.clientHeight) break;
  }
}

const given = new URLSearchParams(location.search);
const editor = document.querySelector(".editor");
if (editor) startEditor(editor, given);
else startCard(document.querySelector(".card"), given);
