import { sql } from 'kysely';
import type { Fields } from '../../db/shapes.ts';
import type { Session } from '../platform/postgres/session.ts';
import type { Caller } from './caller.ts';

/** Signalled after each commit that wrote events. */
export const activityTopic = (workspaceId: number) => `activity:${workspaceId}`;

export interface NewEvent {
  type: `${string}.${string}`;
  task_id?: number | null;
  decision_id?: number;
  run_id?: number | null;
  /** Whose it is when it has no task: the caller's person and project, unless given. */
  person_id?: number;
  project_id?: string | null;
  /** Shown to all who may see the event. */
  data?: Fields;
  /** The values that the change replaced. */
  before?: Fields;
}

export function sign({ actorId, via, personId, projectId }: Caller, event: NewEvent) {
  return { actor_id: actorId, via, person_id: personId, project_id: projectId, ...event };
}

export type SignedEvent = ReturnType<typeof sign>;

export function writeEvents(db: Session, workspaceId: number, events: SignedEvent[]): void {
  if (events.length === 0) return;
  db.send(sql`
    insert into events (workspace_id, actor_id, via, type, task_id, decision_id, run_id, person_id, project_id, data, before)
    select ${workspaceId}, e.* from json_to_recordset(${JSON.stringify(events)}) as e (
      actor_id integer, via text, type text, task_id bigint, decision_id bigint, run_id bigint,
      person_id integer, project_id uuid, data jsonb, before jsonb)`);
}
