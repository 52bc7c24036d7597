// What the instructor's pages add to htmx: downloads that start at once, and tables that stay fresh.

import "./failures.js";
import "./field_errors.js";
import "./tries.js"; // a sign-in leads here, and takes over what was practised before it

// What a job has put into the address holds for one visit, and not again after a reload.
const address = new URL(location);
for (const name of ["done", "completed"].filter((each) => address.searchParams.has(each))) {
  address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
}

new MutationObserver(() => {
  for (const link of document.querySelectorAll("a[data-fetch]")) {
    link.removeAttribute("data-fetch");
    link.click();
  }
}).observe(document.body, { childList: true, subtree: true });

// The server cannot know where its users are.
const zone = document.querySelector('input[name="zone"]');
if (zone && !zone.value) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

// Who has started and saved. A reply that fails leaves the table, which says how old it is.
setInterval(async () => {
  const table = document.querySelector("[data-poll]");
  if (!table || document.hidden || table.contains(document.activeElement)) return;
  const response = await fetch(table.dataset.poll, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (response?.ok) htmx.swap({ sourceElement: table, target: table, text: await response.text(), swap: "outerMorph" });
}, 10000);

// A sign-in from an LMS's frame holds only in that frame, so the staff's pages open there too.
if (top !== self) {
  document.addEventListener("click", ({ target }) => target.closest('a[href^="/courses"][target]')?.removeAttribute("target"));
}
