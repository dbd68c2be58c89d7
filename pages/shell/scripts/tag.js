// The tagging pitch. A tap makes an event and saves it at once; the panel's buttons then describe it, in any order.

const HALVES = ["1st half", "2nd half", "Extra time 1", "Extra time 2"];
const MODES = ["Shot", "Pass", "Sub or card", "Line-ups"];
const LEAD_IN = 6; // Seconds that are shown before a tag.
const SKIP = 3; // Seconds that an arrow key moves the video.
const LONG_STOPPAGE = 12 * 60;
const taggers = new Map(); // By match. They outlive the page, and go on saving.
let current;

export default function ({ data, parentElement, setTriggerValue }) {
  if (!taggers.has(data.id)) taggers.set(data.id, new Tagger(data));
  current = taggers.get(data.id);
  current.show(parentElement.querySelector(".tagger"), data, () => setTriggerValue("finish", Date.now()));
}

setInterval(() => current?.root.isConnected && current.tick(), 200);
addEventListener("keydown", (event) => current?.root.isConnected && current.press(event), true);

// Streamlit covers the page once its socket is lost. Tagging needs no socket, and says itself what is not yet sent.
function closeConnectionError() {
  const dialog = document.querySelector("[data-testid=stDialog]");
  if (dialog?.querySelector("h2")?.textContent === "Connection error") dialog.querySelector("[aria-label=Close]").click();
}

class Tagger {
  mode = "Shot";
  chosenId = null;
  awaited = null; // The point of the chosen tag that the next tap gives: "end" or "assist".
  listed = LISTED;

  constructor({ id, tags }) {
    this.book = new Book(id, tags);
    this.book.onnews = () => this === current && this.drawNews();
    this.stopwatch = new Stopwatch(id);
  }

  show(root, { details, startMinutes, longestPeriod, rough }, finished) {
    Object.assign(this, { root, details, startMinutes, longestPeriod, rough, finished });
    this.pitch = new Pitch(this.part("svg"), this);
    this.pitch.resize(details);
    for (const control of root.querySelectorAll("[data-do]")) control.onclick = () => this[control.dataset.do]();
    this.part(".list").onclick = ({ target }) => this.choose(target.closest("button")?.value);
    const [half, clock] = [this.part(".timer select"), this.part(".clock")];
    half.replaceChildren(...this.halves());
    half.onchange = () => this.setClock({ period: Number(half.value), seconds: 0, running: false });
    clock.onfocus = () => clock.select();
    clock.oninput = () => this.setClock(this.read(clock.value, this.now().period));
    this.draw();
    this.book.sync().then(() => this === current && this.drawUnlessTyping());
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  get tag() {
    return this.book.tags[this.chosenId];
  }

  get inOrder() {
    const timed = Object.entries(this.book.tags).filter(([, { type }]) => type !== "start" && type !== "ends");
    return timed.sort(([a, one], [b, other]) => one.period - other.period || one.seconds - other.seconds || (a < b ? -1 : 1));
  }

  attackingRight(period) {
    return ((this.book.tags.ends?.side ?? 0) + period - 1) % 2;
  }

  roughXg({ x, y, body_part, situation }) {
    if (situation === "penalty") return this.rough.penalty;
    const along = this.rough[body_part === "head" ? "head" : "foot"];
    const across = along[Math.min(Math.round(LENGTH - x), along.length - 1)];
    return across[Math.round(Math.abs(y - WIDTH / 2))];
  }

  // ---- The clock

  get video() {
    return window.touchlineVideo?.moment() ? window.touchlineVideo : null;
  }

  now() {
    return (this.video ?? this.stopwatch).moment();
  }

  halves() {
    return HALVES.slice(0, this.details.extra_time ? 4 : 2).map((name, n) => new Option(name, n + 1));
  }

  written({ period, seconds }) {
    const whole = Math.floor(seconds) + 60 * this.startMinutes[period - 1];
    return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  }

  // "67", "67:30" or "45+2" on the match clock. It stays in its half if it can be that half's stoppage time.
  read(text, period) {
    const [, minutes, added = 0, past = 0] = text.trim().match(/^(\d+)(?:\+(\d+))?(?:[:.,]([0-5]?\d)?)?$/) ?? [];
    const into = (half) => 60 * (Number(minutes) + Number(added) - this.startMinutes[half - 1]) + Number(past);
    const ends = (half) => 60 * (this.startMinutes[half] - this.startMinutes[half - 1]);
    const periods = this.halves().map((_, n) => n + 1);
    if (added) period = periods.find((half) => this.startMinutes[half] === Number(minutes));
    else if (into(period) < 0 || into(period) > ends(period) + LONG_STOPPAGE / 2) period = periods.findLast((half) => into(half) >= 0);
    return period && into(period) <= this.longestPeriod ? { period, seconds: into(period) } : null;
  }

  setClock(moment) {
    this.stopwatch.set(moment);
    this.tick();
  }

  run() {
    const player = this.video?.video;
    if (player) player.paused ? player.play() : player.pause();
    else this.setClock({ running: !this.now().running });
  }

  watch() {
    this.video.show(this.tag.period, this.tag.seconds - LEAD_IN);
    this.video.video.play();
  }

  // A tag that was timed by the video stays on its frame when the kick-off is marked again.
  followKickOffs() {
    for (const [id, tag] of Object.entries(this.book.tags)) {
      const { name, kickOff } = this.video.periods.find(({ period }) => period === tag.period) ?? {};
      if (!tag.filmed || tag.filmed.video !== name || kickOff === null || kickOff === tag.filmed.kick_off) continue;
      const seconds = within(tag.seconds + tag.filmed.kick_off - kickOff, this.longestPeriod);
      this.book.apply({ [id]: { ...tag, seconds, filmed: { video: name, kick_off: kickOff } } });
    }
  }

  // ---- Changes

  change(changes) {
    this.book.change(changes);
    this.draw();
  }

  edit(tag) {
    this.change({ [this.chosenId]: tag });
  }

  add(tag) {
    const { period, seconds, kickOff, name } = this.now();
    if (seconds === null || seconds > this.longestPeriod) return; // The hint says why.
    const filmed = this.video ? { video: name, kick_off: kickOff } : undefined;
    this.chosenId = newId();
    this.awaited = tag.type === "pass" ? "end" : null;
    this.edit({ ...tag, period, seconds: within(seconds, this.longestPeriod), filmed });
  }

  // A shot belongs to whoever attacks the nearer goal, and a pass to whoever had the ball after the last one.
  tap(spot) {
    this.tick();
    const { tag, awaited, shownPeriod: period } = this;
    this.part("svg").focus({ preventScroll: true }); // The keys now describe the tag, whatever box had them.
    this.awaited = null;
    if (awaited && tag) return this.edit(moved(tag, awaited, this.pitch.turn(spot, tag.side, period)));
    if (this.mode === "Pass") {
      const last = this.inOrder.findLast(([, other]) => other.x !== undefined)?.[1];
      const side = !last ? 0 : last.outcome === "complete" ? last.side : 1 - last.side;
      return this.add({ type: "pass", side, outcome: "complete", ...this.pitch.turn(spot, side, period) });
    }
    this.mode = "Shot";
    const side = spot.x > LENGTH / 2 ? this.attackingRight(period) : 1 - this.attackingRight(period);
    this.add({ type: "shot", side, ...this.pitch.turn(spot, side, period) });
  }

  await(point) {
    this.awaited = this.awaited === point ? null : point;
    this.draw();
  }

  // Its marks stay where they were tapped, which for the other side is the opposite place.
  giveTo(side) {
    const { tag } = this;
    if (side === tag.side) return;
    const opposite = (x, y) => (x === undefined ? {} : { x: within(LENGTH - x, LENGTH), y: within(WIDTH - y, WIDTH) });
    const end = opposite(tag.end_x, tag.end_y);
    const assist = tag.assist && { ...tag.assist, ...opposite(tag.assist.x, tag.assist.y), player: undefined };
    // But no one shoots at their own goal: that shot was tapped at the wrong end.
    const turned = tag.type === "shot" && tag.x > 70 ? {} : { ...opposite(tag.x, tag.y), end_x: end.x, end_y: end.y, assist };
    const unnamed = { player: undefined, replacement: undefined, assist: tag.assist && { ...tag.assist, player: undefined } };
    this.edit({ ...tag, side, ...unnamed, ...turned });
  }

  choose(id) {
    if (id === "more") this.listed *= 4;
    else Object.assign(this, { chosenId: id, awaited: null, mode: this.mode === "Line-ups" ? "Shot" : this.mode });
    this.draw();
  }

  remove() {
    this.awaited = null;
    this.edit(null);
  }

  undo() {
    this.revisit(this.book.travel(this.book.past, this.book.future));
  }

  redo() {
    this.revisit(this.book.travel(this.book.future, this.book.past));
  }

  revisit(id) {
    this.awaited = null;
    if (this.inOrder.some(([other]) => other === id)) this.chosenId = id;
    this.draw();
  }

  swap() {
    this.change({ ends: { type: "ends", side: 1 - this.attackingRight(1) } });
  }

  async finish() {
    const open = this.inOrder.filter(([, tag]) => tag.type !== "pass" && lack(tag)).length;
    const doubt = `Tags without an outcome or a player: ${open}. Such a shot counts as no goal, and such a card or substitution is left out. Finish all the same?`;
    if (open && !confirm(doubt)) return;
    await this.book.sync();
    if (!this.book.problem) this.finished();
  }

  async download() {
    await this.book.sync();
    if (this.book.problem) return;
    const { teams, date } = this.details;
    const name = `${teams[0].name} v ${teams[1].name} ${date}.csv`;
    element("a", { href: `api/tags/table?${this.book.query}`, download: name }).click();
  }

  press(event) {
    const [target] = event.composedPath();
    if (target.matches?.("input, textarea, select") || document.querySelector("[role=dialog]") || event.altKey) return;
    const key = { Delete: "del", Backspace: "del" }[event.key] ?? event.key.toLowerCase();
    const skip = (seconds) => this.video && (() => (this.video.video.currentTime += seconds));
    const keyed = [...this.root.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key);
    const plain = { " ": () => this.run(), escape: () => this.choose(null), arrowleft: skip(-SKIP), arrowright: skip(SKIP) };
    const withControl = { z: () => (event.shiftKey ? this.redo() : this.undo()), y: () => this.redo() };
    const action = event.ctrlKey || event.metaKey ? withControl[key] : (plain[key] ?? keyed?.onclick);
    if (action) event.preventDefault();
    if (action || LETTERS.includes(key)) event.stopPropagation(); // Streamlit has keys of its own.
    action?.();
  }

  // ---- Drawing

  draw() {
    const switchTo = (mode) => () => {
      Object.assign(this, { mode, chosenId: null, awaited: null });
      this.draw();
    };
    this.part(".modes").replaceChildren(...MODES.map((mode) => button(mode, switchTo(mode), mode === this.mode)));
    const bench = BENCH_EVENTS.map((type) => button(capital(type), () => this.add({ type, side: this.tag?.side ?? 0 })));
    this.part(".panel").className = `panel side-${this.tag?.side}`;
    this.part(".panel").replaceChildren(...(this.mode === "Sub or card" ? [row("Add", bench)] : []), ...panel(this));
    this.drawnTag = JSON.stringify(this.tag?.player);
    this.drawNews();
  }

  // The server may have renamed the chosen tag's player.
  drawUnlessTyping() {
    if (this.drawnTag !== JSON.stringify(this.tag?.player) && !this.part("input:focus")) this.draw();
  }

  // All that an answer from the server can change. The panel's buttons stay, since a finger may be on one.
  drawNews() {
    const { book, details, inOrder } = this;
    this.shownPeriod = null;
    this.tick();
    if (this.tag?.type === "shot") this.part(".worth")?.replaceChildren(...worth(this));
    const lines = list(this);
    const stamp = lines.map((line) => line.value + line.textContent + line.ariaPressed).join();
    if (stamp !== this.part(".list").stamp) Object.assign(this.part(".list"), { stamp }).replaceChildren(...lines);
    const goals = (side) => inOrder.filter(([, tag]) => tag.side === side && tag.outcome?.endsWith("goal")).length;
    this.part(".score").textContent = `${details.teams[0].name} ${goals(0)}–${goals(1)} ${details.teams[1].name}`;
    const waiting = Object.keys(book.waiting).length;
    const kept = waiting ? `Kept on this device, to be sent later: ${waiting}.` : "All saved.";
    this.part(".status").textContent = book.problem ? `${book.problem} ${kept}` : waiting ? "Saving …" : kept;
    this.part(".status").classList.toggle("unsaved", Boolean(book.problem));
    this.part("[data-do=undo]").disabled = !book.past.length;
    this.part("[data-do=redo]").disabled = !book.future.length;
    this.part("[data-do=finish]").disabled = !inOrder.some(([, tag]) => tag.x !== undefined);
  }

  tick() {
    const now = this.now();
    const [half, clock, hint] = [this.part(".timer select"), this.part(".clock"), this.part(".hint")];
    const say = (node, text) => node.textContent !== text && (node.textContent = text);
    if (this.video) this.followKickOffs();
    closeConnectionError();
    half.disabled = clock.disabled = Boolean(this.video);
    if (now.period !== this.shownPeriod) this.drawEnds((half.value = now.period));
    if (!clock.matches(":focus")) clock.value = now.seconds === null ? "–" : this.written(now);
    say(this.part("[data-do=run]"), now.running ? "Pause" : this.video ? "Play" : "Start clock");
    const warning = this.warning(now);
    const offline = this.book.problem && "Go on tagging: it is kept on this device until the server has it. ";
    say(hint, warning || offline + this.advice());
    hint.classList.toggle("urgent", Boolean(warning));
  }

  drawEnds(period) {
    this.shownPeriod = period;
    const right = this.attackingRight(period);
    const [leftLabel, rightLabel] = this.root.querySelectorAll(".ends b");
    const name = (side) => this.details.teams[side].name;
    Object.assign(leftLabel, { className: `side-${1 - right}`, textContent: `← ${name(1 - right)} attack` });
    Object.assign(rightLabel, { className: `side-${right}`, textContent: `${name(right)} attack →` });
    if (!this.pitch.held) this.pitch.draw();
  }

  warning({ period, seconds, running }) {
    if (seconds === null) return "First pause the video on the kick-off, and press Mark kick-off under it.";
    if (seconds > 60 * (this.startMinutes[period] - this.startMinutes[period - 1]) + LONG_STOPPAGE) {
      return `Is it still the ${HALVES[period - 1]}? If not, ${this.video ? "mark the next kick-off" : "choose the next half"}.`;
    }
    const { tag } = this;
    const isTwin = ([id, other]) => id !== this.chosenId && other.x !== undefined && other.period === tag.period && other.seconds === tag.seconds;
    const stands = !running && tag?.x !== undefined && Object.entries(this.book.tags).some(isTwin);
    return stands && "The clock has not moved since another event. Start it, or type this one's time.";
  }

  advice() {
    if (this.awaited) return this.awaited === "end" ? "Tap where the pass ended." : "Tap where the pass came from.";
    if (this.mode === "Line-ups") return "Tap those who started. That gives minutes played, and figures per 90.";
    if (this.tag?.type === "shot" && !this.tag.outcome) return "Now choose the player and the outcome.";
    if (this.mode === "Sub or card") return "They correct the minutes played. A substitution needs the line-up.";
    const again = this.tag?.x === undefined ? "" : " Drag the ring to move this one.";
    return (this.mode === "Pass" ? "Tap where a pass began, then where it ended." : "Tap the pitch where a shot was taken.") + again;
  }
}
