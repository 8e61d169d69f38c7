// Starts the page, follows the server's news, and hands it to the parts.
import {get, post, sleep} from './api.js';
import * as controls from './controls.js';
import * as diagram from './diagram.js';
import {byId, toast} from './dom.js';
import {duration} from './format.js';
import * as lists from './lists.js';
import * as problems from './problems.js';
import * as source from './source.js';
import {showTab} from './tabs.js';
import {toggleTheme} from './theme.js';
import * as times from './times.js';
import * as viewer from './viewer.js';

const PARTS = [viewer, lists, controls, diagram, source, problems, times];
const STOPPED = 'The studio has stopped. Start it again, and open the address that it prints.';

let isPlaying = false;
let debugs = false;

const order = (route) => post(route).catch((error) => toast(error.message));

const ACTIONS = {
  play: () => order(isPlaying ? 'pause' : 'play'),
  step: () => order('step'),
  reset: () => order('reset'),
  debug: () => post('debug', {on: byId('debug').checked}).catch((error) => toast(error.message)),
  theme: toggleTheme,
  help: () => byId('keys').showModal(),
};

const KEYS = {
  ' ': ACTIONS.play,
  '.': ACTIONS.step,
  'r': ACTIONS.reset,
  'd': () => byId('debug').click(),
  't': ACTIONS.theme,
  '?': ACTIONS.help,
  'v': () => showTab('view'),
  'g': () => showTab('graph'),
  's': () => showTab('source'),
  ...viewer.KEYS,
};

function onKey(event) {
  const action = KEYS[event.key.toLowerCase()];
  const isTaken = event.target.matches(
    event.key === ' ' ? 'button, [role=button], input, select' : 'input[type=text], input[type=number], select');
  if (action && !isTaken && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
}

function showOutline(outline) {
  const {passes} = outline.diagram;
  outline.passes = passes;
  outline.allPasses = passes.flatMap((pass) => [pass, ...(pass.inside?.passes ?? []).filter(({name}) => name !== pass.name)]);
  document.title = `${outline.title} · Heddle`;
  byId('title').textContent = outline.title;
  byId('device').textContent = outline.device;
  byId('reset').disabled = !outline.resets;
  PARTS.forEach((part) => part.showOutline?.(outline));
}

function showState(state) {
  isPlaying = state.playing;
  if (debugs !== state.debugs) {
    byId('debug').checked = debugs = state.debugs;
  }
  byId('play').textContent = isPlaying ? 'Pause' : 'Play';
  byId('frame').textContent = state.frames > 0 ? state.frames - 1 : '';
  const latest = state.times.totals.slice(-30).sort((a, b) => a - b);
  byId('gpu-time').textContent = duration(latest[latest.length >> 1]);
  PARTS.forEach((part) => part.showState?.(state));
}

/** Follows the news for as long as the page is open, as a tunnel that broke may come back. */
async function follow() {
  let news = {edition: 0, revision: 0, ended: ''};
  for (;;) {
    let next;
    let outline;
    try {
      next = document.hidden && news.state ? await sleep(250) : await get('news', {since: news.edition});
      outline = next && next.revision !== news.revision ? await get('outline') : null;
    } catch {
      showEnd(news.ended || STOPPED);
      await sleep(1000);
      continue;
    }
    if (next) {
      if (outline) {
        showOutline(outline);
      }
      showState(next.state);
      showEnd(next.ended);
      news = next;
    }
  }
}

function showEnd(reason) {
  Object.assign(byId('ended'), {textContent: reason, hidden: !reason});
}

Object.entries(ACTIONS).forEach(([id, action]) => byId(id).addEventListener('click', action));
document.addEventListener('keydown', onKey);
showTab('view');
follow();
