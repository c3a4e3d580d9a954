import { useNavigate } from '@tanstack/react-router';
import { Command } from 'cmdk';
import { Keyboard, Pause, Plug, SquarePen, SunMoon } from 'lucide-react';
import { TaskSearch } from '../ui/TaskSearch.tsx';
import { usePause } from './Pause.tsx';
import { closeOverlay, overlay, PAGES } from './pages.ts';
import { setTheme, THEMES } from './theme.ts';

export function Palette() {
  const navigate = useNavigate();
  const pause = usePause();
  const commands = [
    { name: 'New task', icon: SquarePen, keys: 'c', run: () => overlay.set('new task') },
    ...PAGES.map(({ name, icon, keys, to }) => ({
      name: `Go to ${name}`,
      icon,
      keys,
      run: () => navigate({ to }),
    })),
    {
      name: 'Connect an agent',
      icon: Plug,
      run: () => navigate({ to: '/settings/{-$section}', params: { section: 'agents' } }),
    },
    { name: pause.on ? 'Resume agents' : 'Pause all agents', icon: Pause, run: pause.toggle },
    { name: 'Keyboard shortcuts', icon: Keyboard, keys: '?', run: () => overlay.set('shortcuts') },
    ...THEMES.map((name) => ({ name: `Use the ${name} theme`, icon: SunMoon, run: () => setTheme(name) })),
  ];

  function matching(typed: string) {
    const words = typed.toLowerCase().split(/\s+/);
    const shown = commands
      .filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)))
      .slice(0, 5);
    return shown.map(({ name, icon: Icon, run, ...rest }) => (
      <Command.Item
        key={name}
        className="menu-item"
        onSelect={() => {
          closeOverlay();
          run();
        }}
      >
        <Icon /> <span className="ellipsis">{name}</span>
        {'keys' in rest && <kbd>{rest.keys}</kbd>}
      </Command.Item>
    ));
  }

  function open(task: string) {
    closeOverlay();
    void navigate({ to: '/t/$task', params: { task } });
  }
  return (
    <TaskSearch
      title="Search tasks, or type a command"
      extras={matching}
      onPick={open}
      onClose={closeOverlay}
    />
  );
}
