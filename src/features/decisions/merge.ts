import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { LIMITS } from '../../core/fields.ts';
import { distinct, isClosed, lockTask, saveEdit, type Task, taskRef, withFields } from '../tasks/index.ts';

/** Gives a proposal's text, links and labels to an open task. */
export async function mergeProposal(ctx: Context, proposal: Task, into: number | undefined): Promise<void> {
  if (into === undefined)
    throw new Refusal('validation', 'merge needs into: the open task that takes this proposal.');
  const target = await withFields(ctx, await lockTask(ctx, into));
  if (isClosed(target) || target.status === 'proposed') {
    throw new Refusal(
      'precondition_failed',
      `${taskRef(target)} is not an open task. Merge into one that is, or accept.`,
    );
  }
  const from = await withFields(ctx, proposal);
  const checklist = from.criteria.map(({ text }) => `- ${text}`).join('\n');
  const parts = [
    target.description,
    `## Merged proposal: ${from.title}`,
    from.description,
    from.notes_for_agent,
    checklist,
  ];
  const changes = {
    description: parts.filter(Boolean).join('\n\n'),
    labels: distinct([...target.labels, ...from.labels]),
    references: [...new Set([...target.references, ...from.references])],
  };
  const longest = Math.max(changes.labels.length, changes.references.length);
  if ([...changes.description].length > LIMITS.document || longest > LIMITS.list) {
    throw new Refusal(
      'validation',
      `Together they are more than ${taskRef(target)} can hold. Accept the proposal instead.`,
    );
  }
  saveEdit(ctx, target, changes, Object.keys(changes));
}
