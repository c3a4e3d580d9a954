// What keeps a task from being done, which its review shows first.
import { sql } from 'kysely';
import type { Criterion, Proof } from '../../../db/shapes.ts';
import { refOf } from '../../core/refs.ts';
import { clip } from '../../core/text.ts';
import { IS_STEP } from './task.ts';

export interface Checklist {
  criteria: Criterion[];
  steps: { number: number; title: string }[] | null;
}

/** The `steps` of task `t`'s checklist: those that are open. */
export const OPEN_STEPS = sql<Checklist['steps']>`(
  select json_agg(json_build_object('number', c.number, 'title', c.title) order by c.plan_order, c.id) from tasks c
  where c.parent_id = t.id and ${IS_STEP('c')} and c.closed_at is null and c.deleted_at is null
    and c.archived_at is null and c.status <> 'proposed')`;

/** Each failed check, unmet criterion and open step, in words. */
export function unmetIn({ criteria, steps }: Checklist, checks: Proof['checks'] = []): string[] {
  return [
    ...checks.filter(({ passed }) => !passed).map(({ name }) => `Check failed: ${name}`),
    ...criteria
      .filter(({ met }) => !met)
      .map(({ n, text }) => `Criterion ${n} is not met: ${clip(text, 500)}`),
    ...(steps ?? []).map(({ number, title }) => `Step ${refOf('task', number)} is open: ${title}`),
  ];
}
