// The problems whose solution was opened in this browser. A check of one is no first try.

const KEY = "stepmark:solutions-read";
const MOST = 2000;

function read() {
  try {
    return [...JSON.parse(localStorage.getItem(KEY))];
  } catch {
    return [];
  }
}

export const isRead = (problem) => read().includes(problem);

function note(element) {
  if (!element || isRead(element.dataset.solves)) return;
  try {
    localStorage.setItem(KEY, JSON.stringify([...read(), element.dataset.solves].slice(-MOST)));
  } catch {
    // Such a browser keeps no first tries either.
  }
}

note(document.querySelector("[data-solves]:not(a)"));
for (const type of ["click", "auxclick", "contextmenu"]) {
  document.addEventListener(type, ({ target }) => note(target.closest("a[data-solves]")));
}
