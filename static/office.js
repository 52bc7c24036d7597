// What the instructor's pages add to htmx: downloads that start at once, and the live preview.

import "./failures.js";
import "./tries.js"; // a sign-in leads here, and takes over what was practised before it

// A change's notes are shown once, and not again after a reload.
const address = new URL(location);
if (address.searchParams.has("done")) {
  address.searchParams.delete("done");
  history.replaceState(history.state, "", address);
}

new MutationObserver(() => {
  for (const link of document.querySelectorAll("a[data-fetch]")) {
    link.removeAttribute("data-fetch");
    link.click();
  }
}).observe(document.body, { childList: true, subtree: true });

const blueprint = document.getElementById("blueprint");
if (blueprint) {
  let pause;
  const refresh = (event) => {
    if (event.target.closest?.("#class")) return;
    clearTimeout(pause);
    pause = setTimeout(() => document.getElementById("preview").dispatchEvent(new Event("edited")), 350);
  };
  blueprint.addEventListener("input", refresh);
  document.addEventListener("reshaped", refresh);

  // The questions are sent anew when one changes its exercise. What was unfolded stays so.
  const questions = document.getElementById("questions");
  new MutationObserver((changes) => {
    const gone = changes.flatMap((each) => [...each.removedNodes]);
    for (const old of gone.flatMap((node) => [...(node.querySelectorAll?.("details[open]") ?? [])])) {
      questions.querySelector(`[data-fold="${old.dataset.fold}"]`)?.setAttribute("open", "");
    }
  }).observe(questions, { childList: true });
}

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
