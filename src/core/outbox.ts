// The outbox is the truth about work for the workers. The queue only hurries it along.
import { type RawBuilder, sql } from 'kysely';
import type { Session } from '../platform/postgres/session.ts';

export type JobName =
  'deliver-decision' | 'deliver-bulletin' | 'publish-home' | 'deliver-webhook' | 'refresh-calendar';

export const OUTBOX_TOPIC = 'outbox';

/** A row that was handed to the queue, and not taken by then, is handed over again. */
const OFFER_SECONDS = 10;
/** How long a worker's hold on a row lasts unless it is renewed. */
export const LEASE_SECONDS = 15;
const LONGEST_DELAY_SECONDS = 60;

export interface Lease {
  id: number;
  job: JobName;
  lease_id: string;
  workspace_id: number;
  subject_id: number;
  version: number;
  failures: number;
}

/** Writes a row for each `(job, subject_id)` that `jobs` selects. A subject has one, so two workers are never at it together. */
export function writeOutboxFrom(db: Session, workspaceId: number, jobs: RawBuilder<unknown>): void {
  db.send(sql`
    insert into outbox (workspace_id, job, subject_id)
    select distinct ${workspaceId}::integer, job, subject_id from (${jobs}) as jobs (job, subject_id)
    order by job, subject_id
    on conflict (job, subject_id) do update set version = outbox.version + 1`);
}

export function writeOutbox(db: Session, workspaceId: number, jobs: [JobName, number][]): void {
  if (jobs.length === 0) return;
  const [names, ids] = [jobs.map(([job]) => job), jobs.map(([, id]) => id)];
  writeOutboxFrom(db, workspaceId, sql`select * from unnest(${names}::text[], ${ids}::bigint[])`);
}

/** Ends the wait of a row that has been postponed. */
export function hasten(db: Session, job: JobName, subjectId: number): void {
  db.send(sql`
    update outbox set due_at = now(), offer_at = now() where job = ${job} and subject_id = ${subjectId} and lease_id is null`);
}

/**
 * The rows that are due for the queue: the oldest of each workspace and job, until `perWorkspace` of those are under
 * way. So the queue stays short, and no workspace's backlog stands before another's job. A row whose lease has lapsed
 * gets a new ticket, since the queue may still count the old one as running.
 */
export function takeOffers(db: Session, jobs: { name: JobName; perWorkspace: number }[]) {
  const same = sql`workspace_id = w.id and job = j.name`;
  return db.rows(sql<{ id: number; job: JobName; ticket: string }>`
    with recursive w (id) as (
      -- Steps through the index from one workspace to the next, however many rows each has.
      select min(workspace_id) from outbox
      union all select (select min(workspace_id) from outbox where workspace_id > w.id) from w where w.id is not null),
    offered as (
      update outbox set offer_at = clock_timestamp() + make_interval(secs => ${OFFER_SECONDS})
      where id = any(array(
        select due.id from w,
          unnest(${jobs.map(({ name }) => name)}::text[], ${jobs.map(({ perWorkspace }) => perWorkspace)}::integer[]) j (name, most),
          lateral (
            select id from outbox where ${same} and offer_at <= now() order by offer_at
            limit greatest(0, j.most - (select count(*) from outbox where ${same} and offer_at > due_at and offer_at > now()))
            for update skip locked) due))
      returning id, job, concat_ws('-', 'outbox', id, version, lease_id) as ticket)
    select * from offered order by id`);
}

/** Takes a row for one worker, unless it is finished, not yet due, or in another's hands. */
export async function lease(db: Session, id: number): Promise<Lease | undefined> {
  const [row] = await db.rows(sql<Lease>`
    update outbox set lease_id = gen_random_uuid(), leased_until = ${leaseEnd}, offer_at = ${leaseEnd}
    where id = ${id} and due_at <= now() and (leased_until is null or leased_until <= now())
    returning id, job, lease_id, workspace_id, subject_id, version, failures`);
  return row;
}

const leaseEnd = sql`now() + make_interval(secs => ${LEASE_SECONDS})`;
const held = ({ id, lease_id }: Lease) => sql`id = ${id} and lease_id = ${lease_id}`;

export async function renew(db: Session, lease: Lease): Promise<void> {
  await db.rows(
    sql`update outbox set leased_until = ${leaseEnd}, offer_at = ${leaseEnd} where ${held(lease)}`,
  );
}

/** Closes the row. If its subject changed meanwhile, it is due again after `restSeconds`. */
export async function finish(db: Session, lease: Lease, restSeconds = 0): Promise<void> {
  const closed = await db.rows(
    sql`delete from outbox where ${held(lease)} and version = ${lease.version} returning id`,
  );
  if (closed.length > 0) return;
  await db.rows(sql`
    update outbox set lease_id = null, leased_until = null, failures = 0, last_error = null,
      offer_at = now() + make_interval(secs => ${restSeconds})
    where ${held(lease)}`);
}

/** With no `seconds`, the delay grows with each failure. A wait that was asked for is no failure. */
export async function postpone(db: Session, lease: Lease, reason: string, seconds?: number): Promise<void> {
  const delay = seconds ?? Math.min(2 ** lease.failures, LONGEST_DELAY_SECONDS);
  const then = sql`now() + make_interval(secs => ${delay})`;
  await db.rows(sql`
    update outbox set lease_id = null, leased_until = null, due_at = ${then}, offer_at = ${then}, version = version + 1,
      failures = failures + ${seconds === undefined ? 1 : 0}, last_error = ${reason.replaceAll('\0', '').toWellFormed()}
    where ${held(lease)}`);
}
