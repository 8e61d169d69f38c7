// A texture or a field as a picture: zoom, pan, the probe, and the pointer that pipelines read.
import {get, oneAtATime, post} from './api.js';
import {byId} from './dom.js';
import {count} from './format.js';

/** Of a larger picture, only what is on the screen is fetched. */
const MOST_TEXELS = 1 << 22;
/** A link that thrice takes this long for a picture gets JPEG. */
const SLOW_MS = 200;

const stage = byId('picture');
const canvas = byId('canvas');

let view;
let isFitted = true;
let zoom = 1;
let origin = {x: 0, y: 0};
let drawn = {x: 0, y: 0, width: 0, height: 0};
let probe = null;
let slowPictures = 0;
let pixels = new ImageData(1, 1);

export const KEYS = {
  '+': () => zoomTo(zoom * 2),
  '=': () => zoomTo(zoom * 2),
  '-': () => zoomTo(zoom / 2),
  '0': fit,
  '1': () => zoomTo(1 / devicePixelRatio),
};

export function show(next) {
  if (view?.width !== next.width || view?.height !== next.height) {
    isFitted = true;
    probe = null;
    drawn = {x: 0, y: 0, width: 0, height: 0};
  }
  view = next;
  place();
}

export function wish(next) {
  view = next;
  const part = wantedPart();
  const jpeg = byId('jpeg').checked && view.isPlaying;
  const {where, width, fields, low, high, srgb} = view;
  return {
    route: 'picture',
    parameters: {...where, ...part, rowLength: width, fields, low, high, srgb, jpeg},
    show: (response) => draw(response, part, jpeg),
  };
}

const isWhole = () => view.width * view.height <= MOST_TEXELS;

function wantedPart() {
  if (isWhole()) {
    return {x: 0, y: 0, width: view.width, height: view.height, step: 1};
  }
  const [first, last] = [texelAt(0, 0), texelAt(stage.clientWidth, stage.clientHeight)].map(inside);
  const y = Math.min(first.y, last.y);
  const step = Math.max(1, Math.floor(1 / zoom / devicePixelRatio));
  return {x: first.x, y, width: last.x - first.x + 1, height: Math.max(first.y, last.y) - y + 1, step};
}

/** One image is filled again and again, as a new buffer for each picture costs much of a frame's time. */
async function readPixels(response, width, height) {
  if (pixels.width !== width || pixels.height !== height) {
    pixels = new ImageData(width, height);
  }
  const bytes = new Uint8Array(pixels.data.buffer);
  const reader = response.body.getReader();
  for (let at = 0, chunk; (chunk = (await reader.read()).value); at += chunk.length) {
    bytes.set(chunk, at);
  }
  return pixels;
}

async function draw(response, part, isJpeg) {
  const start = performance.now();
  const [width, height] = [part.width, part.height].map((side) => Math.ceil(side / part.step));
  const body = isJpeg ? await createImageBitmap(await response.blob()) : await readPixels(response, width, height);
  slowPictures = performance.now() - start > SLOW_MS ? slowPictures + 1 : 0;
  byId('jpeg').checked ||= slowPictures === 3;
  if (canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, {width, height});
  }
  if (isJpeg) {
    canvas.getContext('2d').drawImage(body, 0, 0);
    body.close();
  } else {
    canvas.getContext('2d').putImageData(body, 0, 0);
  }
  canvas.dataset.frame = response.headers.get('Heddle-Frame');
  const marked = Number(response.headers.get('Heddle-Marked'));
  byId('marks').hidden = marked === 0 || stage.hidden;
  byId('marked').textContent = `${count(marked)} marked`;
  drawn = {...part, width: width * part.step, height: height * part.step};
  place();
  readProbe().catch(() => {});
}

/** The place on the picture, in texels, of a point of the stage. */
function texelAt(x, y) {
  const down = (y - origin.y) / zoom;
  return {x: (x - origin.x) / zoom, y: view.flipsY ? view.height - down : down};
}

const inside = ({x, y}) => ({
  x: Math.max(0, Math.min(view.width - 1, Math.floor(x))),
  y: Math.max(0, Math.min(view.height - 1, Math.floor(y))),
});

function place() {
  if (isFitted) {
    zoom = Math.min(stage.clientWidth / view.width, stage.clientHeight / view.height) || 1;
    origin = {x: (stage.clientWidth - view.width * zoom) / 2, y: (stage.clientHeight - view.height * zoom) / 2};
  }
  cover(canvas, drawn);
  canvas.style.transform = view.flipsY ? 'scaleY(-1)' : '';
  canvas.style.imageRendering = zoom * devicePixelRatio >= 2 ? 'pixelated' : 'auto';
  byId('probe').hidden = !probe || (zoom < 4 && !stage.matches(':focus-visible'));
  if (probe) {
    cover(byId('probe'), {...probe, width: 1, height: 1});
  }
}

function cover(element, {x, y, width, height}) {
  const top = view.flipsY ? view.height - y - height : y;
  Object.assign(element.style, {
    left: `${origin.x + x * zoom}px`,
    top: `${origin.y + top * zoom}px`,
    width: `${width * zoom}px`,
    height: `${height * zoom}px`,
  });
}

function moved() {
  place();
  if (!isWhole()) {
    view.refresh();
  }
}

function fit() {
  isFitted = true;
  if (view) {
    moved();
  }
}

function zoomTo(wanted, x = stage.clientWidth / 2, y = stage.clientHeight / 2) {
  if (view) {
    const next = Math.max(16 / Math.max(view.width, view.height), Math.min(256, wanted));
    origin = {x: x - ((x - origin.x) * next) / zoom, y: y - ((y - origin.y) * next) / zoom};
    zoom = next;
    isFitted = false;
    moved();
  }
}

function pan(x, y) {
  origin = {x: origin.x + x, y: origin.y + y};
  isFitted = false;
  moved();
}

const readProbe = oneAtATime(async () => {
  if (!probe || stage.hidden) {
    return;
  }
  const {x, y} = probe;
  const {resource, fields, where, width} = view;
  const [row] = (await get('rows', {...where, first: y * width + x, count: 1})).rows;
  const level = (value) => (/^(r|rg|rgba)8$/.test(resource.type) ? ` (${Math.round(value * 255)})` : '');
  if (row && probe && !stage.hidden) {
    byId('readout').textContent = resource.shape
      ? `${x}, ${y}  ${row.map((value, i) => `${resource.columns[i]} ${value}${level(value)}`).join('  ')}`
      : `[${y * width + x}]  ${resource.columns[fields[0]]} ${row[fields[0]]}`;
  }
});

function moveProbe(next) {
  probe = next;
  if (!probe) {
    byId('readout').textContent = '';
  }
  place();
  readProbe().catch(() => {});
}

// Presses and releases all reach the pipeline, in order; of the moves between, the latest does.
const pointerStates = [];
const sendPointer = oneAtATime(async () => {
  while (pointerStates.length > 0) {
    await post('point', pointerStates.shift()).catch(() => {});
  }
});

let gesture = '';

function onPointer(event) {
  if (!view) {
    return;
  }
  if (event.type === 'pointerdown') {
    gesture = view.takesPointer && event.button === 0 && !event.shiftKey ? 'press' : 'pan';
    stage.setPointerCapture(event.pointerId);
  } else if (event.type !== 'pointermove') {
    gesture = '';
  } else if (gesture === 'pan') {
    pan(event.movementX, event.movementY);
  }
  const at = texelAt(event.offsetX, event.offsetY);
  const texel = inside(at);
  moveProbe(texel.x === Math.floor(at.x) && texel.y === Math.floor(at.y) ? texel : null);
  const pressed = gesture === 'press';
  if (view.takesPointer || event.type === 'pointerup') {
    if (pointerStates.length > 1 && pointerStates.slice(-2).every((state) => state.pressed === pressed)) {
      pointerStates.pop();
    }
    pointerStates.push({x: at.x / view.width, y: at.y / view.height, pressed});
    sendPointer();
  }
}

function onKey(event) {
  const [right, down] = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[event.key] ?? [];
  if (view && right !== undefined) {
    event.preventDefault();
    const by = event.shiftKey ? 16 : 1;
    const from = probe ?? texelAt(stage.clientWidth / 2, stage.clientHeight / 2);
    moveProbe(inside({x: from.x + right * by, y: from.y + (view.flipsY ? -down : down) * by}));
    const {offsetLeft: x, offsetTop: y} = byId('probe');
    if (x < 0 || y < 0 || x > stage.clientWidth - zoom || y > stage.clientHeight - zoom) {
      pan(stage.clientWidth / 2 - x, stage.clientHeight / 2 - y);
    }
  }
}

['pointerdown', 'pointermove', 'pointerup', 'pointercancel'].forEach((type) => stage.addEventListener(type, onPointer));
stage.addEventListener('keydown', onKey);
stage.addEventListener('wheel', (event) => {
  event.preventDefault();
  zoomTo(zoom * 2 ** (-event.deltaY / (event.deltaMode ? 9 : 300)), event.offsetX, event.offsetY);
}, {passive: false});
byId('zoom-fit').addEventListener('click', fit);
byId('zoom-one').addEventListener('click', KEYS[1]);
new ResizeObserver(() => view && !stage.hidden && moved()).observe(stage);
