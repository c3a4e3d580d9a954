// Tells a task what the runner has found, such as where work lies that is not on its branch.
import { clip } from '../../../core/text.ts';
import { hashOf, nameOf, refIn } from '../git/layout.ts';
import type { Note } from '../git/record.ts';
import type { Worktree } from '../git/worktree.ts';
import { isRefusal, type Server } from '../server.ts';

/** False if the task cannot take it now: it is in the trash or with another agent, or agents are paused. */
export function comment(server: Server, task: string, { id, text }: Note): Promise<boolean> {
  return server.call('comment_on_task', { task, body: clip(text, 10_000), idempotency_key: id }).then(
    () => true,
    (error) => {
      if (isRefusal(error, 'unauthenticated', 'internal')) throw error;
      return false;
    },
  );
}

/** Another workspace may have a task of the same number, and its notes are not for this one. */
async function isOurs(server: Server, ref: string, name: string): Promise<boolean> {
  const found = await server.call('get_task', { task: ref }).catch(() => undefined);
  return found !== undefined && 'created_at' in found.task && nameOf(found.task) === name;
}

/** What a task is told when its worktree cannot be saved. */
export const unsavedWork = ({ branch, layout }: Worktree, error: Error) =>
  `Not all of its work is on ${branch}. It lies in ${layout.path}, and the next run tries again. ${error.message}`;

/** Tells a worktree's task with no write to the disk, which may be full. The same words are said once. */
export async function tellNow(server: Server, { name }: Worktree, text: string): Promise<void> {
  const ref = refIn(name) ?? '';
  if (await isOurs(server, ref, name)) await comment(server, ref, { id: hashOf(name + text), text });
}

/** Notes stay on disk until their task has them all. The caller holds the worktree's lock. `remark` gets each that has arrived. */
export async function deliverNotes(
  server: Server,
  { name, record }: Worktree,
  remark: (line: string) => void,
) {
  const [ref = '', notes] = [refIn(name), record.notes()];
  if (notes.length === 0 || !(await isOurs(server, ref, name))) return;
  for (const note of notes) {
    if (!(await comment(server, ref, note))) return;
    remark(`${ref}: ${note.text}`);
  }
  record.forgetNotes();
}
