// Light or dark: as the system has it, until the user chooses.

const root = document.documentElement;

root.dataset.theme = localStorage.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');

export function toggleTheme() {
  localStorage.theme = root.dataset.theme = root.dataset.theme === 'dark' ? 'light' : 'dark';
  document.dispatchEvent(new Event('theme'));
}

export const colour = (name) => getComputedStyle(root).getPropertyValue(`--${name}`);
