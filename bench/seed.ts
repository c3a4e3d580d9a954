import { sql } from 'kysely';
import type { Context } from '../src/core/context.ts';
import { takeNumbers } from '../src/core/refs.ts';
import { actFor, agentNamed, createWorkspace, issuePersonalKey } from '../src/features/people/index.ts';
import {
  addDependencies,
  createProject,
  indexForSearch,
  insertTasks,
  refreshOnly,
  reserveTasks,
} from '../src/features/tasks/index.ts';
import type { Database } from '../src/platform/postgres/database.ts';
import { present } from './present.ts';
import { seeded, word, words } from './words.ts';

/** A task's priority as the peers name it. */
export const PRIORITIES = ['low', 'low', 'medium', 'high'];

type Searchable = Parameters<typeof indexForSearch>[1][number];

const CHUNK = 1000;
const MOST_OPEN = 100_000;
const TWO_YEARS_MS = 730 * 24 * 60 * 60 * 1000;

/**
 * The tasks of a workspace, the same for Nightdesk and for each peer, oldest first. Half are open, up to 100,000, and
 * the rest were done over two years. Half of the open ones wait for another task, and stand ahead of those that are ready.
 */
export function* workOf(size: number) {
  const random = seeded(size);
  const open = Math.min(size / 2, MOST_OPEN);
  const now = Date.now();
  for (let index = 0; index < size; index++) {
    const done = index < size - open;
    // The first open task of each chunk is nobody's, and is what the blocked ones wait for.
    const gate = Math.max(size - open, index - (index % CHUNK));
    const blocked = !done && index > gate && index % 2 === 0;
    yield {
      number: index + 1,
      project: Math.floor(random() * 10),
      title: words(random, 6),
      description: words(random, 20 + Math.floor(random() * 100)),
      label: word(Math.floor(random() * 20)),
      criteria: [1, 2, 3].map(() => words(random, 8)),
      comments: index % 10 === 0 ? [words(random, 25), words(random, 25)] : [],
      question: done && index % 20 === 5 ? words(random, 10) : undefined,
      priority: blocked ? 3 : Math.floor(random() * 3),
      doneAt: done ? new Date(now - TWO_YEARS_MS * (1 - index / (size - open))) : undefined,
      forAgents: done || index > gate,
      waitsFor: blocked ? gate + 1 : undefined,
    };
  }
}

export type Task = ReturnType<typeof workOf> extends Iterable<infer One> ? One : never;

/** An agent worked each task that is done, and asked about some. */
async function insertPast(ctx: Context, tasks: (Task & { id: number })[], agentId: number) {
  const { db, caller } = ctx;
  const done = tasks
    .filter(({ doneAt }) => doneAt)
    .map(({ id, doneAt, question }) => ({ id, at: doneAt, question }));
  const past = sql`json_to_recordset(${JSON.stringify(done)}) as t (id bigint, at timestamptz, question text)`;
  db.send(sql`
    insert into past_claims (workspace_id, task_id, agent_id, night, started_at, ended_at, outcome)
    select ${caller.workspaceId}, id, ${agentId}, at::date - 1, at - interval '10 minutes', at, 'complete' from ${past}`);
  const first = await takeNumbers(ctx, 'decision', done.filter(({ question }) => question).length);
  const questions = await db.rows(sql<Searchable>`
    insert into decisions (workspace_id, number, kind, status, task_id, person_id, asked_by, blocking, content, note,
      closed_by, closed_via, created_at, closed_at)
    select ${caller.workspaceId}, ${first} + row_number() over () - 1, 'question', 'answered', id, ${caller.personId}, ${agentId}, true,
      json_build_object('question', question, 'recommendation', 'This', 'reasoning', 'It is shorter.'), 'Yes', ${caller.personId}, 'web', at, at
    from ${past} where question is not null
    returning 'decision' as kind, id as subject_id, task_id, content->>'question' as title, note as body`);
  indexForSearch(ctx, questions);
}

async function insertChunk(ctx: Context, tasks: Task[], projects: { id: string }[], agentId: number) {
  const { db, caller } = ctx;
  const places = await reserveTasks(ctx, tasks.length);
  const first = present(places[0], 'task').number;
  const placeOf = (number: number) => present(places[number - first], `task ${number}`);
  const idOf = (number: number) => placeOf(number).id;
  insertTasks(
    ctx,
    tasks.map((task) => ({
      ...placeOf(task.number),
      owner_id: caller.personId,
      project_id: present(projects[task.project], 'project').id,
      title: task.title,
      description: task.description,
      labels: [task.label],
      criteria: task.criteria.map((text) => ({ text, met: true })),
      priority: task.priority,
      ...(task.forAgents && { for_agents: true, guarded: true, agent_ok: true }),
      ...(task.doneAt && { status: 'done', closed_at: task.doneAt }),
    })),
  );
  const threads = tasks.flatMap(({ number, comments }) =>
    comments.map((body) => ({ task_id: idOf(number), body })),
  );
  const comments = await db.rows(sql<Searchable>`
    insert into comments (workspace_id, author_id, task_id, body)
    select ${caller.workspaceId}, ${caller.personId}, * from json_to_recordset(${JSON.stringify(threads)}) as c (task_id bigint, body text)
    returning 'comment' as kind, id as subject_id, task_id, body`);
  indexForSearch(ctx, comments);
  await insertPast(
    ctx,
    tasks.map((task) => ({ ...task, id: idOf(task.number) })),
    agentId,
  );
  const edges = tasks.flatMap(({ number, waitsFor }): [number, number][] =>
    waitsFor ? [[idOf(number), idOf(waitsFor)]] : [],
  );
  addDependencies(ctx, edges);
  await refreshOnly(
    ctx,
    edges.map(([id]) => id),
  );
}

/** Fills a new workspace with `workOf(size)`, and returns its owner's key. */
export async function seed(database: Database, size: number) {
  const { person } = await database.transaction((db) =>
    createWorkspace(db, { name: 'Bench', owner: 'Ada', email: 'ada@example.com', timezone: 'UTC' }),
  );
  const asOwner = <Result>(work: (ctx: Context) => Promise<Result>) =>
    database.transaction((db) => actFor(db, { personId: person.id, url: '' }, work));
  const projects = await asOwner((ctx) =>
    Promise.all(Array.from({ length: 10 }, (_, index) => createProject(ctx, { title: `Project ${index}` }))),
  );
  const agentId = await asOwner((ctx) => agentNamed(ctx, 'Earlier agent', undefined));
  // The word index is built once at the end, which is many times quicker than filling it.
  const { indexdef } = await asOwner(({ db }) =>
    db.row(sql<{ indexdef: string }>`select indexdef from pg_indexes where indexname = 'search_words'`),
  );
  await asOwner(({ db }) => db.rows(sql`drop index search_words`));
  let chunk: Task[] = [];
  for (const task of workOf(size)) {
    if (chunk.push(task) < CHUNK && task.number < size) continue;
    await asOwner((ctx) => insertChunk(ctx, chunk, projects, agentId));
    chunk = [];
  }
  await asOwner(({ db }) => db.rows(sql.raw(`set local maintenance_work_mem = '512MB'; ${indexdef}`)));
  return (await asOwner((ctx) => issuePersonalKey(ctx, 'Bench'))).key;
}
