// Explore: keeps the choices in the address, and tells a round one line at a time.

import { fieldsOf, outdate, refresh } from "./bench.js";

const LINE_MS = 650;
const LONGEST_ROUND_MS = 20_000;
const ADDRESS_MS = 300;

const form = document.getElementById("fields");
const round = document.getElementById("round");
const finish = document.getElementById("finish");
const seed = form.elements["play.seed"];
let telling;
let addressing;

// Browsers refuse too many changes of address, so the last of a run is the one that is kept.
function keepAddress() {
  history.replaceState(null, "", `?${new URLSearchParams(fieldsOf())}`);
}
form.addEventListener("asked", () => {
  if (!addressing) keepAddress();
  clearTimeout(addressing);
  addressing = setTimeout(() => {
    addressing = null;
    keepAddress();
  }, ADDRESS_MS);
});

function reset() {
  for (const controls of form.querySelectorAll(".controls .reply")) controls.replaceChildren();
  seed.value = "";
}

// One game's settings mean nothing to another.
document.getElementById("game").addEventListener("input", reset);

document.getElementById("reset").addEventListener("click", () => {
  reset();
  form.querySelectorAll(".controls").forEach(outdate);
  refresh();
});

document.getElementById("play").addEventListener("click", () => {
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

finish.addEventListener("click", endTelling);
