// A task key lets another process work under one claim, and do nothing else.
import { sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../core/context.ts';
import { hashOf, newTaskKey } from '../people/index.ts';
import type { Task } from '../tasks/index.ts';

export const taskKeyArgument = () => z.boolean().optional().describe('Also return a key for this task alone');

const ofClaim = (task: Task) => sql`task_id = ${task.id} and claim_id = ${task.claim_id}`;

/** Makes the key for the caller's claim on a locked task. An earlier one stops working. */
export function issueTaskKey({ db, caller }: Context, task: Task): string {
  const key = newTaskKey();
  db.send(sql`
    insert into task_keys (task_id, workspace_id, claim_id, hash, key_id, key_hash)
    select ${task.id}, workspace_id, ${task.claim_id}, ${hashOf(key)}, id, hash from keys where id = ${caller.key?.id}
    on conflict (task_id) do update set claim_id = excluded.claim_id, hash = excluded.hash,
      key_id = excluded.key_id, key_hash = excluded.key_hash, branch = null, base = null`);
  return key;
}

export async function hasTaskKey({ db }: Context, task: Task): Promise<boolean> {
  return (await db.rows(sql`select 1 from task_keys where ${ofClaim(task)}`)).length > 0;
}

/** Has the proof that is given with the claim's task key name this branch, and its base. */
export function nameBranch({ db }: Context, task: Task, branch: string, base?: string): void {
  db.send(sql`update task_keys set branch = ${branch}, base = ${base ?? null} where ${ofClaim(task)}`);
}
