// A match's tags. A change takes effect at once, is written to the browser's own storage, and waits there until the
// server has it. So nothing is lost with the page, the connection or the server.

const RETRY = 2000; // Milliseconds.
const LULL = 10_000; // A pass can change a shot's xG too, but that can wait for a pause in the tagging.
const PATIENCE = 20_000;

async function ask(address, options) {
  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE), ...options }).catch(() => null);
  if (!response || response.status > 500) throw new Error("The server does not answer.");
  if (response.status === 401) throw new Error("Enter the key again in another tab.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// They sort in the order in which they were made.
function newId() {
  newId.last = Math.max(Date.now(), (newId.last ?? 0) + 1);
  return newId.last.toString(36) + Math.random().toString(36).slice(2, 5);
}

class Book {
  past = [];
  future = [];
  chances = {}; // By tag, the server's xG and its reason.
  problem = "";

  constructor(id, stored) {
    this.query = new URLSearchParams({ match: id });
    this.id = id;
    this.prefix = `touchline/tags/${id}/`;
    this.take(stored);
  }

  // The changes that the server has not confirmed, this tab's and any other's. Null is a deleted tag.
  get waiting() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    return Object.fromEntries(keys.map((key) => [key.slice(this.prefix.length), JSON.parse(localStorage[key])]));
  }

  take(stored) {
    const all = Object.entries({ ...stored, ...this.waiting }).filter(([, tag]) => tag);
    this.tags = Object.fromEntries(all.map(([id, tag]) => [id, { period: 1, seconds: 0, ...tag }]));
  }

  // Applies the changes, and returns those that would take them back.
  apply(changes) {
    const before = {};
    for (const [id, tag] of Object.entries(changes)) {
      localStorage.setItem(this.prefix + id, JSON.stringify(tag));
      before[id] = this.tags[id] ?? null;
      if (tag) this.tags[id] = tag;
      else delete this.tags[id];
    }
    this.sync();
    return before;
  }

  change(changes) {
    this.past.push(this.apply(changes));
    this.future = [];
  }

  // Undo, from `past` to `future`, or redo. Returns the id of a tag that it touched.
  travel(from, to) {
    const changes = from.pop();
    if (changes) to.push(this.apply(changes));
    return Object.keys(changes ?? {})[0];
  }

  // One request at a time, so that an older version of a tag cannot overtake a newer one.
  sync() {
    this.queued ??= Promise.resolve(this.sending).then(() => {
      this.queued = null;
      return (this.sending = this.send());
    });
    return this.queued;
  }

  async send() {
    clearTimeout(this.retry);
    const sent = this.waiting;
    const body = JSON.stringify({ match: this.id, tags: sent });
    const keepalive = body.length < 15_000; // Browsers let only a small request outlive its tab.
    try {
      const headers = { "Content-Type": "application/json" };
      const stored = await (await ask("api/tags", { method: "POST", headers, body, keepalive })).json();
      for (const [id, tag] of Object.entries(sent)) {
        if (localStorage.getItem(this.prefix + id) === JSON.stringify(tag)) localStorage.removeItem(this.prefix + id);
      }
      this.take(stored);
      this.problem = "";
      clearTimeout(this.lull);
      const isNew = ([id, tag]) => tag.type === "shot" && tag.outcome !== "own goal" && !this.chance(id);
      this.lull = setTimeout(() => this.score(), Object.entries(this.tags).some(isNew) ? 0 : LULL);
    } catch (error) {
      this.problem = error.message;
      this.retry = setTimeout(() => this.sync(), RETRY);
    }
    this.onnews();
  }

  // Each xG is kept with the tag that it was worked out for, so that a changed shot never shows its old one.
  async score() {
    this.unscored = true;
    if (this.scoring) return;
    this.scoring = true;
    while (this.unscored && !Object.keys(this.waiting).length) {
      this.unscored = false;
      const scored = { ...this.tags };
      try {
        const found = Object.entries(await (await ask(`api/tags/chances?${this.query}`)).json());
        this.chances = Object.fromEntries(found.map(([id, chance]) => [id, { ...chance, of: struck(scored[id]) }]));
        this.scoringProblem = "";
      } catch (error) {
        this.scoringProblem = error.message;
      }
      this.onnews();
    }
    this.scoring = false;
  }

  chance(id) {
    return this.chances[id]?.of === struck(this.tags[id]) ? this.chances[id] : null;
  }
}

// What of a shot its xG depends on.
function struck({ x, y, side, body_part, situation, assist, outcome } = {}) {
  const pass = assist && [assist.x, assist.y, assist.kind ?? "pass"];
  return JSON.stringify([x, y, side, body_part, situation, pass, outcome === "own goal"]);
}

// The clock of a match without a video. It is kept as a moment in real time, so it runs on while the page is closed.
class Stopwatch {
  constructor(id) {
    this.key = `touchline/stopwatch/${id}`;
  }

  moment() {
    const { period = 1, seconds = 0, since } = JSON.parse(localStorage.getItem(this.key)) ?? {};
    return { period, seconds: seconds + (since ? (Date.now() - since) / 1000 : 0), running: Boolean(since) };
  }

  set(changes) {
    const { period, seconds, running } = { ...this.moment(), ...changes };
    localStorage.setItem(this.key, JSON.stringify({ period, seconds, since: running ? Date.now() : null }));
  }
}
