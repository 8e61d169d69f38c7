// The three tabs.
import {byId} from './dom.js';

const TABS = ['view', 'graph', 'source'];

export function showTab(name) {
  for (const tab of TABS) {
    byId(tab).hidden = tab !== name;
    byId(`tab-${tab}`).setAttribute('aria-selected', tab === name);
    byId(`tab-${tab}`).tabIndex = tab === name ? 0 : -1;
  }
  document.dispatchEvent(new Event('tab'));
}

TABS.forEach((tab, index) => {
  byId(`tab-${tab}`).addEventListener('click', () => showTab(tab));
  byId(`tab-${tab}`).addEventListener('keydown', ({key}) => {
    const next = TABS.at((index + ({ArrowLeft: -1, ArrowRight: 1}[key] ?? 0)) % TABS.length);
    if (next !== tab) {
      showTab(next);
      byId(`tab-${next}`).focus();
    }
  });
});
