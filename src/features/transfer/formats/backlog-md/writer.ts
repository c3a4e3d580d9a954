// Tasks as the files of a Backlog.md folder.
import { sql } from 'kysely';
import type { TaskStatus } from '../../../../../db/shapes.ts';
import { compact } from '../../../../core/compact.ts';
import type { Context } from '../../../../core/context.ts';
import { instant } from '../../../../core/local-time.ts';
import { boundary } from '../../../../core/text.ts';
import { seesTask } from '../../../../core/visibility.ts';
import { nameOf } from '../../../people/index.ts';
import type { TaskRow } from '../../../tasks/index.ts';
import { inBatches } from '../../bulk.ts';
import { jsonList } from '../../download.ts';
import { unmarked } from '../../names.ts';

type Exported = TaskRow & {
  parent: number | null;
  dependencies: number[];
  project: string | null;
  assignee: string | null;
  comments: { author: string; at: string; body: string }[] | null;
};

/** The tool takes the last for "finished". */
const COLUMNS = ['To Do', 'In Progress', 'In Review', 'Cancelled', 'Done'] as const;

const STATUSES: Record<TaskStatus, (typeof COLUMNS)[number]> = {
  proposed: 'To Do',
  not_started: 'To Do',
  in_progress: 'In Progress',
  needs_input: 'In Progress',
  plan_review: 'In Progress',
  in_review: 'In Review',
  cancelled: 'Cancelled',
  done: 'Done',
};

/** JSON is YAML, but for what YAML may not hold unescaped. The tool would also take `$&` for a pattern. */
const yaml = (value: unknown) =>
  JSON.stringify(value).replace(
    /[$\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const yamlLines = (fields: object) =>
  Object.entries(compact(fields))
    .map(([name, value]) => `${name}: ${yaml(value)}\n`)
    .join('');

const idOf = (number: number) => `TASK-${number}`;
const timeOf = (at: Date | string) => instant(at).slice(0, 16).replace('T', ' ');

/** Keeps text from being taken for the markers and headings that give a file its shape. */
const inert = (text: string) =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/<!--(?=\s*(SECTION|AC|DOD|COMMENTS?):)/gi, '<\\!--')
    .replace(/^##(?=\s+(acceptance\s+criteria|comments\s*$))/gim, '###');

function section(heading: string, marker: string, text: string | null | undefined): string {
  return text?.trim()
    ? `\n## ${heading}\n\n<!-- ${marker}:BEGIN -->\n${inert(text)}\n<!-- ${marker}:END -->\n`
    : '';
}

/** Only letters and digits, so that no title can name another folder; and few enough for any file system. */
function fileNameOf({ number, title }: Exported): string {
  const words = (title.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? ['untitled']).join('-');
  return `task-${number} - ${words.slice(0, boundary(words, 60)) || 'untitled'}.md`;
}

function fileOf(task: Exported) {
  const { proof } = task;
  const front = yamlLines({
    id: idOf(task.number),
    title: task.title,
    status: STATUSES[task.status],
    assignee: task.assignee ? [`@${unmarked(task.assignee)}`] : task.for_agents ? ['@agent'] : null,
    created_date: timeOf(task.created_at),
    updated_date: timeOf(task.updated_at),
    completed_date: task.closed_at && timeOf(task.closed_at),
    due_date: task.due_date ?? (task.due_at && timeOf(task.due_at)),
    labels: task.labels,
    dependencies: task.dependencies.map(idOf),
    references: task.references,
    parent_task_id: task.parent && idOf(task.parent),
    priority: [null, 'low', 'medium', 'high'][task.priority],
    project: task.project,
    blocked_reason: task.blocked_reason,
  });
  const criteria = task.criteria.map(
    ({ text, met }, index) =>
      `- [${met ? 'x' : ' '}] #${index + 1} ${text.replace(/\s+/g, (spaces) => (/[\n\r\u2028\u2029]/.test(spaces) ? ' ' : spaces))}`,
  );
  // A line of three dashes would end the comment.
  const comments = task.comments?.map(
    ({ author, at, body }) =>
      `author: ${unmarked(author)}\ncreated: ${timeOf(at)}\n---\n${body.replace(/^[ \t]*---[ \t]*$/gm, '----')}\n---`,
  );
  const summary = proof && [proof.summary, ...(proof.links ?? [])].filter(Boolean).join('\n\n');
  const body = [
    section('Description', 'SECTION:DESCRIPTION', task.description),
    section('Acceptance Criteria', 'AC', criteria.join('\n')),
    section('Implementation Notes', 'SECTION:NOTES', task.notes_for_agent),
    section('Comments', 'COMMENTS', comments?.join('\n\n')),
    section('Final Summary', 'SECTION:FINAL_SUMMARY', summary),
  ];
  return {
    path: `${task.archived_at ? 'archive/' : ''}tasks/${fileNameOf(task)}`,
    text: `---\n${front}---\n${body.join('')}`,
  };
}

async function* filesOf(ctx: Context, project: { id: string; title: string } | undefined) {
  const { db, caller } = ctx;
  const { name } = await db.row(
    sql<{ name: string }>`select name from workspaces where id = ${caller.workspaceId}`,
  );
  const settings = {
    default_status: COLUMNS[0],
    statuses: COLUMNS,
    task_prefix: 'task',
    remote_operations: false,
  };
  // The tool's reader of this file knows no escapes.
  const project_name = (project?.title ?? name).replace(/["\\$\p{C}]/gu, '');
  yield [{ path: 'config.yml', text: yamlLines({ project_name, ...settings }) }];

  const isExported = (alias: string) => {
    const t = sql.raw(alias);
    const inProject = project ? sql`and ${t}.project_id = ${project.id}` : sql``;
    return sql`${seesTask(caller, alias)} and ${t}.deleted_at is null and ${t}.status <> 'proposed' ${inProject}`;
  };
  const tasks = sql<Exported>`
    select t.*, ${nameOf('t.assignee_id')} as assignee, (select title from projects where id = t.project_id) as project,
      (select b.number from tasks b where b.id = t.parent_id and ${isExported('b')}) as parent,
      array(select number from (
        select (select b.number from tasks b where b.id = d.depends_on_id and ${isExported('b')})
        from dependencies d where d.task_id = t.id) linked where number is not null order by 1) as dependencies,
      (select json_agg(json_build_object('author', coalesce(c.author_name, ${nameOf('c.author_id')}),
        'at', c.created_at, 'body', c.body) order by c.id) from comments c where c.task_id = t.id) as comments
    from tasks t where ${isExported('t')} and t.number is not null order by t.number`;
  for await (const batch of inBatches(ctx, tasks)) yield batch.map(fileOf);
}

/** `{files}` in JSON, piece by piece. Proposals and the trash are left out. */
export async function* writeBacklog(ctx: Context, project?: { id: string; title: string }) {
  yield '{"files":';
  yield* jsonList(filesOf(ctx, project));
  yield '}\n';
}
