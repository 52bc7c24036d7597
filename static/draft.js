// What has been typed for this problem, kept in the browser. All its tabs share one draft.

const PREFIX = "stepmark:";
const KEY = PREFIX + location.pathname;
const empty = () => ({ answers: {}, progress: "{}" });
let unsaved = null; // the draft, while the browser refuses to store it

function stored(key) {
  try {
    return { ...empty(), ...JSON.parse(localStorage.getItem(key)) };
  } catch {
    return empty();
  }
}

export const read = () => unsaved ?? stored(KEY);

// The drafts of all pages, each with its page's path.
export function all() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}/`));
    return keys.map((key) => [key.slice(PREFIX.length), stored(key)]);
  } catch {
    return [];
  }
}

// Reads first, so that a change here never undoes one from another tab. False if it is not stored.
export function change(edit) {
  const draft = read();
  const before = JSON.stringify(draft);
  edit(draft);
  try {
    if (JSON.stringify(draft) !== before) {
      localStorage.setItem(KEY, JSON.stringify({ ...draft, at: Date.now(), search: location.search }));
      unsaved = null;
    }
  } catch {
    unsaved = draft;
  }
  return !unsaved;
}

export const clear = () => change((draft) => Object.assign(draft, empty(), { ends: undefined, score: undefined }));

export function onChangeElsewhere(listener) {
  addEventListener("storage", (event) => event.key === KEY && listener());
}
