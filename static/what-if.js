// The edits on a what-if page are kept as a draft, so that Back and a reload lose none.

import * as draft from "./draft.js";

const form = document.getElementById("editor");

form.addEventListener("input", ({ target }) => draft.change(({ answers }) => (answers[target.name] = target.value)));
document.getElementById("undo").addEventListener("click", draft.clear);

function restore() {
  const edits = Object.entries(draft.read().answers).filter(([name]) => form.elements[name]);
  for (const [name, text] of edits) form.elements[name].value = text;
  if (edits.length) form.requestSubmit();
}

htmx.process(form);
restore();
addEventListener("pageshow", (event) => event.persisted && restore());
