// A task's fields as arguments, for adding, editing and filtering.
import { z } from 'zod';
import type { Context } from '../../core/context.ts';
import { document, LIMITS, line, list, note } from '../../core/fields.ts';
import { ref } from '../../core/refs.ts';
import { foldCase } from '../../core/text.ts';
import { findActor } from '../people/index.ts';
import type { DEFAULTS, TaskRow } from './fields.ts';
import type { Task } from './task.ts';

const PRIORITIES = ['none', 'low', 'medium', 'high'];

const priority = z
  .preprocess((value, ctx) => {
    const level = typeof value === 'string' ? PRIORITIES.indexOf(foldCase(value)) : value;
    if (typeof level === 'number' && PRIORITIES[level]) return level;
    ctx.issues.push({
      code: 'custom',
      input: value,
      message: `must be 0 to 3, or one of ${PRIORITIES.join(', ')}`,
    });
    return z.NEVER;
  }, z.int().min(0).max(3))
  .describe('0 none to 3 high');

/** Labels are the same whatever their case; the first spelling is kept. */
export function distinct(texts: string[]): string[] {
  const seen = new Set<string>();
  return texts.filter((text) => !seen.has(foldCase(text)) && seen.add(foldCase(text)));
}

export const labels = () => list(line()).overwrite(distinct);
export const references = () => list(line(LIMITS.link)).overwrite((links) => [...new Set(links)]);
export const criteria = () => list(z.string().trim().max(LIMITS.note));

/** Arguments that are stored as they are given, in the column of their name. Clearing one gives it its default. */
const plainArguments = {
  description: document().optional(),
  notes_for_agent: note().optional(),
  priority: priority.optional(),
} satisfies { [Column in keyof typeof DEFAULTS]?: z.ZodType<TaskRow[Column] | undefined> };

export const PLAIN_ARGUMENTS = Object.keys(plainArguments) as (keyof typeof plainArguments)[];

export const taskArguments = {
  ...plainArguments,
  acceptance_criteria: criteria().optional(),
  references: references().optional(),
  labels: labels().optional(),
  due: line().optional(),
  project: line().optional(),
  parent: ref('task').optional(),
  depends_on: list(ref('task')).optional(),
  blocked_reason: note().optional(),
  assignee: line().optional(),
  owner: line().optional().describe('The person who gets its decisions'),
  agent_ok: z.boolean().optional().describe('An agent may close it without review'),
  needs_plan: z.boolean().optional().describe('No completion before an approved plan'),
};

export type Assignment = Pick<Task, 'assignee_id' | 'for_agents'>;

export const NOBODY: Assignment = { assignee_id: null, for_agents: false };

/** Reads an `assignee`: "agent", "nobody", "me", a person's name or email, or an agent's name. */
export async function readAssignee(ctx: Context, name: string): Promise<Assignment> {
  if (/^agents?$/.test(foldCase(name))) return { assignee_id: null, for_agents: true };
  if (foldCase(name) === 'nobody') return NOBODY;
  const actor = await findActor(ctx, name);
  return { assignee_id: actor.id, for_agents: actor.kind === 'agent' };
}
