// The pitch: who attacks which end, the marks on it, and taps and drags.

const LENGTH = 105;
const WIDTH = 68;
const MARGIN = 3;
const DRAG_FROM = 6; // Pixels. A finger that moves less has tapped.
const PASSES_DRAWN = 6;

function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

const within = (value, most) => Math.round(10 * Math.min(Math.max(value, 0), most)) / 10;

// A tag with one of its points put somewhere else.
function moved(tag, point, { x, y }) {
  if (point === "end") return { ...tag, end_x: x, end_y: y };
  if (point === "assist") return { ...tag, assist: { ...tag.assist, x, y } };
  return { ...tag, x, y };
}

// A `spot` is a place as the tagger sees it, with x to the right and y down. A tag's places are as its side attacks.
class Pitch {
  constructor(svg, tagger) {
    Object.assign(this, { svg, tagger });
    svg.onpointerdown = (event) => this.press(event);
    svg.onpointermove = (event) => this.drag(event);
    svg.onpointerup = (event) => this.release(event);
    svg.onpointercancel = () => (this.held = null);
  }

  // Any pitch is the standard one, stretched to its own proportions.
  resize({ length, width }) {
    this.stretch = width / length / (WIDTH / LENGTH);
    const size = [LENGTH + 2 * MARGIN, WIDTH * this.stretch + 2 * MARGIN];
    this.svg.setAttribute("viewBox", [-MARGIN, -MARGIN, ...size].join(" "));
    this.svg.querySelector(".grass").style.height = `${size[1]}px`;
    this.svg.querySelector(".lines").setAttribute("transform", `scale(1 ${this.stretch})`);
  }

  // From a spot to a side's place. It is its own inverse.
  turn({ x, y }, side, period) {
    const rightwards = side === this.tagger.attackingRight(period);
    return { x: within(rightwards ? x : LENGTH - x, LENGTH), y: within(rightwards ? WIDTH - y : y, WIDTH) };
  }

  spot({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return { x, y: y / this.stretch };
  }

  press(event) {
    if (event.button || !event.isPrimary) return;
    this.held = { from: event, point: event.target.dataset.point, dragged: false };
    this.svg.setPointerCapture(event.pointerId);
  }

  drag(event) {
    if (!this.held || !event.isPrimary) return;
    const { from, point } = this.held;
    this.held.dragged ||= Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > DRAG_FROM;
    if (point && this.held.dragged) this.draw(this.draggedTo(event, point));
  }

  draggedTo(event, point) {
    const { tag, shownPeriod } = this.tagger;
    return moved(tag, point, this.turn(this.spot(event), tag.side, shownPeriod));
  }

  release(event) {
    if (!this.held || !event.isPrimary) return;
    const { from, point, dragged } = this.held;
    this.held = null;
    if (point && dragged) return this.tagger.edit(this.draggedTo(event, point));
    this.tagger.tap(this.spot(from));
    if (dragged && this.tagger.awaited === "end") this.tagger.tap(this.spot(event));
  }

  // Every shot, the last few passes, and on top the chosen tag with a handle on each of its points.
  draw(chosen = this.tagger.tag) {
    const { book, chosenId, inOrder } = this.tagger;
    const others = (type) => inOrder.filter(([id, tag]) => tag.type === type && id !== chosenId);
    const marks = [...others("shot"), ...others("pass").slice(-PASSES_DRAWN)];
    const drawn = marks.map(([id, tag]) => this.mark(tag, book.chances[id]?.xg));
    if (chosen?.x !== undefined) drawn.push(this.mark(chosen, book.chances[chosenId]?.xg, true));
    this.svg.querySelector(".marks").replaceChildren(...drawn);
  }

  mark(tag, xg = 0.05, isChosen = false) {
    const at = (place) => {
      const { x, y } = this.turn(place, tag.side, this.tagger.shownPeriod);
      return { cx: x, cy: y * this.stretch };
    };
    const line = (from, to) => shape("line", { x1: from.cx, y1: from.cy, x2: to.cx, y2: to.cy });
    const points = { start: at(tag) };
    const parts = [];
    if (tag.assist) parts.push(line((points.assist = at(tag.assist)), points.start));
    if (tag.end_x !== undefined) parts.push(line(points.start, (points.end = at({ x: tag.end_x, y: tag.end_y }))));
    const r = tag.type === "shot" ? 0.7 + 1.8 * Math.sqrt(xg) : 0.6;
    parts.push(shape("circle", { ...points.start, r, class: tag.type }));
    for (const [point, centre] of isChosen ? Object.entries(points) : []) {
      parts.push(shape("circle", { ...centre, r: 3, class: "handle", "data-point": point }));
    }
    return shape("g", { class: `side-${tag.side} ${tag.outcome ?? ""} ${isChosen ? "chosen" : ""}` }, ...parts);
  }
}
