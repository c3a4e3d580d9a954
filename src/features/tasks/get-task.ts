import { sql } from 'kysely';
import { z } from 'zod';
import { Refusal } from '../../core/errors.ts';
import { line } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { readPiece } from '../../core/size.ts';
import { foldCase, quote } from '../../core/text.ts';
import { seesTask } from '../../core/visibility.ts';
import {
  type Brief,
  briefView,
  RECENT_THREAD,
  readBrief,
  readOnInBrief,
  WHOLE_THREAD,
} from '../queue/index.ts';
import { noSuchTask } from './task.ts';

export const getTask = operation({
  name: 'get_task',
  description: "Read a task's whole brief without claiming it. field and offset read on in a cut text.",
  returns: '{task}: the brief. With `field`, `{task, field, text, next_offset?}`',
  callers: 'anyone',
  toolset: 'every',
  forTaskKeys: true,
  effect: 'reads',
  input: { task: ref('task'), field: line().optional(), offset: z.int().min(0).optional() },
  readOn: readOnInBrief,
  async run(ctx, input) {
    const { caller } = ctx;
    const field = input.field && foldCase(input.field);
    const thread = field === 'thread' || caller.kind === 'person' ? WHOLE_THREAD : RECENT_THREAD;
    const row = await readBrief(ctx, sql`t.number = ${input.task} and ${seesTask(caller, 't')}`, { thread });
    if (!row || (row.deleted && caller.kind === 'agent')) throw noSuchTask(input.task);
    const task = briefView(caller, row);
    if (field === undefined && !input.offset) return { task };
    if (field === undefined || !Object.hasOwn(task, field)) {
      const fault =
        field === undefined ? 'offset needs a field' : `${task.ref} has nothing in ${quote(field)}`;
      throw new Refusal('validation', `${fault}. It has ${Object.keys(task).join(', ')}.`);
    }
    return {
      task: { ref: task.ref, status: task.status },
      field,
      ...readPiece(caller, task[field as keyof Brief], input.offset),
    };
  },
});
