// The party's form is drawn again only when a button is pressed. These follow in between.

document.addEventListener(
  "input",
  ({ target }) => {
    for (const label of document.querySelectorAll(`[data-name="${target.dataset.names}"]`)) {
      label.textContent = target.value;
    }
    if (target.id === "form.tables.game") {
      document.getElementById("form.tables.add").value = `tables.add.${target.value}`;
    }
  },
  { capture: true },
);
