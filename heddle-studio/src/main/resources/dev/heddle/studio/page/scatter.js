// One field of a buffer against another.
import {byId} from './dom.js';
import {count} from './format.js';
import {axis, makePlot} from './plot.js';
import {colour} from './theme.js';

let points = [];


const padded = (self, least, most) => uPlot.rangeNum(least, most, 0.03, true);

const plot = makePlot(byId('scatter'), {
  padding: [16, 28, 4, 4],
  scales: {x: {time: false, range: padded}, y: {range: padded}},
  axes: [axis({size: 24, space: 80, label: ''}), axis({size: 56, label: ''})],
  series: [{}, {paths: () => null, points: {show: false}}],
  hooks: {draw: [drawPoints]},
});

function drawPoints() {
  const size = (points.length > 5000 ? 2 : points.length > 200 ? 3 : 6) * devicePixelRatio;
  plot.ctx.save();
  plot.ctx.fillStyle = colour('accent');
  plot.ctx.globalAlpha = points.length > 20000 ? 0.4 : 0.9;
  for (const [x, y] of points) {
    plot.ctx.fillRect(plot.valToPos(x, 'x', true) - size / 2, plot.valToPos(y, 'y', true) - size / 2, size, size);
  }
  plot.ctx.restore();
}

export function show() {}

export function wish({where, resource, fields: [field], fieldX}) {
  return {
    route: 'points',
    parameters: {...where, x: Math.max(0, fieldX), y: field},
    rest: 100,
    show: async (response) => {
      const every = Number(response.headers.get('Heddle-Every'));
      const pairs = new Float64Array(await response.arrayBuffer());
      points = Array.from({length: pairs.length / 2}, (_, i) => [fieldX < 0 ? i * every : pairs[2 * i], pairs[2 * i + 1]])
        .filter((point) => point.every(Number.isFinite));
      plot.axes[0].label = resource.columns[fieldX] ?? 'index';
      plot.axes[1].label = resource.columns[field];
      // The plot is given only the corners, from which it makes its axes.
      plot.setData([0, 1].map((side) => (points.length === 0 ? [0, 1] : [Math.min, Math.max].map((pick) =>
        points.reduce((best, point) => pick(best, point[side]), points[0][side])))));
      const left = pairs.length / 2 - points.length;
      byId('readout').textContent = `${count(points.length)} points`
        + (every > 1 ? `, one element in ${count(every)}` : '') + (left ? `; ${count(left)} are not finite` : '');
    },
  };
}
