// The queue is worked by keyboard, and a pile is checked for size before it is sent.

const SEEN_AFTER = 200; // milliseconds; an Enter that comes sooner was meant for the box before
let item = null;
let shownAt = 0;

function greet() {
  const current = document.getElementById("item");
  if (!current || current === item) return;
  [item, shownAt] = [current, performance.now()];
  const first = item.querySelector("[data-first]");
  first?.focus({ preventScroll: true });
  if (first?.type === "text") first.select();
  if (item.getBoundingClientRect().top < 0) item.scrollIntoView();
}
new MutationObserver(greet).observe(document.body, { childList: true, subtree: true });
greet();

// Back must not show a box that has been dealt with.
addEventListener("pageshow", ({ persisted }) => persisted && item && location.reload());

document.addEventListener("keydown", (event) => {
  if (!item || event.ctrlKey || event.metaKey || event.altKey) return;
  const tick = /^[1-9]$/.test(event.key) && event.target.type !== "text" && item.querySelectorAll('[name="ticks"]')[event.key - 1];
  const control = tick || { PageDown: item.querySelector("#whole-page summary"), PageUp: item.querySelector("#previous") }[event.key];
  const isHasty = event.key === "Enter" && (event.repeat || performance.now() - shownAt < SEEN_AFTER);
  if (control || isHasty) event.preventDefault();
  control?.click();
});

document.querySelector("[data-largest]")?.addEventListener("change", ({ target }) => {
  const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
  const most = Number(target.dataset.largest);
  target.setCustomValidity(size > most ? `These have more than ${most / 1e6} MB. Send them in several batches.` : "");
  target.reportValidity();
});
