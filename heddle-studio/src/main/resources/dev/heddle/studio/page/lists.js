// The lists of resources and of passes.
import {byId, html} from './dom.js';
import {bytes, describe, duration} from './format.js';
import {choose, chosen, choosePass} from './viewer.js';

let outline;

export function showOutline(next) {
  outline = next;
  byId('resources').replaceChildren(...outline.resources.map((resource) => row(
    resource.name, resource.role, `${resource.role}, ${bytes(resource.bytes)}`, describe(resource),
    () => choose(resource.name))));
  byId('passes').replaceChildren(...outline.passes.map((pass) => row(
    pass.name, pass.level < 0 ? 'culled' : '', pass.work, '', () => choosePass(pass))));
  mark();
}

const row = (name, kind, title, detail, click) =>
  html('li', {class: kind}, html('button', {title: `${name}: ${title}`, 'data-name': name, click},
    html('span', {}, name), html('small', {}, detail), html('i', {})));

export function showState({times}) {
  const longest = Math.max(...outline.passes.map((pass) => (pass.once ? 0 : times.passes[pass.name] ?? 0)));
  outline.passes.forEach((pass, index) => {
    const [, detail, bar] = byId('passes').children[index].firstChild.children;
    detail.textContent = passTime(pass, times);
    bar.style.width = pass.once || pass.level < 0 ? 0 : `${(88 * (times.passes[pass.name] ?? 0)) / longest}%`;
  });
}

export function passTime(pass, times) {
  const prefix = pass.once ? 'once ' : pass.repeats > 1 ? `${pass.repeats}× in ` : '';
  return pass.level < 0 ? 'culled' : prefix + duration(times.passes[pass.name]);
}

function mark() {
  for (const [id, name] of [['resources', chosen().resource], ['passes', chosen().after]]) {
    byId(id).querySelectorAll('button').forEach((button) =>
      button.setAttribute('aria-current', button.dataset.name === name));
  }
}

document.addEventListener('view', mark);
