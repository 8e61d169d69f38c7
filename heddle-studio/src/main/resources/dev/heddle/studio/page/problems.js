// Errors and warnings, each with its line.
import {byId, html} from './dom.js';
import {fileName} from './format.js';
import {hasSource, showLine} from './source.js';

let shown = '';

export function showState({problems}) {
  if (JSON.stringify(problems) !== shown) {
    shown = JSON.stringify(problems);
    byId('problems').replaceChildren(...problems.map(item));
  }
}

function item({severity, id, message, file, line, column, text, details}) {
  const place = `${fileName(file)}${line ? `:${line}` : ''}`;
  const caret = column > 0 ? `\n${text.slice(0, column - 1).replace(/[^\t]/g, ' ')}^` : '';
  return html('li', {class: severity},
    html('b', {}, id ? `${severity}[${id}] ` : `${severity} `),
    hasSource(file) ? html('button', {title: file, click: () => showLine(file, line)}, place) : place,
    ` ${message}`,
    text.trim() !== '' && html('pre', {}, text + caret),
    details !== '' && html('p', {class: 'muted'}, details));
}
