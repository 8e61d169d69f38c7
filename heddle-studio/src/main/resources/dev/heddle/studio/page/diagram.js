// The graph as a diagram, from the top down. Each write makes a new box for its resource.
import {byId, setOptions, svg} from './dom.js';
import {describe} from './format.js';
import {passTime} from './lists.js';
import {choose, choosePass} from './viewer.js';

const MARGIN = 16;
const BARRIER_LABEL = 56;
const LETTER_PIXELS = 7;

let outline;
let shown;
let times;
let isDrawn = false;
let timeLabels = [];

export function showOutline(next) {
  outline = next;
  const scopes = outline.passes.filter((pass) => pass.inside?.passes.length > 1);
  setOptions(byId('scope'), [['', 'The whole frame'], ...scopes.map(({name}) => [name, `Inside ${name}`])]);
  byId('scope').parentElement.hidden = scopes.length === 0;
  isDrawn = false;
}

export function showState(state) {
  times = state.times;
  update();
}

function update() {
  if (!outline || !times || byId('graph').hidden) {
    return;
  }
  if (!isDrawn) {
    shown = outline.passes.find((pass) => pass.name === byId('scope').value)?.inside ?? outline.diagram;
    draw(layOut());
    byId('diagram').querySelector('.pass')?.scrollIntoView({block: 'nearest', inline: 'center'});
    isDrawn = true;
  }
  timeLabels.forEach(([pass, label]) => (label.textContent = passTime(pass, times)));
}

function box(name, detail, rest) {
  const prefix = `${byId('scope').value}/`;
  const label = name.startsWith(prefix) ? name.slice(prefix.length) : name;
  const width = Math.max(label.length, detail.length * 0.9, 10) * LETTER_PIXELS + 20;
  return {name, label, detail, width, height: 38, ...rest};
}

function layOut() {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({nodesep: 14, ranksep: 24, edgesep: 8, marginx: MARGIN + BARRIER_LABEL, marginy: MARGIN});
  graph.setDefaultEdgeLabel(() => ({}));
  const latest = new Map();
  // Each line is as long as puts the passes of one level in one row, as the device runs them.
  const rows = new Map();
  const join = (from, to, label) => graph.setEdge(from, to, {minlen: Math.max(1, rows.get(to) - rows.get(from)), ...label});
  const addResource = (use, level, pass) => {
    const resource = outline.resources.find((each) => each.name === use.resource);
    const id = `resource ${graph.nodeCount()}`;
    rows.set(id, 2 * level + 2);
    graph.setNode(id, box(use.resource + (use.age ? `@${use.age}` : ''), describe(resource), {
      kind: pass?.level < 0 ? 'culled' : resource.role,
      title: `${resource.role}${pass ? `, after ${pass.name}` : ''}`,
      action: () => choose(use.resource, pass?.name ?? '', use.age),
    }));
    latest.set(`${use.age} ${use.resource}`, id);
    return id;
  };
  shown.passes.forEach((pass) => {
    const id = `pass ${pass.name}`;
    rows.set(id, 2 * pass.level + 1);
    graph.setNode(id, box(pass.name, '', {
      kind: pass.level < 0 ? 'culled' : 'pass',
      title: [pass.work, ...new Set(pass.uses.map((use) => use.resource))].join('\n'),
      action: () => choosePass(pass),
      pass,
    }));
    pass.uses.filter((use) => use.reads).forEach((use) =>
      join(latest.get(`${use.age} ${use.resource}`) ?? addResource(use, pass.level - 1), id));
    new Map(pass.uses.filter((use) => use.writes).map((use) => [use.resource, use]))
      .forEach((use) => join(id, addResource(use, pass.level, pass), {weight: 8}));
  });
  for (const {earlier, later} of shown.barriers) {
    const [from, to] = [`pass ${earlier}`, `pass ${later}`];
    if (!dagre.graphlib.alg.components(graph).some((part) => part.includes(from) && part.includes(to))) {
      join(from, to, {isUnseen: true});
    }
  }
  dagre.layout(graph);
  return graph;
}

function draw(graph) {
  const {width, height} = graph.graph();
  const nodes = graph.nodes().map((id) => graph.node(id)).filter((node) => node.name);
  const edges = graph.edges().map((edge) => graph.edge(edge)).filter((edge) => !edge.isUnseen);
  timeLabels = [];
  const scale = Math.max(0.7, Math.min(1, (byId('diagram').clientWidth - MARGIN) / width));
  byId('diagram').replaceChildren(nodes.length === 0 ? '' : svg('svg',
    {width: width * scale, height: height * scale, viewBox: `0 0 ${width} ${height}`},
    svg('marker', {id: 'arrow', viewBox: '0 0 8 8', refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, orient: 'auto'},
      svg('path', {d: 'M0 0L8 4L0 8z'})),
    barriers(nodes, width),
    edges.map(({points}) => svg('path', {class: 'edge', d: curve(points)})),
    nodes.map(drawNode)));
}

/** Rounds the corners of a line through points. */
function curve([start, ...rest]) {
  const bends = rest.slice(0, -1).map((point, i) => {
    const next = rest[i + 1];
    return `Q${point.x} ${point.y} ${(point.x + next.x) / 2} ${(point.y + next.y) / 2}`;
  });
  return `M${start.x} ${start.y}${bends.join('')}L${rest.at(-1).x} ${rest.at(-1).y}`;
}

function barriers(nodes, width) {
  const levels = Map.groupBy(nodes.filter((node) => node.pass?.level > 0), (node) => node.pass.level);
  return [...levels.values()].map((level) => {
    const y = Math.min(...level.map((node) => node.y - node.height / 2)) - 12;
    const reasons = shown.barriers
      .filter((barrier) => level.some((node) => node.name === barrier.later))
      .map(({earlier, later, hazard, resource}) => `${later} waits for ${earlier}: ${hazard} of ${resource}`);
    return svg('g', {class: 'barrier'},
      svg('title', {}, reasons.join('\n')),
      svg('text', {x: MARGIN, y}, 'barrier'),
      svg('line', {x1: MARGIN + BARRIER_LABEL - 10, x2: width - MARGIN, y1: y, y2: y}));
  });
}

function drawNode({x, y, width, height, label, detail, kind, title, action, pass}) {
  const second = svg('text', {class: 'detail', x, y: y + 8}, detail);
  if (pass) {
    timeLabels.push([pass, second]);
  }
  const keydown = (event) => (event.key === 'Enter' || event.key === ' ') && action();
  return svg('g', {class: kind, role: 'button', tabindex: 0, click: action, keydown},
    svg('title', {}, title),
    svg('rect', {x: x - width / 2, y: y - height / 2, width, height, rx: pass ? 4 : 14}),
    svg('text', {class: 'name', x, y: y - 7}, label),
    second);
}

document.addEventListener('tab', update);
byId('scope').addEventListener('change', () => {
  isDrawn = false;
  update();
});
