// The lists of resources and of passes. What is inside a library pass shows while that is chosen.
import {byId, html} from './dom.js';
import {bytes, describe, duration} from './format.js';
import {choose, chosen, choosePass} from './viewer.js';

let outline;
let rows = [];

export function showOutline(next) {
  outline = next;
  const ownerOf = (name) => outline.passes.find((pass) => pass.inside && name.startsWith(`${pass.name}/`));
  rows = [];
  byId('resources').replaceChildren(...outline.resources.map((resource) => row(
    {name: resource.name, owner: ownerOf(resource.name), isChosen: () => chosen().resource === resource.name},
    resource.role, `${resource.role}, ${bytes(resource.bytes)}`, describe(resource), () => choose(resource.name))));
  byId('passes').replaceChildren(...outline.allPasses.map((pass) => row(
    {
      name: pass.name,
      pass,
      owner: outline.passes.includes(pass) ? null : outline.passes.find((top) => top.inside?.passes.includes(pass)),
      isChosen: () => chosen().after === pass.name,
    },
    pass.level < 0 ? 'culled' : '', pass.work, '', () => choosePass(pass))));
  mark();
}

function row(entry, kind, title, detail, click) {
  const {name, owner} = entry;
  const button = html('button', {title: `${name}: ${title}`, 'data-name': name, click},
    html('span', {}, owner ? name.replace(`${owner.name}/`, '') : name), html('small', {}, detail), html('i', {}));
  rows.push({...entry, button});
  return html('li', {class: owner ? `${kind} inner` : kind}, button);
}

/** The time of a pass; of its steps, those that ran once count only if all did. */
function timeOf(pass, times) {
  const parts = (pass.inside?.passes ?? [pass])
    .filter((step) => step.once === pass.once && step.level >= 0 && Object.hasOwn(times.passes, step.name));
  return parts.length > 0 ? parts.reduce((sum, step) => sum + times.passes[step.name], 0) : undefined;
}

export function passTime(pass, times) {
  const prefix = pass.once ? 'once ' : pass.repeats > 1 ? `${pass.repeats}× in ` : '';
  return pass.level < 0 ? 'culled' : prefix + duration(timeOf(pass, times));
}

export function showState({times}) {
  const share = (pass) => (pass.once ? 0 : timeOf(pass, times) ?? 0);
  const longest = Math.max(...outline.passes.map(share)) || 1;
  for (const {pass, button} of rows.filter((each) => each.pass)) {
    const [, detail, bar] = button.children;
    detail.textContent = passTime(pass, times);
    bar.style.width = `${(88 * share(pass)) / longest}%`;
  }
}

function mark() {
  const open = rows.filter((each) => each.isChosen()).map((each) => each.owner ?? each.pass);
  for (const {owner, button, isChosen} of rows) {
    button.setAttribute('aria-current', isChosen());
    button.parentElement.hidden = Boolean(owner) && !open.includes(owner);
  }
}

document.addEventListener('view', mark);
