// Builds elements. Children that are strings become text, so nothing from a shader is ever markup.

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else if (value !== false) {
      element.setAttribute(name, value);
    }
  }
  element.append(...children.flat().filter((child) => child !== false));
  return element;
}

/** Gives a select these [value, label] pairs, and keeps the wanted value if it is among them. */
export function setOptions(select, pairs, wanted = select.value) {
  select.replaceChildren(...pairs.map(([value, label]) => html('option', {value}, label)));
  if (pairs.some(([value]) => String(value) === String(wanted))) {
    select.value = wanted;
  }
}

/** Shows or hides a field together with its label. */
export function reveal(id, isShown) {
  (byId(id).closest('label') ?? byId(id)).hidden = !isShown;
}

let toastTimer;

export function toast(message) {
  Object.assign(byId('toast'), {textContent: message, hidden: false});
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId('toast').hidden = true), 2000 + 40 * message.length);
}
