// The payout editor and the table card. Changed payouts live in the page's address, so they last
// through a reload and Back, even from the disk, and no other page can see them.
"use strict";

const MAX_PAYOUT = 1e12;
const Z95 = 1.959963984540054;
const NUMBER = String.raw`((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)`;
const FORMS = "Write it as 3 to 2, 5 for 1, 1.5 or +200.";
const EDITION = "for";

// Reading a payout. Ratios are pairs of whole numbers, so that nothing is ever rounded.

function ratio(top, bottom) {
  let [a, b] = [top < 0n ? -top : top, bottom];
  while (b) [a, b] = [b, a % b];
  return [top / (a || 1n), bottom / (a || 1n)];
}

function quotient(...numbers) {
  const [[a, b], [c, d]] = numbers.map((text) => {
    const [whole, decimals = ""] = text.replaceAll(",", "").split(".");
    return [BigInt(whole + decimals), 10n ** BigInt(decimals.length)];
  });
  return ratio(a * d, b * c);
}

const negated = ([top, bottom]) => [-top, bottom];
const grouped = (whole) => whole.toLocaleString("en-US");

// Its profit on a stake of 1; and how it is printed, if that is as it was typed.
function parsePayout(text) {
  const match = (pattern) => text.match(new RegExp(`^${pattern}$`))?.slice(1);
  let parts;
  if (match("(push|stake back)")) return [[0n, 1n]];
  if (match("(evens?|even money)")) return [[1n, 1n]];
  if (match("loses?")) return [[-1n, 1n]];
  if (match("loses? half(?: the stake)?")) return [[-1n, 2n]];
  if ((parts = match(`loses? ${NUMBER}(?:/${NUMBER})? ?(?:[×x]|times|of) the stake`))) {
    return [negated(quotient(parts[0], parts[1] ?? "1"))];
  }
  if ((parts = match(`(-?)${NUMBER} ?(to|:|/|-|for) ?${NUMBER}`))) {
    const [sign, won, word, staked] = parts;
    const [top, bottom] = quotient(won, staked);
    if (sign) return word === "for" ? [] : [[-top, bottom]];
    return word === "for" ? [[top - bottom, bottom], `${won} for ${staked}`] : [[top, bottom], `${won} to ${staked}`];
  }
  if ((parts = match(`([+-]?)${NUMBER}`))) {
    const [sign, size] = parts;
    const [top, bottom] = quotient(size, "1");
    if (sign && top >= 100n * bottom) return [sign === "+" ? quotient(size, "100") : quotient("100", size), text];
    // With a plus it is meant as a money line, but is too small to be one.
    if (sign) return sign === "-" ? [[-top, bottom]] : [];
    return [[top, bottom], bottom > 1000n ? `${size} to 1` : undefined];
  }
  return [];
}

function writePayout([top, bottom]) {
  if (top > 0n) return `${grouped(top)} to ${grouped(bottom)}`;
  if (top === 0n) return "stake back";
  if (top === -bottom) return "loses";
  if (bottom === 1n) return `loses ${grouped(-top)} × the stake`;
  return 2n * top === -bottom ? "loses half the stake" : `loses ${-top}/${bottom} of the stake`;
}

// Its profit, how the card prints it, and a sentence on how it was read; or null.
function readPayout(typed) {
  const text = typed.trim().toLowerCase().replace(/[−–]/g, "-").replace(/\s+/g, " ");
  const [exact, asTyped] = text.length > 60 ? [] : parsePayout(text);
  const profit = exact ? Number(exact[0]) / Number(exact[1]) : NaN;
  if (!(Math.abs(profit) <= MAX_PAYOUT)) return null;
  const printed = profit > 0 && asTyped ? asTyped : writePayout(exact);
  const [won, staked] = exact;
  let reading = `a stake of ${grouped(staked)} ${won > 0n ? "wins" : "loses"} ${grouped(won > 0n ? won : -won)}.`;
  const line = printed.match(/^([+-])(.*)/);
  if (line) reading = line[1] === "+" ? `a stake of 100 wins ${line[2]}.` : `a stake of ${line[2]} wins 100.`;
  if (won === 0n) reading = "nothing is won or lost.";
  if (/^-[\d.]+$/.test(text) && won < 0n) reading += " A money line has three digits or more, as in -400.";
  else if (/^\d+,\d{3}$/.test(text)) reading += ` For a decimal, write ${text.replace(",", ".")}.`;
  else if (/^\d{3,}$/.test(text)) reading += ` For a money line, write +${text}.`;
  return { profit, printed, reading: `Read as “${printed}”: ${reading}` };
}

// The editor

const digits = (value, most) => value.toLocaleString("en-US", { maximumFractionDigits: most });
const isWhole = (value) => Math.abs(value - Math.round(value)) < 1e-9;
const isChanged = (input) => input.value !== input.defaultValue;
const percent = (share) => `${(Math.round(share * 1e4) / 100 + 0).toLocaleString("en-US", { minimumFractionDigits: 2 })}%`;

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

// Says under a row how its payout was read, and returns the profit, or NaN.
function updateRow(row) {
  const input = row.querySelector("input");
  const payout = input && isChanged(input) ? readPayout(input.value) : { profit: Number(row.dataset.profit), reading: "" };
  if (input) {
    input.setAttribute("aria-invalid", !payout);
    document.getElementById(input.name).textContent = payout ? payout.reading : `Not understood. ${FORMS}`;
  }
  return payout ? payout.profit : NaN;
}

function updateOffer(offer, rounds) {
  let mean = 0;
  let square = 0;
  for (const row of offer.querySelectorAll("tr[data-chance]")) {
    const profit = updateRow(row);
    mean += row.dataset.chance * profit;
    square += row.dataset.chance * (row.dataset.square ?? profit ** 2);
  }
  const margin = rounds ? Z95 * Math.sqrt(Math.max(square - mean ** 2, 0) / rounds) : 0;
  const output = offer.querySelector("output");
  const meaning = offer.querySelector(".meaning");
  meaning.dataset.first ??= meaning.textContent;
  const hasChanged = [...offer.querySelectorAll("input")].some(isChanged);
  let shown = [output.defaultValue, meaning.dataset.first];
  if (Number.isNaN(mean)) shown = ["?", "Mend the payout to see the edge"];
  else if (hasChanged) {
    const error = rounds ? ` ± ${percent(Math.max(margin, 1e-4))}` : "";
    shown = [percent(-mean) + error, whoGains(-mean, margin)];
  }
  [output.value, meaning.textContent] = shown;
  offer.classList.toggle("changed", hasChanged);
  offer.classList.toggle("generous", mean > margin + 1e-9);
}

function note(className, text) {
  return Object.assign(document.createElement("p"), { className, textContent: text });
}

// Puts a hidden note on each part of the page whose figures do not follow the editor.
function markBookFigures() {
  const mark = (what) => note("note book", `${what} the book's payouts, not the ones that you typed.`);
  const titles = ".findings .kicker, #odds h2, #evening h2, #strategy h2, #rulings h2, #claims h2";
  for (const title of document.querySelectorAll(titles)) title.after(mark("These figures are for"));
  for (const table of document.querySelectorAll("#evening table")) {
    if (table.rows[0].cells[0].textContent === "d100") table.parentNode.before(mark("This d100 table is for"));
  }
  return document.querySelectorAll(".book");
}

// The changes in the address; or none, and a warning, if they were made to another pay table.
function changesFor(holder) {
  const given = new URLSearchParams(location.search);
  if (given.get(EDITION) === holder.dataset.edition) return given;
  if (given.has(EDITION)) {
    holder.prepend(note("alarm", "The changed payouts in this address were typed for another report, so they are left out."));
  }
  return new URLSearchParams();
}

function startEditor(editor) {
  const inputs = [...editor.querySelectorAll("input")];
  const given = changesFor(editor);
  const marks = markBookFigures();
  const cardLinks = document.querySelectorAll('a[href="card.html"]');
  const update = () => {
    for (const offer of editor.querySelectorAll(".offer")) updateOffer(offer, Number(editor.dataset.rounds));
    const changes = inputs.filter(isChanged).map((input) => [input.name, input.value]);
    const address = new URL(location);
    address.search = changes.length ? new URLSearchParams([[EDITION, editor.dataset.edition], ...changes]) : "";
    for (const mark of marks) mark.hidden = !changes.length;
    for (const link of cardLinks) link.search = address.search;
    if (address.href !== location.href) history.replaceState(null, "", address);
  };
  for (const input of inputs) input.value = given.get(input.name) ?? input.defaultValue;
  editor.addEventListener("input", update);
  editor.addEventListener("submit", (event) => event.preventDefault());
  // The fields are reset only after this event has been handled.
  editor.addEventListener("reset", () => setTimeout(update));
  // Back to another part of this page brings an older address, but must not undo the changes.
  addEventListener("popstate", update);
  update();
}

// The card

function startCard(card) {
  const given = changesFor(card);
  const cells = [...card.querySelectorAll("[data-field]")];
  const changed = cells.filter((cell) => given.has(cell.dataset.field));
  for (const cell of changed) {
    const typed = given.get(cell.dataset.field);
    const payout = readPayout(typed);
    cell.textContent = payout ? payout.printed : `“${typed.slice(0, 60)}”?`;
    cell.classList.toggle("unread", !payout);
    cell.closest("table").querySelector(".suggested")?.remove();
  }
  if (card.querySelector(".unread")) {
    card.prepend(note("alarm", "Do not use this card yet: a payout that is marked with ? was not understood. Go back and mend it."));
  }
  const shown = [...card.querySelectorAll("td.figure, .suggested")].map((each) => each.textContent);
  for (const key of card.querySelectorAll("[data-explains]")) {
    key.hidden = !shown.some((text) => text.match(key.dataset.explains));
  }
  if (changed.length) {
    card.querySelector("#overruled")?.removeAttribute("hidden");
    card.querySelector(".crib h2")?.after(note("note", "This crib is for the book's payouts, not the changed ones."));
  }
  if (cells.length) document.querySelector("#back").search = given.toString();
  document.querySelector("#print").addEventListener("click", () => print());
}

const editor = document.querySelector(".editor");
if (editor) startEditor(editor);
else startCard(document.querySelector(".card"));
