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
