// The card brings its own style, which the page's policy lets in only by this way.

import "./bench.js";

const card = document.getElementById("card");
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [sheet];

card.addEventListener("shown", () => {
  sheet.replaceSync(card.querySelector("[data-style]")?.dataset.style ?? "");
});

document.getElementById("print").addEventListener("click", () => print());
