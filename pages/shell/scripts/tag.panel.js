// The buttons that describe the chosen tag, the line-ups, and the list of all tags. Names are only ever set as text.

const SHOT_OUTCOMES = ["goal", "saved", "off target", "blocked", "post", "own goal"];
const BODY_PARTS = ["right foot", "left foot", "head"];
const SITUATIONS = ["counter", "corner", "free kick", "direct free kick", "throw-in", "penalty"];
const PASS_KINDS = ["pass", "cross", "long ball", "through ball", "corner", "free kick", "throw-in", "goal kick"];
const BENCH_EVENTS = ["substitution", "yellow card", "red card"];
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const LISTED = 30; // Older passes are listed on request. All of them would slow every tap.

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const percent = (xg) => (xg < 0.005 ? "under 1%" : `${Math.round(100 * xg)}%`);

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function button(label, onclick, pressed = null, key = "") {
  const made = element("button", { onclick, ariaPressed: pressed, ariaLabel: label }, label);
  if (key) made.append(element("kbd", {}, (made.dataset.key = key).toUpperCase()));
  return made;
}

function row(label, controls) {
  const name = element("small", {}, label);
  return element("div", { className: "row", role: "group", ariaLabel: label }, name, element("span", {}, ...controls));
}

// What a tag still lacks, if anything.
function lack(tag) {
  if (tag.type === "shot") return !tag.outcome && "no outcome";
  if (tag.type === "pass") return tag.end_x === undefined && "no end";
  return !tag.player && !tag.replacement && "no player";
}

function panel(tagger) {
  const { tag, details } = tagger;
  if (tagger.mode === "Line-ups") return details.teams.map((_, side) => lineUp(tagger, side));
  if (!tag) return [];
  const set = (changes) => tagger.edit({ ...tagger.tag, ...changes });
  const words = (label, options, current, choose, keys = "") =>
    row(
      label,
      options.map((word, n) => button(capital(word), () => choose(word), word === current, keys[n])),
    );
  // A second press on a player takes the name off again.
  const squad = (label, side, current, choose, keys = "") => {
    const names = [...new Set([...Object.keys(details.teams[side].squad), current])].filter(Boolean);
    const press = (name) => () => choose(name === current ? undefined : name);
    return row(
      label,
      names.map((name, n) => button(name, press(name), name === current, keys[n])),
    );
  };
  const playing = tag.outcome === "own goal" ? 1 - tag.side : tag.side;
  const player = (label) => squad(label, playing, tag.player, (player) => set({ player }), LETTERS);
  const teams = details.teams.map(({ name }, side) =>
    button(name, () => tagger.giveTo(side), side === tag.side, side === tag.side ? "" : "0"),
  );
  const rows = [];
  if (tag.type === "shot") {
    // An own goal is by one of the other team, so it cannot keep its player.
    const ended = (outcome) =>
      set({ outcome, player: (outcome === "own goal") === (playing !== tag.side) ? tag.player : undefined });
    const optional = (field) => (word) => set({ [field]: word === tag[field] ? undefined : word });
    const spot = (word) => (word === "penalty" ? { x: 94, y: 34, assist: undefined } : {});
    const began = (word) => set(word === tag.situation ? { situation: undefined } : { situation: word, ...spot(word) });
    rows.push(
      player("Player"),
      words("Outcome", SHOT_OUTCOMES, tag.outcome, ended, "123456"),
      element("p", { className: "worth" }),
    );
    if (tag.outcome !== "own goal") {
      const assist = (changes) => set({ assist: { ...tag.assist, ...changes } });
      const add = button("Add the pass before it", () => tagger.await("assist"), tagger.awaited === "assist", "+");
      rows.push(
        words("With", BODY_PARTS, tag.body_part, optional("body_part"), "789"),
        words("From", SITUATIONS, tag.situation, began),
        row("Assist", [tag.assist ? button("Remove the pass", () => set({ assist: undefined })) : add]),
        tag.assist && squad("Passer", tag.side, tag.assist.player, (player) => assist({ player })),
        tag.assist && words("Kind", PASS_KINDS, tag.assist.kind ?? "pass", (kind) => assist({ kind })),
      );
    }
  } else if (tag.type === "pass") {
    rows.push(
      player("Player"),
      words("Outcome", ["complete", "incomplete"], tag.outcome, (outcome) => set({ outcome }), "12"),
      words("Kind", PASS_KINDS, tag.kind ?? "pass", (kind) => set({ kind })),
    );
  } else if (tag.type === "substitution") {
    rows.push(
      player("Off"),
      squad("On", tag.side, tag.replacement, (replacement) => set({ replacement })),
    );
  } else {
    rows.push(player("Player"));
  }
  rows.splice(tag.type === "shot" ? rows.length : 0, 0, row("Team", teams));
  return [...rows, timeRow(tagger)].filter(Boolean);
}

function timeRow(tagger) {
  const { tag } = tagger;
  const retime = (changes) => ({ ...tagger.tag, ...changes, filmed: undefined });
  const half = element("select", { ariaLabel: "Its half" }, ...tagger.halves());
  half.value = tag.period;
  half.onchange = () => tagger.edit(retime({ period: Number(half.value) }));
  const time = element("input", { ariaLabel: "Its time", value: tagger.written(tag), inputMode: "decimal" });
  // It is saved as it is typed, and the panel stays, so that a tap on another button straight after still lands.
  time.oninput = () => {
    const moment = tagger.read(time.value, tag.period);
    time.style.color = moment ? "" : "#A8460B";
    if (!moment) return;
    tagger.book.change({ [tagger.chosenId]: retime(moment) });
    half.value = moment.period;
    tagger.drawNews();
  };
  const watch = tagger.video && button("Watch", () => tagger.watch());
  return row("Time", [half, time, watch, button("Delete", () => tagger.remove(), null, "del")]);
}

function lineUp(tagger, side) {
  const { name, squad } = tagger.details.teams[side];
  const listed = Object.entries(tagger.book.tags).filter(([, tag]) => tag.type === "start" && tag.side === side);
  const starters = new Map(listed.map(([id, tag]) => [tag.player, id]));
  const starting = (player) => [newId(), { type: "start", side, player }];
  const toggle = (player) => (starters.has(player) ? [starters.get(player), null] : starting(player));
  const press = (players) => () => tagger.change(Object.fromEntries(players.map(toggle)));
  const names = [...new Set([...Object.keys(squad), ...starters.keys()])];
  const buttons = names.map((player) => button(player, press([player]), starters.has(player)));
  const { players } = tagger.details;
  if (!starters.size) buttons.push(button(`The first ${players}`, press(names.slice(0, players))));
  const count = element("b", {}, `${name}: ${starters.size} of ${players}`);
  return element("div", { className: `side-${side}` }, count, row("Starters", buttons));
}

// The server's figure, or until that has come, the one for any shot from that place.
function worth(tagger) {
  const { tag, book, chosenId, details } = tagger;
  if (tag.outcome === "own goal") return [`It counts for ${details.teams[tag.side].name}, and has no xG.`];
  const chance = book.chance(chosenId);
  if (chance) return [element("b", {}, `xG ${percent(chance.xg)}`), chance.reason];
  const metres = Math.hypot(((LENGTH - tag.x) * details.length) / LENGTH, ((tag.y - WIDTH / 2) * details.width) / WIDTH);
  const how = `${tag.body_part === "head" ? "A header" : "A shot"} from ${Math.round(metres)} m.`;
  const why = book.problem ? "The exact figure needs the server." : book.scoringProblem;
  return [element("b", {}, `xG about ${percent(tagger.roughXg(tag))}`), `${how} ${why ?? ""}`];
}

function list(tagger) {
  const { book, details, chosenId } = tagger;
  const shown = tagger.inOrder.filter(([, tag], n, all) => tag.type !== "pass" || n >= all.length - tagger.listed);
  const lines = shown.reverse().map(([id, tag]) => {
    const who = [tag.player, tag.replacement].filter(Boolean).join(" → ");
    const what = [capital(tag.type === "pass" ? (tag.kind ?? "pass") : tag.type), who, tag.outcome, lack(tag)];
    const cells = [
      tagger.written(tag),
      [details.teams[tag.side].name, ...what].filter(Boolean).join(" · "),
      book.chance(id) ? percent(book.chance(id).xg) : "",
    ];
    const looks = { className: `side-${tag.side}`, ariaPressed: id === chosenId, value: id };
    return element("button", looks, ...cells.map((cell) => element("span", {}, cell)));
  });
  if (shown.length < tagger.inOrder.length) lines.push(element("button", { value: "more" }, element("i"), "Earlier passes"));
  return lines;
}
