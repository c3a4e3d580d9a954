import { once } from 'node:events';
import { createInterface, emitKeypressEvents, type Key } from 'node:readline';

const { stdin, stdout } = process;

/** Keeps reading between prompts, so that a key pressed early is dropped and never answers what was not yet shown. */
export function takeKeyboard(): void {
  emitKeypressEvents(stdin);
  stdin.setRawMode(true).resume();
  if (!stdin.listeners('keypress').includes(quitOnInterrupt)) stdin.on('keypress', quitOnInterrupt);
}

export function releaseKeyboard(): void {
  stdin.off('keypress', quitOnInterrupt).setRawMode(false).pause();
}

/** A raw terminal sends Ctrl-C as a key, not as a signal. */
function quitOnInterrupt(_: string, { ctrl, name }: Key): void {
  if (!ctrl || name !== 'c') return;
  stdout.write('\n');
  process.exit(130);
}

/** Waits for one of `keys`. Escape and Ctrl-D count as `q`. */
export async function readKey(keys: string[]): Promise<string> {
  for (;;) {
    const [, { name = '', ctrl, meta }] = (await once(stdin, 'keypress')) as [string, Key];
    if (name === 'escape' || (ctrl && name === 'd')) return 'q';
    if (!ctrl && !meta && keys.includes(name)) return name;
  }
}

/** A line of text; empty if the person thought better of it. */
export async function readLine(prompt: string): Promise<string> {
  const reader = createInterface({ input: stdin, output: stdout });
  const line = await new Promise<string>((resolve) => {
    reader.once('close', () => resolve('')).question(prompt, resolve);
  });
  reader.close();
  takeKeyboard();
  return line.trim();
}
