// Starts a new file's draft, and opens it.

import { act, fieldsOf } from "./bench.js";

const refusal = document.getElementById("refusal");
let isStarting = false;

document.getElementById("fields").addEventListener("submit", async () => {
  if (isStarting) return;
  isStarting = true;
  try {
    const { file } = await act("start-draft", fieldsOf());
    location.assign(`?${new URLSearchParams({ file })}`);
  } catch (error) {
    Object.assign(refusal, { textContent: error.message, hidden: false });
    isStarting = false;
  }
});

// Going back to this page may find it just as it was left.
addEventListener("pageshow", () => (isStarting = false));
