// The text editor's line numbers, and the mark on a mistake. An unseen copy of the text lies
// under the textarea, a line to an element, so that they follow however the lines wrap.

const text = document.getElementById("text");
const lines = document.querySelector(".editor .lines");

export function numberLines() {
  const wanted = text.value.split("\n");
  while (lines.children.length > wanted.length) lines.lastChild.remove();
  const rows = [...lines.children];
  wanted.forEach((line, place) => {
    const row = rows[place] ?? lines.appendChild(document.createElement("div"));
    if (row.textContent !== line) row.textContent = line;
  });
}

function goTo(number) {
  const start = text.value.split("\n", number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  text.focus({ preventScroll: true });
  text.setSelectionRange(start, start);
  lines.children[number - 1]?.scrollIntoView({ block: "center" });
}

function add(place, tag, properties) {
  return place.appendChild(Object.assign(document.createElement(tag), properties));
}

function partOfForm(part) {
  return document.querySelector(`#form-view [data-part="${part}"]`);
}

// A warning names a line of the text, so the form repeats it at the part that it is about.
export function showDoubts(marks) {
  for (const { dataset } of marks) {
    const place = partOfForm(dataset.part);
    if (place) add(place, "p", { className: "note cause", textContent: dataset.doubt });
  }
}

// Marks the mistake in both views, in place of any earlier mistake or warning.
export function showMistake({ line, part, cause } = {}) {
  for (const old of document.querySelectorAll("#making .cause")) old.remove();
  for (const old of document.querySelectorAll("#making .mistaken")) old.classList.remove("mistaken");
  text.setAttribute("aria-invalid", Boolean(cause));
  if (!cause) return;

  const said = { className: "problem cause", textContent: cause };
  const inForm = partOfForm(part);
  inForm?.classList.add("mistaken");
  if (inForm) add(inForm, "p", said);

  const inText = add(document.getElementById("text-view"), "p", said);
  const row = lines.children[line - 1];
  if (!row) return;
  row.classList.add("mistaken");
  inText.prepend(add(inText, "button", { type: "button", textContent: `Line ${line}`, onclick: () => goTo(line) }));
}

text.addEventListener("input", numberLines);
