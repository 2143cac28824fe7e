// Explore: keeps the choices in the address, and tells a round one line at a time.

import { ask, fieldsOf, refresh } from "./bench.js";

const LINE_MS = 650;
const LONGEST_ROUND_MS = 20_000;
const ADDRESS_MS = 300;

const form = document.getElementById("fields");
const about = document.getElementById("about");
const round = document.getElementById("round");
const finish = document.getElementById("finish");
const seed = form.elements["play.seed"];
const dice = form.elements["play.dice"];
let telling;
let addressing;

// The card and Balance are for the game as it is set here.
function keepLinks() {
  const chosen = new URLSearchParams(fieldsOf(["game", "set", "strategy", "loaded"]));
  for (const link of about.querySelectorAll("a[href*='?game=']")) link.search = chosen;
}
about.addEventListener("shown", keepLinks);

form.addEventListener("asked", () => {
  keepLinks();
  // Browsers refuse too many changes of address, so only the last of a run is kept.
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", `?${new URLSearchParams(fieldsOf())}`), ADDRESS_MS);
});

function reset() {
  for (const controls of form.querySelectorAll(".controls")) controls.lastElementChild.replaceChildren();
  seed.value = dice.value = "";
  // The heading and the controls are quick, and should not wait for the odds.
  [about, document.getElementById("controls")].forEach(ask);
  refresh();
  form.querySelectorAll(".answers .controls").forEach(ask);
}

// One game's settings mean nothing to another.
document.getElementById("game").addEventListener("input", reset);
document.getElementById("reset").addEventListener("click", reset);

document.getElementById("play").addEventListener("click", () => {
  dice.value = "";
  seed.value = crypto.getRandomValues(new Uint32Array(1))[0];
  refresh();
});

function endTelling() {
  clearInterval(telling);
  if (document.activeElement === finish) document.getElementById("play").focus();
  finish.hidden = true;
  round.classList.remove("telling");
}

round.addEventListener("shown", () => {
  endTelling();
  const list = round.querySelector("ul");
  if (!list) return;
  list.tabIndex = 0;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const lines = [...list.children];
  const pause = Math.min(LINE_MS, LONGEST_ROUND_MS / lines.length);
  const tell = () => {
    if (!lines.length) return endTelling();
    lines.shift().classList.add("told");
    list.scrollTop = list.scrollHeight;
  };
  round.classList.add("telling");
  finish.hidden = false;
  telling = setInterval(tell, pause);
  tell();
});

finish.addEventListener("click", () => {
  endTelling();
  const list = round.querySelector("ul");
  list.scrollTop = list.scrollHeight;
});
