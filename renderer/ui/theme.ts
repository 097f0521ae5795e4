import { useSyncExternalStore } from 'react';

export type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const listeners = new Set<() => void>();

/** Reading the media query between a change and its event would swallow the event, so only `apply` asks it. */
function currentTheme(): Theme {
  return document.documentElement.dataset.theme as Theme;
}

function apply(): void {
  document.documentElement.dataset.theme = localStorage.getItem('theme') ?? (systemIsDark.matches ? 'dark' : 'light');
  for (const listener of listeners) listener();
}

systemIsDark.addEventListener('change', apply);
apply();

/** Switching back to the system's own theme goes back to following it. */
export function toggleTheme(): void {
  const wanted = currentTheme() === 'dark' ? 'light' : 'dark';
  if ((wanted === 'dark') === systemIsDark.matches) localStorage.removeItem('theme');
  else localStorage.setItem('theme', wanted);
  apply();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function useTheme(): Theme {
  return useSyncExternalStore(subscribe, currentTheme);
}
