// The GPU time of the latest frames.
import {byId} from './dom.js';
import {axis, makePlot} from './plot.js';
import {colour} from './theme.js';

const plot = makePlot(byId('times'), {
  scales: {x: {time: false}, y: {range: (self, least, most) => [0, most * 1.1 || 1]}},
  axes: [axis({size: 22, grid: {show: false}, incrs: [1, 2, 5, 10, 20, 50, 100, 200]}), axis({size: 46, space: 22})],
  series: [{}, {stroke: () => colour('accent'), fill: () => colour('chosen'), width: 1.5, points: {size: 4}}],
});

export function showState({times}) {
  byId('times').title = times.missing;
  plot.setData([times.frames, times.totals]);
}
