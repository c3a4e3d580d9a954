// A change falls into parts, such as the fields of an edit. Each part is undone or skipped by itself.
import type { Fields } from '../../../../db/shapes.ts';
import { refOf } from '../../../core/refs.ts';
import { undoneAs } from '../../tasks/index.ts';
import type { Change } from './changes.ts';
import { REVERSALS } from './reversals.ts';

export interface Part {
  kind:
    | 'creation'
    | 'trash'
    | 'return'
    | 'status'
    | 'field'
    | 'tick'
    | 'comment'
    | 'question'
    | 'project'
    | 'own';
  /** What it wrote. Parts whose names match, or of which one is `name/…` below the other, overwrite each other. */
  name: string;
  /** Other names that must not have been written since. */
  restsOn?: string[];
  /** What the agent did, in words. */
  what: string;
  before: Fields;
}

const MOVES: Record<string, string> = {
  'task.claimed': 'Claimed it',
  'task.released': 'Released it',
  'task.completed': 'Completed it',
  'task.declined': 'Declined it',
  'task.reopened': 'Unticked it',
  'task.resumed': 'Withdrew what it was parked on',
};

const PARKINGS: Record<string, string> = {
  needs_input: 'Parked it on a question',
  plan_review: 'Proposed a plan',
  in_review: 'Handed it in for review',
};

function byField(before: Fields): Map<string, Fields> {
  const fields = new Map<string, Fields>();
  for (const [column, value] of Object.entries(before)) {
    const name = column === 'depends_on' ? 'dependencies' : undoneAs(column);
    if (!name) continue;
    const old = /_at$|^not_before$/.test(column) && typeof value === 'string' ? new Date(value) : value;
    fields.set(name, { ...fields.get(name), [column]: old });
  }
  return fields;
}

function columnParts({ type, data, before }: Change): Part[] {
  const fields = byField(before ?? {});
  const status = fields.get('status');
  // A decline changes the assignee with the status, and neither makes sense without the other.
  const assignee = status && fields.get('assignee');
  if (assignee) fields.delete('assignee');
  return [...fields].map(([name, before]): Part => {
    if (name === 'status') {
      const what = MOVES[type] ?? PARKINGS[String(data?.status)] ?? 'Changed the status';
      return {
        kind: 'status',
        name,
        restsOn: assignee && ['assignee'],
        what,
        before: { ...before, ...assignee },
      };
    }
    // A task that agents have begun is not taken from them by putting an assignee back.
    const restsOn = name === 'assignee' ? ['status'] : [];
    return { kind: 'field', name, restsOn, what: `Changed the ${name}`, before };
  });
}

export function partsOf(change: Change): Part[] {
  const { type, data } = change;
  const before = change.before ?? {};
  const one = (kind: Part['kind'], name: string, what: string) => [{ kind, name, what, before }];
  const own = REVERSALS[type];
  if (own) return one('own', own.subject(before), own.what);
  switch (type) {
    case 'task.created':
      return one('creation', 'task', 'Added it');
    case 'task.deleted':
      return one('trash', 'status', 'Put it in the trash');
    case 'task.restored':
      return one('return', 'status', 'Restored it');
    case 'task.commented':
      return one(
        'comment',
        `comment/${before.comment_id}`,
        before.length ? 'Added to its comment' : 'Commented',
      );
    case 'task.checked':
      return [...new Set(data?.criteria as number[])].flatMap((n) =>
        one('tick', `criteria/${n}`, `${data?.met ? 'Ticked' : 'Unticked'} criterion ${n}`),
      );
    case 'decision.opened':
    case 'decision.withdrawn':
    case 'decision.decided': {
      // One that parks its task follows the task's status.
      if (change.blocking || change.decision === null) return [];
      const ref = refOf('decision', change.decision);
      return one(
        'question',
        `question/${ref}`,
        `${type === 'decision.opened' ? 'Asked' : 'Withdrew'} ${ref}`,
      );
    }
    case 'project.created':
      return one('project', `project/${change.project_id}`, `Added the project ${data?.title}`);
    default:
      return type.startsWith('task.') ? columnParts(change) : [];
  }
}

const overlap = (a: string, b: string) => a === b || a.startsWith(`${b}/`) || b.startsWith(`${a}/`);

/** Why a part must stay, given who has written what on its task since. Any later change keeps a new task. */
export function objection(part: Part, writtenSince: Map<string, string>): string | undefined {
  const names = [part.name, ...(part.restsOn ?? [])];
  for (const [written, actor] of writtenSince) {
    if (part.kind === 'creation') return `${actor} has worked on the task since.`;
    if (!names.some((name) => overlap(name, written))) continue;
    const [field] = written.split('/');
    return field === 'question'
      ? `${actor} has closed it since.`
      : `${actor} has changed the ${field} since.`;
  }
  return undefined;
}
