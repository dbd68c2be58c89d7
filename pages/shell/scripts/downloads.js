// Saves the file that the server offers in answer to a click on a download button, or says why there is none.

const BUTTONS = "[class*=st-key-download_] button";
const SHARPNESS = 3; // Pixels of a PNG to one of the screen.
const saved = new Set();
let listening = false;
let unanswered = 0;

export default function ({ data }) {
  if (!listening) listen();
  listening = true;
  if (!data || saved.has(data.ticket)) return;
  saved.add(data.ticket);
  unanswered = 0;
  save(data).then(
    () => say(""),
    (error) => say(`${data.file} was not downloaded. ${error.message}`, true),
  );
}

function listen() {
  // A box gives up what was typed when the cursor leaves it. That waits for the click, so that the page cannot move
  // from under the pointer, and the server hears of the text first and the click straight after.
  addEventListener("mousedown", (event) => event.target.closest?.(BUTTONS) && event.preventDefault(), true);
  addEventListener(
    "click",
    (event) => {
      if (!event.target.closest?.(BUTTONS)) return;
      if (document.activeElement !== event.target.closest(BUTTONS)) document.activeElement?.blur();
      expectAnswer();
    },
    true,
  );
}

async function expectAnswer() {
  const click = (unanswered = performance.now());
  say("Preparing the download …");
  await stillFor(1500);
  if (unanswered === click) say("Nothing was downloaded: the view changed, or the server did not answer.", true);
}

// Resolves once the page's script has not been running for that long.
async function stillFor(milliseconds) {
  const step = 50;
  for (let still = 0; still < milliseconds; ) {
    await new Promise((resolve) => setTimeout(resolve, step));
    still = document.querySelector("[data-test-script-state=running]") ? 0 : still + step;
  }
}

async function save(offer) {
  const content = offer.chart ? await picture(offer) : await fetched(offer.address);
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: offer.file });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function fetched(address) {
  const response = await fetch(address);
  if (response.status === 401) throw new Error("Reload the page and enter the key.");
  if (!response.ok) throw new Error(await response.text());
  return response.blob();
}

// The chart as it stands on the screen, with a title above and its data's source below.
async function picture({ chart: name, title, source }) {
  await stillFor(300);
  const chart = [...document.querySelectorAll(".js-plotly-plot")].find((each) => each.layout?.meta?.name === name);
  if (!chart) throw new Error("The chart is no longer on the page.");
  const layers = [...chart.querySelectorAll("svg.main-svg")].filter((layer) => !layer.querySelector(".hoverlayer"));
  const { width, height } = layers[0].getBoundingClientRect();
  const [side, above, below] = [16, 44, 30];
  const canvas = new OffscreenCanvas((width + 2 * side) * SHARPNESS, (above + height + below) * SHARPNESS);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#FFFFFF";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SHARPNESS, SHARPNESS);
  const { fontFamily, color } = getComputedStyle(chart);
  const font = await embeddedFont(fontFamily);
  for (const layer of layers) pen.drawImage(await asImage(layer, font), side, above, width, height);
  pen.fillStyle = color;
  pen.font = `bold 17px ${fontFamily}`;
  pen.fillText(title, side, 28, width);
  pen.font = `11px ${fontFamily}`;
  pen.fillText(source, side, above + height + 18, width);
  return canvas.convertToBlob({ type: "image/png" });
}

// An SVG that is drawn as an image cannot load the page's typeface, so it has to carry it.
async function embeddedFont(families) {
  const face = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule && rule.style.fontStyle !== "italic")
    .find((rule) => families.includes(rule.style.fontFamily));
  if (!face) return "";
  const [, path] = face.cssText.match(/url\("(.*?)"\)/);
  const file = await fetched(new URL(path, face.parentStyleSheet.href ?? location.href));
  const reader = new FileReader();
  await new Promise((resolve) => Object.assign(reader, { onload: resolve }).readAsDataURL(file));
  return face.cssText.replace(path, reader.result);
}

async function asImage(layer, font) {
  const copy = layer.cloneNode(true);
  copy.appendChild(document.createElementNS(copy.namespaceURI, "style")).textContent = font;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}

function say(text, failed = false) {
  document.querySelector(".download-notice")?.remove();
  if (!text) return;
  const notice = Object.assign(document.createElement("div"), { className: "download-notice", textContent: text });
  notice.role = failed ? "alert" : "status";
  notice.onclick = () => notice.remove();
  document.body.append(notice);
  if (failed) setTimeout(() => notice.remove(), 12_000);
}
