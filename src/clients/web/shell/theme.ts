import { store } from '../ui/store.ts';

export const THEMES = ['system', 'light', 'dark'];

export const theme = store(localStorage.getItem('theme') ?? 'system');

export function applyTheme(): void {
  document.documentElement.dataset.theme = theme.get();
}

export function setTheme(name: string): void {
  localStorage.setItem('theme', name);
  theme.set(name);
  applyTheme();
}
