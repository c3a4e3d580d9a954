import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Program } from '../field.ts';
import { present } from '../present.ts';
import type { Task } from '../seed.ts';
import { PRIORITIES, workOf } from '../seed.ts';
import type { Stoppable } from '../stage.ts';
import { installed, mcpProgram, scratch } from './launch.ts';

const fileOf = (task: Task) => `---
id: TASK-${task.number}
title: ${task.title}
status: ${task.doneAt ? 'Done' : 'To Do'}
assignee: [${task.forAgents ? "'@agent'" : ''}]
created_date: '2025-01-01'
labels: [${task.label}]
dependencies: [${task.waitsFor ? `TASK-${task.waitsFor}` : ''}]
priority: ${PRIORITIES[task.priority]}
---

## Description

${[task.description, ...task.comments].join('\n\n')}

## Acceptance Criteria
${task.criteria.map((text) => `- [x] ${text}`).join('\n')}
`;

export async function backlogMd(home: string, size: number): Promise<Program & Stoppable> {
  const place = scratch(home, 'backlog-md');
  const backlog = installed(`backlog.md-${process.platform}-${process.arch}/backlog`);
  const run = (command: string, ...args: string[]) =>
    execFileSync(command, args, { ...place, stdio: 'ignore' });
  run('git', 'init');
  run(backlog, 'init', 'bench', '--defaults', '--integration-mode', 'none');
  for (const setting of ['remoteOperations', 'checkActiveBranches'])
    run(backlog, 'config', 'set', setting, 'false');
  for (const task of workOf(size))
    writeFileSync(join(place.cwd, `backlog/tasks/task-${task.number} - Task.md`), fileOf(task));

  const { call, ...program } = await mcpProgram(backlog, ['mcp', 'start'], place);
  const ready = { status: 'To Do', assignee: '@agent', ready: true, limit: 1 };
  return {
    ...program,
    name: 'Backlog.md',
    repeats: 1,
    // It names the next task, and claims nothing.
    next: async () => present(/TASK-\d+/i.exec(await call('task_list', ready)), 'ready task')[0],
    get: (number) => call('task_view', { id: `TASK-${number}` }),
    create: (fields) => call('task_create', fields),
    finish: (id) => call('task_edit', { id, status: 'Done' }),
    list: () => call('task_list', { limit: 50 }),
    search: (query) => call('task_search', { query, limit: 50 }),
  };
}
