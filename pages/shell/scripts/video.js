// A match's video: it plays clips as a reel, has its kick-offs marked, and lends its clock to the tagging pitch.

const CONVERT = "Convert it to MP4 with H.264.";
const deviceFiles = new Map(); // By name, the addresses of the files that were chosen in this tab.
const players = new WeakMap();

export default function (component) {
  const root = component.parentElement;
  if (component.data.picking) return offerFile(root, (name) => component.setTriggerValue("picked", name));
  if (!players.has(root)) players.set(root, new Player(root));
  players.get(root).update(component);
}

function offerFile(root, chosen) {
  const picker = root.querySelector(".picker");
  const input = picker.querySelector("input");
  picker.hidden = false;
  picker.querySelector("button").onclick = () => input.click();
  input.onchange = () => {
    const [file] = input.files;
    if (!file) return;
    deviceFiles.set(file.name, URL.createObjectURL(file));
    input.value = "";
    chosen(file.name);
  };
}

function written(seconds) {
  return new Date(seconds * 1000).toISOString().slice(12, 19);
}

function button(label, onclick, more) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick }, more);
}

class Player {
  number = 0; // Of the clip.
  shown = null; // The period whose video is loaded.
  stopAt = null;

  constructor(root) {
    this.root = root;
    this.video = root.querySelector("video");
    this.list = root.querySelector("select");
    root.querySelector(".player").hidden = false;
    this.list.onchange = () => this.play(this.list.selectedIndex);
    for (const step of root.querySelectorAll("[data-step]")) {
      step.onclick = () => this.play(this.number + Number(step.dataset.step));
    }
    this.video.ontimeupdate = () => this.follow();
    this.video.onended = () => this.stopAt !== null && this.endClip();
    this.video.onseeking = () => this.leaveClipIfOutside();
    this.video.onerror = () => this.explainError();
    this.video.onloadedmetadata = () => this.arrive();
  }

  get clip() {
    return this.clips[this.number];
  }

  get periods() {
    return this.matches[this.clip?.match_id] ?? Object.values(this.matches)[0];
  }

  update({ data, setTriggerValue }) {
    this.report = setTriggerValue;
    const [clips, matches] = [JSON.stringify(data.clips), JSON.stringify(data.matches)];
    if (clips === this.told?.clips && matches === this.told?.matches) return;
    if (clips !== this.told?.clips) this.number = 0;
    this.told = { clips, matches };
    Object.assign(this, structuredClone(data));
    this.root.querySelector(".reel").hidden = !this.clip;
    const titles = this.clips.map(({ title }, n) => `${n + 1} of ${this.clips.length}: ${title}`);
    this.list.replaceChildren(...titles.map((title) => new Option(title)));
    if (this.clip) return this.play(this.number);
    window.touchlineVideo = this;
    const same = this.periods.find(({ source }) => source === this.shown?.source);
    this.load(same ?? this.periods[0], same ? null : this.periods[0].kickOff);
  }

  // ---- Clips

  play(number) {
    this.number = this.list.selectedIndex = number;
    this.root.querySelector("[data-step='-1']").disabled = number === 0;
    this.root.querySelector("[data-step='1']").disabled = number === this.clips.length - 1;
    const { period, start, end } = this.clip;
    const part = this.periods.find((one) => one.period === period);
    if (part?.kickOff == null) {
      this.video.pause();
      this.load(part ?? this.periods[0], null);
      if (!part) this.say("No video is attached for this half.");
      else if (!this.problem) this.say(`${part.label}: pause the video on its kick-off, and mark it below.`);
      return;
    }
    this.load(part, Math.max(part.kickOff + start, 0), part.kickOff + end);
  }

  endClip() {
    this.stopAt = null;
    if (this.number < this.clips.length - 1) this.play(this.number + 1);
    else this.video.pause();
  }

  // Whoever drags the video elsewhere is looking for something, and must not be taken to the next clip.
  leaveClipIfOutside() {
    const now = this.video.currentTime;
    if (now < this.startAt - 1 || now > this.stopAt) this.stopAt = null;
  }

  follow() {
    if (this.stopAt !== null && !this.video.seeking && this.video.currentTime >= this.stopAt) this.endClip();
    if (this.playing()?.period !== this.drawn) this.drawPeriods();
  }

  // ---- The file

  // Go to `startAt` in that period's video, unless it is null. With `stopAt`, play until then.
  load(part, startAt, stopAt = null) {
    const address = part.kind === "device" ? deviceFiles.get(part.source) : part.source;
    const isLoaded = address && address === this.video.getAttribute("src") && !this.video.error;
    Object.assign(this, { shown: part, startAt, stopAt });
    this.root.querySelector(".picker").hidden = true;
    this.say("");
    if (!address) this.askForFile(part);
    else if (!isLoaded) this.video.src = address;
    else if (this.video.readyState) this.arrive();
    this.drawPeriods();
  }

  arrive() {
    const { video, startAt } = this;
    if (!video.videoWidth) return this.say(`This browser cannot show the picture of “${this.shown.name}”. ${CONVERT}`);
    if (startAt === null) return;
    if (startAt > video.duration) {
      video.pause();
      return this.say(`The video ends before this moment, at ${written(video.duration)}. Check the kick-off.`);
    }
    video.currentTime = startAt;
    if (this.stopAt !== null) video.play().catch(() => {}); // A browser may insist that the user presses play.
  }

  askForFile({ name }) {
    this.video.removeAttribute("src");
    this.video.load();
    this.say(`Choose “${name}” again. It is on the device of whoever attached it.`);
    offerFile(this.root, (chosen) => {
      if (chosen !== name) this.say(`That is “${chosen}”, and the kick-offs were marked on “${name}”.`);
      else if (this.clip) this.play(this.number);
      else this.load(this.shown, this.shown.kickOff);
    });
  }

  async explainError() {
    const { kind, source, name } = this.shown;
    let cause = `This browser cannot play “${name}”. ${CONVERT}`;
    if (kind === "address") {
      cause = `“${name}” cannot be played. The address must lead to the video's file, and not to a page that shows it.`;
    } else if (kind === "path") {
      const answer = await fetch(source, { headers: { Range: "bytes=0-0" } }).catch(() => null);
      if (!answer) cause = "The server does not answer. Choose the half again once it does.";
      else if (answer.status === 404) cause = await answer.text();
    }
    if (source === this.shown.source) this.say(cause);
  }

  say(problem) {
    this.problem = this.root.querySelector("[role=alert]").textContent = problem;
  }

  // ---- Kick-offs

  // The period that the video stands in: the last that has kicked off, or else the first that it shows.
  playing() {
    const here = this.periods.filter(({ source }) => source === this.shown?.source);
    return here.findLast(({ kickOff }) => kickOff !== null && kickOff <= this.video.currentTime + 0.05) ?? here[0];
  }

  drawPeriods() {
    this.drawn = this.playing()?.period;
    const rows = this.periods.map((part) => {
      const marked = part.kickOff !== null;
      const label = marked ? `${part.label} ${written(part.kickOff)}` : part.label;
      const go = button(label, () => this.load(part, part.kickOff), { ariaPressed: part.period === this.drawn });
      const mark = button(marked ? "Mark again" : "Mark kick-off", () => this.mark(part), {
        ariaLabel: `Mark kick-off: ${part.label}`,
        className: marked ? "" : "wanted",
        disabled: part.source !== this.shown.source,
      });
      const row = document.createElement("span");
      row.append(go, mark);
      return row;
    });
    this.root.querySelector(".periods").replaceChildren(...rows);
  }

  mark(part) {
    if (!this.video.readyState) return;
    const seconds = Math.round(this.video.currentTime * 100) / 100;
    const others = this.periods.filter((one) => one !== part && one.source === part.source && one.kickOff !== null);
    const clash = others.find(({ period, kickOff }) => (period < part.period ? kickOff >= seconds : kickOff <= seconds));
    if (clash) return this.say(`${clash.label} kicks off at ${written(clash.kickOff)}, so this cannot be the place.`);
    part.kickOff = seconds;
    this.told.matches = JSON.stringify(this.matches); // The server's answer is then no news, and restarts nothing.
    const match = this.clip?.match_id ?? Object.keys(this.matches)[0];
    this.report("mark", { match, period: part.period, seconds });
    if (this.clip) this.play(this.number);
    else this.load(part, null);
  }

  // ---- For the tagging pitch

  // Where the match stands, or null if no video plays. Its `seconds` are null until the kick-off is marked.
  moment() {
    if (!this.video.isConnected || !this.video.readyState) return null;
    const { period, kickOff, name } = this.playing();
    const seconds = kickOff === null ? null : Math.max(this.video.currentTime - kickOff, 0);
    return { period, seconds, kickOff, name, running: !this.video.paused };
  }

  show(period, seconds) {
    const part = this.periods.find((one) => one.period === period);
    if (part?.kickOff != null) this.load(part, Math.max(part.kickOff + seconds, 0));
  }
}
