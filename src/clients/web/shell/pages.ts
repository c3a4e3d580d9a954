import { Activity, Inbox, ListTodo, MoonStar, Settings } from 'lucide-react';
import { store } from '../ui/store.ts';

export const PAGES = [
  { name: 'Inbox', to: '/', keys: 'g i', icon: Inbox, at: /^\/(d\/|$)/ },
  { name: 'Tasks', to: '/tasks', keys: 'g t', icon: ListTodo, at: /^\/(tasks|t\/)/ },
  { name: 'Runs', to: '/runs', keys: 'g r', icon: MoonStar, at: /^\/runs/ },
  { name: 'Activity', to: '/activity/{-$section}', keys: 'g l', icon: Activity, at: /^\/activity/ },
  { name: 'Settings', to: '/settings/{-$section}', keys: 'g s', icon: Settings, at: /^\/settings/ },
] as const;

/** The dialog that is open over whichever page. */
export const overlay = store<'palette' | 'new task' | 'shortcuts' | undefined>(undefined);

export const closeOverlay = () => overlay.set(undefined);
