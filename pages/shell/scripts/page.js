// What every page needs from the browser: its width, clicks and taps on charts, and going to another page.

const opened = new Set();
const watchedCharts = new WeakSet();
let page;

export default function (component) {
  if (component.data.address) return open(component.data);
  if (!page) listen(matchMedia(`(width < ${component.data.narrowBelow}px)`));
  page = component;
  reportWidth();
}

function reportWidth() {
  const narrow = matchMedia(`(width < ${page.data.narrowBelow}px)`).matches;
  if (narrow !== page.data.narrow) page.setStateValue("narrow", narrow);
}

// One step in the history, with the new path and the new query together. Streamlit follows as it follows Back.
function open({ address, ticket }) {
  if (opened.has(ticket)) return;
  opened.add(ticket);
  history.pushState({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
  document.querySelector(".st-key-navigation")?.scrollIntoView({ block: "end" });
}

function listen(narrowWindow) {
  narrowWindow.onchange = reportWidth;

  // Plotly takes a touch for a drag, and clicks on whatever it last hovered over. Kept from Plotly, a swipe scrolls
  // the page, and the browser turns a tap into a mouse that moves there and clicks.
  const keepFromPlotly = (event) => event.target.closest?.(".js-plotly-plot") && event.stopPropagation();
  addEventListener("touchstart", keepFromPlotly, { capture: true, passive: true });

  addEventListener("pointerdown", (event) => watch(event.target.closest?.(".js-plotly-plot")), true);

  addEventListener("keydown", noteTyping, true);
  addEventListener("click", followAfterTyping, true);
}

// A box that is left by a click on a link puts its text in the address just as the link changes it. The two would
// cross, and leave the new page with the old query. So the link waits its turn.
let typedOn = null; // The address at the last key press in a control.

function noteTyping({ target, key }) {
  const inBox = target.closest?.("[class*=st-key-view_]") && target.role !== "combobox";
  if (inBox) typedOn = key === "Enter" ? null : location.href;
}

async function followAfterTyping(event) {
  const link = event.target.closest?.("[data-testid=stPageLink] a");
  if (!link || typedOn !== location.href || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation();
  const before = typedOn;
  typedOn = null;
  document.activeElement?.blur();
  const running = () => document.querySelector("[data-test-script-state=running]");
  for (let waited = 0; location.href === before && (waited < 1000 || running()); waited += 25) {
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  if (link.isConnected) link.click();
  else open({ address: link.href, ticket: performance.now() });
}

function watch(chart) {
  if (!chart?.on || watchedCharts.has(chart)) return;
  watchedCharts.add(chart);
  chart.on("plotly_click", ({ points }) => {
    const id = points[0]?.customdata?.[0];
    const { name, clickable } = chart.layout.meta;
    if (id && clickable) page.setTriggerValue("point", { chart: name, id });
  });
}
