import { sql } from 'kysely';
import { z } from 'zod';
import { list } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { pageArguments } from '../../core/paging.ts';
import { hasStatus, isClosed, LISTED, queuePage, STATUSES } from '../tasks/index.ts';

export const listMyTasks = operation({
  name: 'list_my_tasks',
  description: 'List your open tasks in queue order, saying which are ready.',
  returns: "a list of tasks. For a person, those in all agents' queues",
  callers: 'anyone',
  toolset: 'work',
  effect: 'reads',
  input: { status: list(z.enum(STATUSES)).optional(), ...pageArguments },
  run(ctx, input) {
    const open = input.status?.some((status) => isClosed({ status })) ? sql`true` : sql`t.closed_at is null`;
    return queuePage(ctx, ['my tasks', input], sql`${LISTED} and ${hasStatus(input.status)} and ${open}`);
  },
});
