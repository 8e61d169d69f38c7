// A plot that fills its element and follows the theme.
import {short} from './format.js';
import {colour} from './theme.js';

function tick(value) {
  const size = Math.abs(value);
  return size >= 1e5 || (size > 0 && size < 1e-4) ? Number(short(value, 3)).toExponential().replace('+', '') : short(value, 6);
}

export const axis = (options) => ({
  stroke: () => colour('muted'),
  font: '11px Inter, system-ui, sans-serif',
  labelFont: '12px Inter, system-ui, sans-serif',
  grid: {stroke: () => colour('line'), width: 1},
  ticks: {show: false},
  gap: 3,
  values: (plot, ticks) => ticks.map(tick),
  ...options,
});

export function makePlot(element, options) {
  const plot = new uPlot(
    {width: 100, height: 100, legend: {show: false}, cursor: {show: false}, padding: [6, 16, 0, 0], ...options},
    [[], []],
    element);
  new ResizeObserver(() => {
    if (element.clientWidth > 0) {
      plot.setSize({width: element.clientWidth, height: element.clientHeight});
    }
  }).observe(element);
  document.addEventListener('theme', () => plot.redraw());
  return plot;
}
