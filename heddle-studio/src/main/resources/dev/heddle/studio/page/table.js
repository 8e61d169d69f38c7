// A buffer as a table. Only the rows on the screen exist, so its length does not matter.
import {byId, html} from './dom.js';
import {count} from './format.js';

const ROW_PIXELS = 22;
/** Browsers limit an element's height, so a pixel of the scroll bar may stand for many rows. */
const MOST_PIXELS = 4e6;

const stage = byId('table');

let view;
let first = 0;
let placedAt = 0;

const visibleRows = () => Math.max(1, Math.floor(stage.clientHeight / ROW_PIXELS) - 1);
const lastFirst = () => Math.max(0, view.resource.size[0] - visibleRows());
const scrollRange = () => stage.scrollHeight - stage.clientHeight;

export function show(next) {
  const isOther = view?.resource.name !== next.resource.name;
  view = next;
  stage.querySelector('thead').replaceChildren(html('tr', {}, html('th', {}, 'index'),
    view.resource.columns.map((name, index) =>
      html('th', {class: index === view.fields[0] && 'chosen', click: () => view.change({fields: [index]})}, name))));
  if (isOther) {
    stage.querySelector('tbody').replaceChildren();
  }
  goTo(isOther ? 0 : first);
}

export function wish(next) {
  view = next;
  return {route: 'rows', parameters: {...view.where, first, count: visibleRows()}, show: draw, rest: 100};
}

async function draw(response) {
  const {first: start, rows, heading} = await response.json();
  stage.querySelector('tbody').replaceChildren(...rows.map((row, index) => html('tr', {},
    html('th', {}, count(start + index)),
    row.map((text) => html('td', {class: /nan|inf/i.test(text) && 'odd'}, text)))));
  if (!stage.hidden) {
    byId('readout').textContent = Object.entries(heading).map((entry) => entry.join(' ')).join('   ');
  }
}

function goTo(row) {
  first = Math.max(0, Math.min(lastFirst(), Math.round(row) || 0));
  byId('table-extent').style.height = `${stage.clientHeight + Math.min(MOST_PIXELS, lastFirst() * ROW_PIXELS)}px`;
  stage.scrollTop = (scrollRange() * first) / (lastFirst() || 1);
  placedAt = stage.scrollTop;
  view.refresh();
}

stage.addEventListener('scroll', () => {
  if (stage.scrollTop !== placedAt) {
    placedAt = stage.scrollTop;
    first = Math.min(lastFirst(), Math.round((lastFirst() * placedAt) / (scrollRange() || 1)));
    view.refresh();
  }
});

stage.addEventListener('wheel', (event) => {
  if (Math.abs(event.deltaY) > Math.abs(event.deltaX) && !event.shiftKey) {
    event.preventDefault();
    goTo(first + Math.sign(event.deltaY) * Math.ceil(Math.abs(event.deltaY) / (event.deltaMode ? 1 : ROW_PIXELS)));
  }
}, {passive: false});

stage.addEventListener('keydown', (event) => {
  const page = visibleRows();
  const by = {ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -first, End: lastFirst()}[event.key];
  if (by !== undefined) {
    event.preventDefault();
    goTo(first + by);
  }
});

byId('go-to').addEventListener('change', ({target}) => goTo(target.valueAsNumber));
new ResizeObserver(() => view && stage.clientHeight > 0 && goTo(first)).observe(stage);
