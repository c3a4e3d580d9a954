// Prompts appear as slash commands. Each embeds live data, which saves the agent its first calls.

import { GUIDE } from '../../core/guide.ts';
import { getHealth } from '../controls/operations.ts';
import { listOpenDecisions } from '../decisions/operations.ts';
import { getDigest } from '../queue/operations.ts';
import { OPEN } from '../tasks/index.ts';
import { getTask, listTasks } from '../tasks/operations.ts';
import { DAY_PROMPTS } from './day-prompts.ts';
import { data, type Prompt } from './prompt.ts';

const PROJECT = { name: 'project', description: 'Keep to this project', required: false } as const;

const nextTask = (project: string | undefined) =>
  project ? `next_task with project ${JSON.stringify(project)}` : 'next_task';

export const PROMPTS: Prompt[] = [
  {
    name: 'work_next',
    title: 'Work the next task',
    description: 'Claim the first ready task and work it to an outcome.',
    arguments: [PROJECT],
    render: async (read, { project }) =>
      [
        `Call ${nextTask(project)} and work that one task to an outcome, as its \`next\` line says. At a fork, or before anything costly, outward-facing or irreversible, use ask_decision. Then say in one line what happened.`,
        data('Ready now', await read(listTasks, { ready: true, project, limit: 3 })),
      ].join('\n\n'),
  },
  {
    name: 'run_night',
    title: 'Run the night',
    description: 'Work the whole queue, unattended, within the night budget.',
    arguments: [PROJECT],
    async render(read, { project }) {
      const ready = project
        ? [data('Ready in the project', await read(listTasks, { ready: true, project, limit: 5 }))]
        : [];
      return [
        GUIDE,
        `Tonight: call start_run, then ${nextTask(project)}, and repeat the loop until nothing is ready or the budget is spent. When a task has steps, call render_plan on it before you leave it. Close with end_run and a summary of one line.`,
        data('The digest', await read(getDigest)),
        ...ready,
      ].join('\n\n');
    },
  },
  {
    name: 'answer_backlog',
    title: 'Pick up answered tasks',
    description: 'Resume the tasks whose questions, plans or reviews have been answered.',
    arguments: [],
    render: async (read) =>
      [
        'For each answered decision below that has a task, call claim_task, follow the answer in the brief, and work the task to an outcome. Leave other tasks alone. If none is answered, say so and stop.',
        data('Answered', { answered: (await read(listOpenDecisions)).answered }),
      ].join('\n\n'),
  },
  {
    name: 'triage_task',
    title: 'Triage a task',
    description: 'Assess one task, then plan it or say what blocks it.',
    arguments: [{ name: 'task', description: 'Its ref, such as T-42', required: true }],
    render: async (read, { task }) =>
      [
        'Assess this task without doing it: is it clear, how big is it, and what does it need? If it is assigned to you and can be done, call propose_plan with steps. If something blocks it, say exactly what with comment_on_task, or ask with ask_decision. If it is not assigned to you, give your assessment in a comment.',
        data('The task', await read(getTask, { task })),
      ].join('\n\n'),
  },
  {
    name: 'groom_board',
    title: 'Groom the board',
    description: 'Find open work that has gone stale, and propose what to do about it.',
    arguments: [PROJECT],
    render: async (read, { project }) =>
      [
        'Look for open tasks that have gone stale: untouched for weeks, overdue, blocked for a reason that may have passed, or the same as another. Read on with list_tasks and get_task where you need to. Change nothing. List what you would do with each and why, and let the person choose.',
        data(
          'Open tasks untouched for two weeks',
          await read(listTasks, { status: OPEN, project, idle_days: 14, limit: 30 }),
        ),
      ].join('\n\n'),
  },
  {
    name: 'triage_overdue',
    title: 'Triage overdue tasks',
    description: 'Go through the overdue tasks with the person.',
    arguments: [PROJECT],
    render: async (read, { project }) =>
      [
        'Go through these overdue tasks, the most pressing first. For each, recommend a new date, doing it now, or dropping it. Ask the person before any change.',
        data('Overdue', await read(listTasks, { overdue: true, project, limit: 30 })),
      ].join('\n\n'),
  },
  {
    name: 'plan_health',
    title: 'Check the health of the plan',
    description: 'Go through the health report with the person.',
    arguments: [],
    render: async (read) =>
      [
        'Go through this report: the pause and failing deliveries first, then what is overdue, lapsed or blocked, then what was closed without proof. Say what is fine in one line. For the rest, recommend one action each, and ask the person before any change.',
        data('Health', await read(getHealth)),
      ].join('\n\n'),
  },
  ...DAY_PROMPTS,
];
