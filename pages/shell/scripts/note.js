// A box whose text is saved as it is typed, whatever the page's script is doing.

const PAUSE = 400; // Milliseconds without a key press before it is saved.
const RETRY = 3000;
const notes = new Map(); // They outlive their boxes, so that leaving the page loses nothing.
const unsaved = () => [...notes.values()].filter((note) => note.text !== note.saved);

export default function ({ data, parentElement }) {
  const key = JSON.stringify(data.whose);
  if (!notes.has(key)) notes.set(key, { text: data.text, saved: data.text, told: data.text });
  const note = notes.get(key);
  const [box, status] = parentElement.querySelectorAll("textarea, p");
  Object.assign(note, { box, status, about: { ...data.whose, player: data.player, team: data.team } });
  if (data.text !== note.told) note.stored = note.told = data.text;
  if (box.value !== note.text) box.value = note.text;
  showStored(note);

  box.ariaLabel = `Note on ${data.player}`;
  box.oninput = () => {
    note.text = box.value;
    saveAfter(note, PAUSE);
  };
  box.onblur = () => save(note).then(() => showStored(note));
}

// Others may have added to the note. Their lines appear once no one is typing here.
function showStored(note) {
  if (note.stored === undefined || note.text !== note.saved || note.box.matches(":focus")) return;
  note.box.value = note.text = note.saved = note.stored;
  note.stored = undefined;
}

function saveAfter(note, milliseconds) {
  clearTimeout(note.timer);
  note.timer = setTimeout(() => save(note), milliseconds);
}

// One request at a time, since each says which text it replaces.
function save(note) {
  return (note.saving = Promise.resolve(note.saving).then(() => send(note)));
}

async function send(note) {
  const { text, saved } = note;
  if (text === saved) return;
  const body = JSON.stringify({ ...note.about, text, replacing: saved });
  const keepalive = body.length < 15_000; // Browsers let only a small request outlive its tab.
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("api/notes", { method: "POST", headers, body, keepalive });
    if (response.status === 401) throw new Error("Enter the key again in another tab.");
    if (!response.ok) throw new Error(await response.text());
    Object.assign(note, { saved: text, stored: await response.json() });
    note.status.textContent = "";
  } catch (error) {
    const cause = error instanceof TypeError ? "The server does not answer." : error.message;
    note.status.textContent = `Not saved yet. ${cause}`;
    saveAfter(note, RETRY);
  }
}

// A button that downloads or removes must see the notes as they stand, so its click waits for them.
let repeating = false;
addEventListener(
  "click",
  async (event) => {
    const button = event.target.closest?.("button");
    if (!button || repeating || !unsaved().length) return;
    event.stopPropagation();
    await Promise.all(unsaved().map(save));
    if (unsaved().some((note) => note.box.isConnected)) return; // Its box says why.
    repeating = true;
    button.click();
    repeating = false;
  },
  true,
);

addEventListener("beforeunload", (event) => {
  if (unsaved().some((note) => note.status.textContent)) event.preventDefault();
  unsaved().forEach(save);
});
