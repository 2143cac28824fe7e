// Tells a screen reader the first finding of an answer, once that answer is complete.

const heard = document.getElementById("heard");

document.addEventListener("shown", ({ target: panel, detail }) => {
  // One change renews several answers. Only the one being worked on is read, or else the first.
  const worked = document.activeElement.closest(".answers > section");
  const isWanted = worked ? worked.contains(panel) : panel.matches("#odds, #offers, #make-odds");
  const finding = panel.querySelector(".lead, .reply > div > ul")?.textContent;
  if (isWanted && !detail.early && finding) heard.textContent = finding;
});
