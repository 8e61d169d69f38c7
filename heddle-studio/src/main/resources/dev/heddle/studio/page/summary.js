// The least and greatest value of what is shown, and its histogram.
import {get, oneAtATime, sleep} from './api.js';
import {byId, html} from './dom.js';
import {count, short} from './format.js';
import {axis, makePlot} from './plot.js';
import {colour} from './theme.js';

const plot = makePlot(byId('histogram'), {
  scales: {x: {time: false}, y: {range: (self, least, most) => [0, most || 1]}},
  axes: [axis({size: 22, space: 44, grid: {show: false}}), axis({size: 46, space: 22})],
  series: [{}, {fill: () => colour('accent'), width: 0, paths: uPlot.paths.bars({size: [0.85]}), points: {show: false}}],
});

let view = null;

export const read = ({where, fields}) => get('summary', {...where, fields});

/** Follows a view, and leaves the server most of its time for the frames. */
export function update(next) {
  view = next;
  refresh();
}

const refresh = oneAtATime(async () => {
  const start = performance.now();
  const asked = view;
  const spread = asked && await read(asked).catch(() => null);
  const hasValues = Boolean(spread?.min);
  const [least, most] = hasValues ? [Number(spread.min), Number(spread.max)] : [0, 1];
  const width = most - least || 1;
  plot.setData(hasValues ? [spread.bins.map((_, i) => least + (width * (i + 0.5)) / spread.bins.length), spread.bins] : [[], []]);
  byId('summary-of').textContent = spread ? asked.fields.map((field) => asked.resource.columns[field]).join(', ') : '';
  const rows = spread ? {
    'Minimum': spread.min,
    'Maximum': spread.max,
    'Mean': hasValues ? short(Number(spread.mean), 7) : '',
    'NaN, infinite': `${count(spread.nans)}, ${count(spread.infinities)}`,
  } : {};
  byId('summary').replaceChildren(...Object.entries(rows).flatMap(([name, text]) => [html('dt', {}, name), html('dd', {}, text)]));
  await sleep(asked?.isPlaying ? Math.min(3000, Math.max(500, 5 * (performance.now() - start))) : 100);
});
