// Entering a script. What a field's attributes say:
//   data-was       what the server holds for it, or will once the queue is sent. A field without one
//                  is open: it shows what is expected, and has not been entered.
//   data-outdated  an earlier entry is on its way, which may change what is expected here.
//   data-passed    the assistant has moved past it by keyboard, and has left it as it is.

import { causeOf } from "./failures.js";

const script = document.getElementById("script");
const saving = document.getElementById("saving");
const refused = document.getElementById("refused");
const RETRY = 2000;
const PAUSE = 800;

const queue = [];
let pause;
let replacing = false;

const isEdited = (input) => "edited" in input.dataset;
const isOpen = (input) => !("was" in input.dataset);
const isOutdated = (input) => "outdated" in input.dataset;
const isPassed = (input) => "passed" in input.dataset;
const isPoints = (input) => "points" in input.dataset;
const keyOf = (input) => input.dataset.key;
const stepsOf = (scope) => (scope.matches(".step") ? [scope] : [...scope.querySelectorAll(".step")]);
const cellsOf = (scope) => stopsOf(scope).filter((input) => !isPoints(input));

// The fields in the order of the work. A tree is worked node by node, and a node is a column.
function stopsOf(scope) {
  return stepsOf(scope).flatMap((step) => {
    const stops = [...step.querySelectorAll("input:not([data-points]), input[data-essay]")];
    if (!step.matches(".branching")) return stops;
    const nodes = byColumn(step.querySelector("table"));
    return [...nodes, ...stops.filter((input) => !nodes.includes(input))];
  });
}

function byColumn(table) {
  const column = (input) => input.closest("td").cellIndex;
  return [...table.querySelectorAll("input")].sort((one, other) => column(one) - column(other));
}

function changeOf(input, text) {
  const change = [keyOf(input), text, input.dataset.was ?? null];
  for (const flag of ["edited", "outdated", "passed"]) delete input.dataset[flag];
  if (text === null) delete input.dataset.was;
  else input.dataset.was = text;
  return change;
}

function post(question, { changes, matching = [], rest = null }) {
  if (!changes.length && !matching.length && !rest) return;
  const last = queue.slice(1).at(-1); // the first is on its way
  if (last?.question === question && canJoin(last, changes)) {
    Object.assign(last, { changes: [...last.changes, ...changes], matching: [...last.matching, ...matching], rest });
  } else {
    queue.push({ question, changes, matching, rest });
    if (queue.length === 1) send();
  }
}

// A quick assistant would wait for one reply a key. Within a save, the server takes the changes
// first, each for another field, and then works out what follows.
function canJoin(save, changes) {
  if (save.rest || (save.matching.length && changes.length)) return false;
  return !changes.some(([key]) => save.changes.some(([other]) => other === key));
}

// These fields get something other than what was expected, so later ones may change.
function enter(inputs, textOf, rest) {
  if (!inputs.length) return;
  const [question, step] = [inputs[0].closest(".question"), inputs[0].closest(".step")];
  const changes = inputs.map((input) => changeOf(input, textOf(input)));
  const cells = cellsOf(question);
  const first = cells.findIndex((cell) => inputs.includes(cell));
  for (const later of first < 0 ? [] : cells.slice(first + 1).filter(isOpen)) {
    if ("derived" in later.dataset || !step.contains(later)) later.dataset.outdated = "";
  }
  post(question, { changes, rest });
}

function commit(input) {
  const text = input.value.trim();
  if (isEdited(input)) enter([input], () => (text || !isPoints(input) ? text : null));
}

// An outdated value is never stored. The server works out what follows in its place.
function match(question, inputs, rest) {
  const open = inputs.filter((input) => isOpen(input) && !isPoints(input) && !("stale" in input.dataset));
  const outdated = open.filter(isOutdated);
  const changes = open.filter((input) => !isOutdated(input)).map((input) => changeOf(input, input.value.trim()));
  for (const input of outdated) input.dataset.was = input.value;
  post(question, { changes, matching: outdated.map(keyOf), rest });
}

// Terms or splits that are on their way may give these steps fields that the page does not have yet.
function restOf(scope, blank) {
  return { steps: stepsOf(scope).map((step) => step.dataset.label), seen: cellsOf(scope).map(keyOf), blank };
}

function matchRest(scope) {
  const question = scope.closest(".question");
  const isBehind = queue.some((each) => each.question === question);
  match(question, cellsOf(scope), isBehind ? restOf(scope, false) : null);
  goOn(scope);
}

// It takes the open fields. If there is none, it is a correction, which must be confirmed.
function blank(scope, inputs) {
  const nothing = (input) => (isPoints(input) ? "0" : "");
  let chosen = inputs.filter(isOpen);
  if (!chosen.length) {
    chosen = inputs.filter((input) => input.dataset.was !== nothing(input));
    if (chosen.length && !confirm(`Make these boxes blank? Entries that would be replaced: ${chosen.length}.`)) return;
  }
  for (const input of chosen) input.value = nothing(input);
  enter(chosen, nothing, restOf(scope, true));
  goOn(scope);
}

// A field before the start that was jumped over stays open, and the cursor goes back to it.
function blankFrom(scope, start, isStartKept) {
  const stops = stopsOf(scope);
  const place = stops.includes(start) ? stops.indexOf(start) : stops.indexOf(stopsOf(start.closest(".step")).at(-1)) + 1;
  const later = stops.slice(place).filter((input) => !isPassed(input) && !(isStartKept && input === start));
  match(scope.closest(".question"), stops.filter(isPassed));
  blank(scope, later);
}

async function send() {
  while (queue.length) {
    const { question, ...body } = queue[0];
    if (!saving.matches(".trouble")) say("Saving…");
    let response, html;
    try {
      const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
      response = await fetch(question.dataset.url, { ...request, signal: AbortSignal.timeout(60000) });
      html = await response.text();
    } catch {
      response = null;
    }
    if (!response || response.status >= 500 || [401, 408, 429].includes(response.status)) {
      say(response?.status === 401 ? "Not saved yet. Sign in again in another tab." : "Not saved yet. Trying again…", true);
      await new Promise((resume) => setTimeout(resume, RETRY));
      continue;
    }
    queue.shift();
    say("Saving…");
    if (response.ok) receive(question, body.matching, html);
    else report(`Not saved. ${causeOf(response.status, html)} Reload the page.`);
  }
  say(script.querySelector("[data-edited]") ? "Typing…" : refused.hidden ? "Saved" : "Saved, except as said below");
}

function receive(question, matched, html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  for (const each of fresh.querySelectorAll(".refusal")) report(each.content.textContent);
  document.getElementById("total").replaceWith(fresh.getElementById("total"));
  const waiting = queue.filter((later) => later.question === question);
  // Whatever is typed over a field that the server has filled in replaces the server's text.
  for (const key of matched) {
    const stored = fieldOf(fresh, key)?.dataset.was;
    const next = waiting.flatMap((later) => later.changes).find(([changed]) => changed === key);
    const input = fieldOf(question, key);
    if (next) next[2] = stored ?? null;
    else if (input && stored !== undefined) input.dataset.was = stored;
  }
  // An older reply would undo on the page what is still to be sent.
  if (!waiting.length) update(question, fresh);
}

function fieldOf(scope, key) {
  return scope.querySelector(`input[data-key="${CSS.escape(key)}"]`);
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
    delete input.dataset.outdated;
    cell.className = cells[index].className;
    note.replaceWith(newNote);
    if (isOpen(newInput)) delete input.dataset.was;
    else input.dataset.was = newInput.dataset.was;
    // One who paused while typing must find the caret where it was.
    if (input.value.trim() === newInput.value) return;
    input.value = newInput.value;
    delete input.dataset.passed;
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
  const twin = fieldOf(fresh, keyOf(active) ?? "");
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

// To the first field in or after this element that is yet to be entered, or else to the next script.
// A step that is dropped, or has its points, still needs its cells: later steps carry from them.
function goOn(from) {
  const later = stopsOf(script).filter((each) => from.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING);
  const isWaiting = (input) => isOpen(input) && (!isPoints(input) || input.closest(".step").querySelector(".unmarked"));
  focus(later.find(isWaiting) ?? document.getElementById("next-paper"));
}

function beside(input, offset) {
  const cells = cellsOf(input.closest(".step"));
  return cells.includes(input) ? cells[cells.indexOf(input) + offset] : undefined;
}

// The arrows go down one column of a table, and then down the next.
function neighbour(input, offset) {
  const table = input.closest("table");
  const column = table ? byColumn(table) : [input];
  const stops = stopsOf(script);
  return column[column.indexOf(input) + offset] ?? stops[stops.indexOf(column.at(offset > 0 ? -1 : 0)) + offset];
}

function pass(input) {
  if (isOpen(input) && !isEdited(input) && !isPoints(input)) input.dataset.passed = "";
}

script.addEventListener("keydown", (event) => {
  const input = event.target;
  if (!input.matches("input") || event.isComposing) return;
  const [step, question] = [input.closest(".step"), input.closest(".question")];
  const wasEdited = isEdited(input) || "touched" in input.dataset;
  const isSelected = input.selectionEnd - input.selectionStart === input.value.length;
  if (event.key === "Enter" && !event.repeat) {
    // After typing, Enter only saves: what follows from the new value should be seen first.
    delete input.dataset.touched;
    commit(input);
    if (isPoints(input)) goOn(input);
    else if (wasEdited) focus(beside(input, 1) ?? input);
    else matchRest(event.shiftKey ? question : step);
  } else if (event.key === " " && isSelected && !wasEdited) {
    if (!event.repeat && !isPoints(input)) {
      match(question, [input]);
      if (beside(input, 1)) focus(beside(input, 1));
      else goOn(step);
    }
  } else if (event.altKey && event.code === "KeyB") {
    commit(input);
    if (!event.repeat) blankFrom(event.shiftKey ? question : step, input, wasEdited);
  } else if (event.key === "Escape") {
    enter([input], () => null);
    input.dataset.stale = ""; // until the reply says what is expected, it cannot be confirmed
    input.value = "";
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const next = neighbour(input, event.key === "ArrowDown" ? 1 : -1);
    if (next && event.key === "ArrowDown") pass(input);
    focus(next ?? input);
  } else if (event.key === "Tab") {
    if (!event.shiftKey) pass(input);
    const next = step.matches(".branching") && beside(input, event.shiftKey ? -1 : 1);
    if (!next) return;
    focus(next);
  } else return;
  event.preventDefault();
});

script.addEventListener("input", ({ target }) => {
  target.dataset.edited = "";
  delete target.dataset.outdated;
  if (!saving.matches(".trouble")) say("Typing…");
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
  if (event.detail > 1 && input !== document.activeElement) return event.preventDefault(); // it would take the cursor back
  if (!input.matches("input") || (input === document.activeElement && (isEdited(input) || !isOpen(input)))) return;
  event.preventDefault();
  for (const each of script.querySelectorAll("[data-passed]")) delete each.dataset.passed;
  input.focus();
  input.select();
});
script.addEventListener("focusin", ({ target }) => {
  target.select?.();
  delete target.dataset.passed;
});
script.addEventListener("focusout", ({ target }) => {
  if (replacing || !target.matches("input")) return;
  commit(target);
  delete target.dataset.touched;
});

// The page scrolls on after a click, so the second half of a double click would hit another step.
script.addEventListener("click", ({ target, detail }) => {
  if (!target.dataset.do || detail > 1) return;
  const scope = target.closest("all" in target.dataset ? ".question" : ".step");
  if (target.dataset.do === "confirm") matchRest(scope);
  else if ("all" in target.dataset) blankFrom(scope, stopsOf(scope)[0], false);
  else blank(scope, stopsOf(scope));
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
