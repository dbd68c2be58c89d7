// Draws rows that the server has sorted and written out, and reports clicks on them.

export default function ({ data, parentElement, setTriggerValue }) {
  const frame = parentElement.querySelector(".frame");
  const report = (click) => setTriggerValue("click", click);
  if (frame.dataset.stamp === data.stamp) return;
  if (frame.dataset.top !== data.top) frame.scrollTop = 0;
  Object.assign(frame.dataset, { stamp: data.stamp, top: data.top });

  const table = document.createElement("table");
  table.createTHead().insertRow().append(...data.columns.map((column) => header(column, report)));
  const body = table.createTBody();
  data.rows.forEach((texts, number) => {
    const row = body.insertRow();
    data.columns.forEach((column, place) => {
      const cell = Object.assign(row.insertCell(), { className: column.classes });
      if (column.button) cell.append(button(texts[place]));
      else cell.textContent = texts[place];
      if (column.bars) cell.style.setProperty("--share", `${column.bars[number]}%`);
    });
    if (data.clickable) row.tabIndex = 0;
  });

  const open = ({ target }) => {
    const row = target.closest("tr");
    const column = data.columns[target.closest("td")?.cellIndex];
    const pressed = column?.button ?? column?.opens;
    if (row && (pressed || data.clickable)) report({ stamp: data.stamp, row: row.sectionRowIndex, button: pressed });
  };
  body.onclick = (event) => String(getSelection()) || open(event); // Selecting text to copy it opens nothing.
  body.onkeydown = (event) => event.key === "Enter" && event.target.matches("tr") && open(event);

  let askedForMore = false;
  frame.onscroll = () => {
    const nearEnd = frame.scrollTop + 3 * frame.clientHeight > frame.scrollHeight;
    if (!data.more || !nearEnd || askedForMore) return;
    askedForMore = true;
    report({ more: true });
  };
  frame.style.setProperty("--rows", data.visibleRows);
  frame.classList.toggle("whole", data.rows.length <= data.visibleRows);
  frame.replaceChildren(table);
}

function header(column, report) {
  const cell = Object.assign(document.createElement("th"), { className: column.classes, title: column.about });
  cell.scope = "col";
  cell.ariaSort = column.sorted;
  if (column.button) cell.append(column.label);
  else cell.appendChild(button(column.label)).onclick = () => report({ sort: column.name });
  return cell;
}

function button(label) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: label });
}
