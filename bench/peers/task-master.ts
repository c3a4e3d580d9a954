import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Program } from '../field.ts';
import { PRIORITIES, workOf } from '../seed.ts';
import type { Stoppable } from '../stage.ts';
import { installed, mcpProgram, scratch } from './launch.ts';

export async function taskMaster(home: string, size: number): Promise<Program & Stoppable> {
  const place = scratch(home, 'task-master', {
    TASKMASTER_SKIP_AUTO_UPDATE: '1',
    TASK_MASTER_TOOLS: 'standard',
  });
  const tasks = [...workOf(size)].map((task) => ({
    id: task.number,
    title: task.title,
    description: task.description,
    details: task.comments.join('\n'),
    testStrategy: task.criteria.join('\n'),
    status: task.doneAt ? 'done' : task.forAgents ? 'pending' : 'deferred',
    priority: PRIORITIES[task.priority],
    dependencies: task.waitsFor ? [task.waitsFor] : [],
    subtasks: [],
  }));
  const folder = join(place.cwd, '.taskmaster');
  mkdirSync(join(folder, 'tasks'), { recursive: true });
  writeFileSync(join(folder, 'config.json'), JSON.stringify({ global: { anonymousTelemetry: false } }));
  writeFileSync(join(folder, 'tasks/tasks.json'), JSON.stringify({ master: { tasks } }));

  const program = await mcpProgram(process.execPath, [installed('task-master-ai/dist/mcp-server.js')], place);
  const call = (name: string, input?: object) => program.call(name, { projectRoot: place.cwd, ...input });
  return {
    ...program,
    name: 'Task Master',
    repeats: 8,
    // It names the next task, and claims nothing.
    next: async () => JSON.parse(await call('next_task')).data.nextTask.id,
    get: (number) => call('get_task', { id: String(number) }),
    // With a title and no prompt it calls no model.
    create: (fields) => call('add_task', fields),
    finish: (id) => call('set_task_status', { id: String(id), status: 'done' }),
    // It has no pages, so it is asked for the status that the fewest tasks have.
    list: () => call('get_tasks', { status: 'deferred' }),
  };
}
