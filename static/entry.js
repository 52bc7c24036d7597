// Entering a script. A field's data-was is what the server holds for it, or will once the queue is
// sent. A field without one shows what is expected, and has not been entered.

const script = document.getElementById("script");
const saving = document.getElementById("saving");
const refused = document.getElementById("refused");
const RETRY = 2000;
const PAUSE = 800;

const queue = [];
let pause;
let replacing = false;

const cellsOf = (scope) => [...scope.querySelectorAll("input:not([data-points])")];
const isEdited = (input) => "edited" in input.dataset;
const isOpen = (input) => !("was" in input.dataset);
const stopsOf = (scope) => [...scope.querySelectorAll("input:not([data-points]), input[data-essay]")];

function enter(inputs, textOf) {
  const changes = inputs.map((input) => {
    const text = textOf(input);
    const change = [input.dataset.key, text, input.dataset.was ?? null];
    delete input.dataset.edited;
    if (text === null) delete input.dataset.was;
    else input.dataset.was = text;
    return change;
  });
  if (!changes.length) return;
  queue.push({ question: inputs[0].closest(".question"), changes });
  if (queue.length === 1) send();
}

function commit(input) {
  const text = input.value.trim();
  if (isEdited(input)) enter([input], () => (text || !("points" in input.dataset) ? text : null));
}

async function send() {
  while (queue.length) {
    const { question, changes } = queue[0];
    say("Saving…");
    let response, html;
    try {
      const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ changes }) };
      response = await fetch(question.dataset.url, { ...request, signal: AbortSignal.timeout(60000) });
      html = await response.text();
    } catch {
      response = null;
    }
    if (!response || response.status >= 500 || response.status === 401) {
      say(response?.status === 401 ? "Not saved yet. Sign in again in another tab." : "Not saved yet. Trying again…", true);
      await new Promise((resume) => setTimeout(resume, RETRY));
      continue;
    }
    queue.shift();
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    if (!response.ok) report(`Not saved. ${fresh.content.textContent.trim()} Reload the page.`);
    for (const each of fresh.content.querySelectorAll(".refusal")) report(each.content.textContent);
    // An older reply would undo on the page what is still to be sent.
    if (response.ok && !queue.some((later) => later.question === question)) update(question, fresh.content);
  }
  say(script.querySelector("[data-edited]") ? "Typing…" : refused.hidden ? "Saved" : "Saved, except as said below");
}

function say(text, isTrouble = false) {
  saving.textContent = text;
  saving.classList.toggle("trouble", isTrouble);
}

function report(message) {
  refused.hidden = false;
  refused.firstElementChild.append(Object.assign(document.createElement("p"), { textContent: message }));
}

function update(question, fresh) {
  const blocks = question.querySelectorAll(".block");
  fresh.querySelectorAll(".block").forEach((block, index) => {
    (block.dataset.shape === blocks[index].dataset.shape ? patch : replace)(blocks[index], block);
  });
}

function patch(block, fresh) {
  const tallies = fresh.querySelectorAll(".tally");
  block.querySelectorAll(".tally").forEach((tally, index) => tally.replaceWith(tallies[index]));
  const cells = fresh.querySelectorAll(".cell");
  block.querySelectorAll(".cell").forEach((cell, index) => {
    const [input, note] = cell.children;
    const [newInput, newNote] = cells[index].children;
    if (isEdited(input)) return;
    delete input.dataset.stale;
    cell.className = cells[index].className;
    note.replaceWith(newNote);
    if (isOpen(newInput)) delete input.dataset.was;
    else input.dataset.was = newInput.dataset.was;
    // One who paused while typing must find the caret where it was.
    if (input.value.trim() === newInput.value) return;
    input.value = newInput.value;
    if (input === document.activeElement) input.select();
  });
}

// Other terms or splits give a block other fields.
function replace(block, fresh) {
  const active = block.contains(document.activeElement) ? document.activeElement : null;
  replacing = true;
  block.replaceWith(fresh);
  replacing = false;
  if (!active) return;
  const twin = [...fresh.querySelectorAll("input")].find((each) => each.dataset.key === active.dataset.key);
  focus(twin ?? stopsOf(fresh).find(isOpen) ?? stopsOf(fresh)[0]);
  if (!isEdited(active)) return;
  if (!twin) return report(`Not saved: “${active.value}”, since its box is gone.`);
  Object.assign(twin, { value: active.value }).dataset.edited = "";
}

function focus(input) {
  input.focus({ preventScroll: true });
  input.select();
  (input.closest(".step") ?? input).scrollIntoView({ block: "nearest" });
  input.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// To the first field after this one that is yet to be entered, or else to the next script.
function goOn(from) {
  const later = stopsOf(script).filter((each) => from.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING);
  const isWaiting = (input) => isOpen(input) && input.closest(".step").querySelector(".unmarked");
  focus(later.find(isWaiting) ?? document.getElementById("next-paper"));
}

function finish(scope, isBlank) {
  const open = cellsOf(scope).filter((input) => isOpen(input) && (isBlank || !("stale" in input.dataset)));
  if (isBlank) open.forEach((input) => (input.value = ""));
  enter(open, (input) => input.value.trim());
  goOn(scope);
}

function neighbour(input, step) {
  const place = input.closest("td");
  let row = place?.parentElement;
  while ((row = row?.[step > 0 ? "nextElementSibling" : "previousElementSibling"])) {
    const found = row.cells[place.cellIndex].querySelector("input");
    if (found) return found;
  }
  const stops = stopsOf(script);
  const own = place ? stopsOf(place.closest("table")).at(step > 0 ? -1 : 0) : input;
  return stops[stops.indexOf(own) + step];
}

script.addEventListener("keydown", (event) => {
  const input = event.target;
  if (!input.matches("input") || event.isComposing) return;
  const step = input.closest(".step");
  if (event.key === "Enter" && !event.repeat) {
    // After typing, Enter only saves: what follows from the new value must be seen first.
    const wasEdited = isEdited(input) || "touched" in input.dataset;
    delete input.dataset.touched;
    commit(input);
    if ("points" in input.dataset) goOn(input);
    else if (wasEdited) focus(cellsOf(step)[cellsOf(step).indexOf(input) + 1] ?? input);
    else finish(event.shiftKey ? input.closest(".question") : step, false);
  } else if (event.altKey && event.code === "KeyB") {
    commit(input);
    finish(event.shiftKey ? input.closest(".question") : step, true);
  } else if (event.key === "Escape") {
    enter([input], () => null);
    input.dataset.stale = ""; // until the reply says what is expected, it cannot be confirmed
    input.value = "";
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    focus(neighbour(input, event.key === "ArrowDown" ? 1 : -1) ?? input);
  } else return;
  event.preventDefault();
});

script.addEventListener("input", ({ target }) => {
  target.dataset.edited = "";
  say("Typing…");
  clearTimeout(pause);
  // Half a list of terms, or half a feature's name, would rearrange the page for nothing.
  if ("number" in target.dataset) pause = setTimeout(() => save(target), PAUSE);
});

// Saved, but still being typed as far as Enter is concerned.
function save(input) {
  if (!isEdited(input) || !input.isConnected) return;
  commit(input);
  input.dataset.touched = "";
}

// A click selects the value, to be typed over. In what was typed, a second one places the caret.
script.addEventListener("mousedown", (event) => {
  const input = event.target;
  if (!input.matches("input") || (input === document.activeElement && (isEdited(input) || !isOpen(input)))) return;
  event.preventDefault();
  input.focus();
  input.select();
});
script.addEventListener("focusin", ({ target }) => target.select?.());
script.addEventListener("focusout", ({ target }) => {
  if (replacing || !target.matches("input")) return;
  commit(target);
  delete target.dataset.touched;
});

script.addEventListener("click", ({ target }) => {
  if (target.dataset.do) finish(target.closest("all" in target.dataset ? ".question" : ".step"), target.dataset.do === "blank");
});

refused.querySelector("button").addEventListener("click", () => {
  refused.hidden = true;
  refused.firstElementChild.replaceChildren();
  if (!queue.length) say("Saved");
});

addEventListener("beforeunload", (event) => {
  if (queue.length || script.querySelector("[data-edited]")) event.preventDefault();
});

goOn(script);
