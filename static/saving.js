// An attempt's answers, on their way to the server. A change waits in the browser's storage until
// the server has committed it, and any tab may send it. The later stamp wins, here and there.

const PAUSE = 600; // after the last key
const LONGEST_WAIT = 3000; // while the typing goes on
const POLL = 10000;
const RETRY = 2000;
const TIMEOUT = 12000;
const LONGEST = 10000; // characters of an answer
const AT_ONCE = 20 * LONGEST;

const idOf = ([question, name]) => `${question}/${name}`;
const isNewer = (one, other) => !other || one[3] > other[3] || (one[3] === other[3] && one[2] > other[2]);
const fits = (change) => change[2].length <= LONGEST;

// It tells its listener when anything about it has changed.
export class Saving {
  held = new Map(); // what the server has; a change is [question, name, text, stamp]
  waiting = new Map();
  trouble = "";
  isSignedOut = false;
  isKept = true; // false while the browser refuses to store what waits
  refused = [];

  constructor(url, standing, listener) {
    Object.assign(this, { url, listener, prefix: `stepmark:${url}:${standing.attempt}:` });
    this.turn = Promise.resolve();
    this.offset = 0;
    this.take(standing);
    try {
      for (const key of Object.keys(localStorage)) this.adopt(key, localStorage.getItem(key));
    } catch {
      this.isKept = false;
    }
    addEventListener("storage", ({ key, newValue }) => this.adopt(key, newValue) && this.changed());
    addEventListener("online", () => this.sync());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.leave() : this.sync()));
    addEventListener("pagehide", () => this.leave());
    addEventListener("beforeunload", (event) => this.waiting.size && (this.trouble || !this.isKept) && event.preventDefault());
    this.plan(this.waiting.size || standing.now === undefined ? 0 : POLL);
  }

  // The server's time, in milliseconds.
  now() {
    return Date.now() + this.offset;
  }

  get isTooLong() {
    return ![...this.waiting.values()].every(fits);
  }

  // `rename` may give two fields one name, and then the later answer stands.
  answers(question, rename = (name) => name) {
    const latest = new Map();
    for (const change of [...this.held.values(), ...this.waiting.values()]) {
      if (change[0] === question && isNewer(change, latest.get(rename(change[1])))) latest.set(rename(change[1]), change);
    }
    return Object.fromEntries([...latest].map(([name, change]) => [name, change[2]]));
  }

  type(question, name, text) {
    const id = idOf([question, name]);
    const after = Math.max(this.held.get(id)?.[3] ?? 0, this.waiting.get(id)?.[3] ?? 0);
    const change = [question, name, text.toWellFormed?.() ?? text, Math.max(Math.round(this.now()), after + 1)];
    this.waiting.set(id, change);
    try {
      localStorage.setItem(this.prefix + id, JSON.stringify(change));
    } catch {
      this.isKept = false;
    }
    this.changed();
  }

  // Whether all that was waiting is saved. Requests take turns, so a later call covers later keys.
  sync(handIn = false) {
    return (this.turn = this.turn.then(() => this.send(handIn)));
  }

  changed() {
    this.since ??= Date.now();
    this.plan(Math.min(PAUSE, this.since + LONGEST_WAIT - Date.now()));
    this.listener(this);
  }

  plan(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.isSending || this.sync(), delay);
  }

  adopt(key, text) {
    const change = key?.startsWith(this.prefix) && JSON.parse(text);
    if (!change || !isNewer(change, this.waiting.get(idOf(change)))) return false;
    this.waiting.set(idOf(change), change);
    return true;
  }

  batch() {
    let size = 0;
    return [...this.waiting.values()].filter(fits).filter((each) => (size += each[1].length + each[2].length + 100) <= AT_ONCE);
  }

  post(changes, more, options) {
    const body = JSON.stringify({ attempt: this.standing.attempt, last: this.standing.last ?? 0, changes, ...more });
    return fetch(this.url, { method: "POST", headers: { "Content-Type": "application/json" }, body, ...options });
  }

  leave() {
    if (this.waiting.size) this.post(this.batch(), {}, { keepalive: true }).catch(() => {});
  }

  async send(handIn) {
    const changes = this.batch();
    const isAll = changes.length === [...this.waiting.values()].filter(fits).length;
    [this.since, this.isSending] = [null, true];
    try {
      const response = await this.post(changes, { hand_in: handIn && isAll }, { signal: AbortSignal.timeout(TIMEOUT) });
      this.isSignedOut = response.status === 401;
      if (response.ok) {
        this.take(await response.json());
        changes.forEach((change) => this.forget(change));
      }
      this.trouble = response.ok ? "" : await causeOf(response);
    } catch {
      this.trouble = "The server cannot be reached.";
    }
    this.isSending = false;
    // Spread out, so that a class does not come back all at once.
    this.plan(this.trouble ? RETRY * (1 + Math.random()) : this.batch().length ? PAUSE : POLL);
    this.listener(this);
    return !this.trouble && (isAll || this.send(handIn));
  }

  take(standing) {
    this.standing = standing;
    if (standing.now) this.offset = standing.now * 1000 - Date.now();
    for (const change of standing.changes ?? []) this.held.set(idOf(change), change);
    this.refused.push(...(standing.refused ?? []));
  }

  forget(change) {
    const id = idOf(change);
    if (this.waiting.get(id) === change) this.waiting.delete(id);
    try {
      const stored = JSON.parse(localStorage.getItem(this.prefix + id));
      if (stored && !isNewer(stored, change)) localStorage.removeItem(this.prefix + id);
    } catch {
      this.isKept = false;
    }
  }
}

export async function causeOf(response) {
  if (response.status === 401) return "You are signed out.";
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector(".fault")?.textContent.trim() || "The server does not answer.";
}
