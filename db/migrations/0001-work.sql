-- Workspaces, the people and agents in them, and their keys.

create table workspaces (
  id integer generated always as identity primary key,
  name text not null,
  timezone text not null,
  created_at timestamptz not null default now()
);

-- The last number given to a task, decision, run or event. Rows, not sequences: a dry run leaves no gap.
create table counters (
  workspace_id integer not null references workspaces,
  kind text not null,
  last bigint not null,
  primary key (workspace_id, kind)
);

create table actors (
  id integer generated always as identity primary key,
  workspace_id integer not null references workspaces,
  kind text not null check (kind in ('person', 'agent', 'system')),
  name text not null,
  -- The person an agent belongs to.
  person_id integer check ((person_id is not null) = (kind = 'agent')),
  shared boolean not null default false,
  created_at timestamptz not null default now(),
  unique (workspace_id, id),
  foreign key (workspace_id, person_id) references actors (workspace_id, id)
);
create unique index agent_names on actors (person_id, lower(name)) where person_id is not null;
create unique index one_system_actor on actors (workspace_id) where kind = 'system';

create table people (
  id integer primary key,
  workspace_id integer not null,
  email text not null,
  role text not null check (role in ('owner', 'member')),
  -- Only what the person has changed; the defaults are in the code.
  settings jsonb not null default '{}',
  unique (workspace_id, email),
  foreign key (workspace_id, id) references actors (workspace_id, id)
);

create table sign_in_links (
  hash text primary key,
  person_id integer not null references people,
  expires_at timestamptz not null
);

create table projects (
  id uuid primary key default gen_random_uuid(),
  number bigint generated always as identity,
  workspace_id integer not null references workspaces,
  title text not null,
  -- The title without case, folded by the program: the database's locale may know only ASCII.
  title_key text not null,
  description text,
  build_on_review boolean not null default false,
  created_at timestamptz not null default now(),
  unique (workspace_id, id),
  unique (workspace_id, title_key)
);

create table keys (
  id uuid primary key default gen_random_uuid(),
  number bigint generated always as identity,
  workspace_id integer not null,
  actor_id integer not null,
  person_id integer not null references people,
  made_by_key_id uuid references keys,
  name text not null,
  hash text not null unique,
  prefix text not null,
  scope text not null check (scope in ('read', 'write')),
  project_id uuid,
  tools text[] not null,
  rate_limit integer,
  created_at timestamptz not null default now(),
  last_used_at timestamptz,
  expires_at timestamptz,
  revoked_at timestamptz,
  foreign key (workspace_id, actor_id) references actors (workspace_id, id),
  foreign key (workspace_id, project_id) references projects (workspace_id, id)
);
create index keys_of_person on keys (person_id, number);
create index keys_made_by on keys (made_by_key_id);

-- Runs and what they spend.

create table runs (
  id bigint generated always as identity,
  workspace_id integer not null,
  number integer not null,
  agent_id integer not null,
  person_id integer not null references people,
  key_id uuid not null references keys,
  project_id uuid,
  label text,
  caps jsonb not null,
  cost_usd numeric,
  tokens bigint,
  started_at timestamptz not null default now(),
  last_seen_at timestamptz not null default now(),
  ended_at timestamptz,
  report json check ((report is null) = (ended_at is null)),
  primary key (id, workspace_id),
  foreign key (workspace_id, agent_id) references actors (workspace_id, id)
);
-- "is not null" keeps these indexes to look-ups by number. While a table is small, the planner would also
-- take them for a look-up by id and workspace, as in a foreign key's check, and keep that plan as it grows.
create unique index run_numbers on runs (workspace_id, number) where number is not null;
create index open_runs on runs (key_id, id) where ended_at is null;
create index runs_of_person on runs (person_id, id);

-- A night's spending, one row for each agent and run, so that agents do not queue for one row.
create table tallies (
  person_id integer not null references people,
  night date not null,
  agent_id integer not null,
  run_id bigint,
  tasks integer not null,
  seconds double precision not null,
  cost_usd numeric,
  tokens bigint,
  unique nulls not distinct (person_id, night, agent_id, run_id)
) with (fillfactor = 50);
create index tallies_of_run on tallies (run_id) where run_id is not null;

-- Tasks.

create table tasks (
  id bigint generated always as identity,
  workspace_id integer not null,
  number integer not null,
  version integer not null default 1,
  title text not null,
  description text,
  notes_for_agent text,
  "references" text[] not null default '{}',
  labels text[] not null default '{}',
  criteria jsonb not null default '[]',
  priority smallint not null default 0,
  -- When it becomes overdue. due_date is set too when a whole day was named.
  due_at timestamptz,
  due_date date,
  source text,
  project_id uuid,
  parent_id bigint,
  from_plan boolean not null default false,

  created_by integer not null,
  owner_id integer not null,
  -- A person or one agent. With for_agents and no assignee, any agent of the owner.
  assignee_id integer,
  for_agents boolean not null default false,
  -- A person gave it to agents, so agents may only add to it. Outlasts decline_task.
  guarded boolean not null default false,
  agent_ok boolean not null default false,
  needs_plan boolean not null default false,
  plan_approved_at timestamptz,

  status text not null,
  -- What a parked task returns to.
  prior_status text,
  blocked_reason text,
  blocked_by_agent boolean not null default false,
  -- It has a blocker in the graph. Always recomputed, never counted down.
  waiting boolean not null default false,
  -- The decision whose answer returned it to the queue, until the next claim.
  handed_back_id bigint,
  resume_note text,
  proof json,

  claim_id uuid,
  holder_id integer,
  claim_run_id bigint,
  -- The night that the claim counts towards, if any.
  claim_night date,
  claimed_at timestamptz,
  lease_minutes integer,
  lease_expires_at timestamptz,
  -- Claims in a row that ended with no outcome.
  strikes smallint not null default 0,

  -- Set once and never cleared. They let a plain task skip the look-ups.
  has_dependents boolean not null default false,
  has_subtasks boolean not null default false,
  has_decisions boolean not null default false,

  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  closed_at timestamptz,
  archived_at timestamptz,
  deleted_at timestamptz,

  -- Whose queue it stands in: one agent's, or that of all the owner's agents.
  lane integer generated always as (case when for_agents then coalesce(assignee_id, owner_id) end) stored,
  -- Queue order as one number: handed back, then priority, then due date.
  queue_rank bigint not null generated always as (
    (case when handed_back_id is null then 7 else 3 end - priority) * 1000000000000
    + coalesce(extract(epoch from due_at - timestamptz 'epoch')::bigint, 999999999999)
  ) stored,
  -- Ready but for a live claim, which depends on the clock.
  claimable boolean not null generated always as (
    for_agents and status in ('not_started', 'in_progress') and not waiting
    and blocked_reason is null and archived_at is null and deleted_at is null
  ) stored,

  primary key (id, workspace_id),
  constraint only_work_in_progress_is_held check (claim_id is null or status = 'in_progress'),
  foreign key (parent_id, workspace_id) references tasks on delete set null (parent_id),
  foreign key (workspace_id, project_id) references projects (workspace_id, id),
  foreign key (workspace_id, owner_id) references actors (workspace_id, id),
  foreign key (workspace_id, assignee_id) references actors (workspace_id, id)
) with (fillfactor = 85, autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_insert_scale_factor = 0.02);

create unique index task_numbers on tasks (workspace_id, number) where number is not null;
-- The included columns are those that visibility and readiness read, so that counting stays in the index.
create index claimable_tasks on tasks (lane, queue_rank, id)
  include (workspace_id, project_id, owner_id, assignee_id, parent_id, lease_expires_at) where claimable;
create index claimable_tasks_of_project on tasks (project_id, lane, queue_rank, id)
  where claimable and project_id is not null;
create index open_tasks_of_lane on tasks (lane, queue_rank, id) where lane is not null and closed_at is null;
create index stalled_tasks on tasks (lane, status) include (workspace_id, project_id, owner_id, assignee_id, parent_id)
  where lane is not null and closed_at is null and not claimable and deleted_at is null and archived_at is null;
create index unassigned_tasks on tasks (workspace_id) include (project_id, owner_id, assignee_id, parent_id, status)
  where lane is null and assignee_id is null and parent_id is null and closed_at is null
    and deleted_at is null and archived_at is null;
create index held_tasks on tasks (holder_id) where holder_id is not null;
create index tasks_by_status on tasks (workspace_id, status, number)
  include (project_id, owner_id, assignee_id, parent_id, for_agents)
  where deleted_at is null and archived_at is null;
create index tasks_of_project on tasks (project_id, number) where project_id is not null;
create index tasks_of_assignee on tasks (assignee_id, number) where assignee_id is not null;
create index subtasks on tasks (parent_id) where parent_id is not null;
create index due_tasks on tasks (workspace_id, due_at) where due_at is not null and closed_at is null;
create index archived_tasks on tasks (workspace_id, number) where archived_at is not null;
create index trashed_tasks on tasks (deleted_at) where deleted_at is not null;
create unique index task_sources on tasks (workspace_id, source) where source is not null;

create table dependencies (
  workspace_id integer not null,
  task_id bigint not null,
  depends_on_id bigint not null check (depends_on_id <> task_id),
  primary key (task_id, depends_on_id),
  foreign key (task_id, workspace_id) references tasks on delete cascade,
  foreign key (depends_on_id, workspace_id) references tasks on delete cascade
);
create index dependents on dependencies (depends_on_id);

-- Claims that have ended. The live claim is on the task's own row, under the task's lock.
create table past_claims (
  workspace_id integer not null,
  task_id bigint not null,
  agent_id integer not null,
  run_id bigint,
  night date,
  started_at timestamptz not null,
  ended_at timestamptz not null,
  outcome text not null
);
create index past_claims_of_task on past_claims (task_id, ended_at);
create index past_claims_of_run on past_claims (run_id, ended_at) where run_id is not null;
create index past_claims_of_night on past_claims (agent_id, night) where night is not null;

create table comments (
  id bigint generated always as identity primary key,
  workspace_id integer not null,
  task_id bigint not null,
  author_id integer not null,
  -- Who wrote it elsewhere, when it was imported.
  author_name text,
  claim_id uuid,
  body text not null,
  created_at timestamptz not null default clock_timestamp(),
  foreign key (task_id, workspace_id) references tasks on delete cascade,
  foreign key (workspace_id, author_id) references actors (workspace_id, id)
);
create index comments_of_task on comments (task_id, id);

-- Decisions.

create table decisions (
  id bigint generated always as identity,
  workspace_id integer not null,
  number integer not null,
  kind text not null check (kind in ('question', 'plan', 'completion', 'proposal')),
  status text not null default 'open' check (status in ('open', 'answered', 'withdrawn', 'expired')),
  task_id bigint,
  -- Whom it waits for.
  person_id integer not null,
  -- Of a question with no task: the project that the asking key was bound to.
  project_id uuid,
  asked_by integer not null,
  -- Its task cannot move until it ends.
  blocking boolean not null,
  content json not null,
  choice text,
  label text,
  note text,
  closed_by integer,
  closed_via text,
  created_at timestamptz not null default clock_timestamp(),
  expires_at timestamptz,
  closed_at timestamptz check ((closed_at is null) = (status = 'open')),
  primary key (id, workspace_id),
  foreign key (task_id, workspace_id) references tasks on delete cascade,
  foreign key (workspace_id, person_id) references actors (workspace_id, id),
  foreign key (workspace_id, asked_by) references actors (workspace_id, id)
);
create unique index decision_numbers on decisions (workspace_id, number) where number is not null;
create unique index one_blocking_decision on decisions (task_id) where status = 'open' and blocking;
create index decisions_of_task on decisions (task_id, id) where task_id is not null;
create index open_decisions on decisions (workspace_id, id) where status = 'open';
create index open_decisions_of_agent on decisions (asked_by, kind, blocking) where status = 'open';
create index expiring_decisions on decisions (expires_at) where status = 'open' and expires_at is not null;
create index answered_asides on decisions (workspace_id, closed_at) where status = 'answered' and not blocking;

create table standing_answers (
  id uuid primary key default gen_random_uuid(),
  number bigint generated always as identity,
  workspace_id integer not null,
  project_id uuid,
  question text not null,
  answer text not null,
  person_id integer not null,
  updated_at timestamptz not null default now(),
  foreign key (workspace_id, project_id) references projects (workspace_id, id),
  foreign key (workspace_id, person_id) references actors (workspace_id, id)
);
create index standing_answers_of_workspace on standing_answers (workspace_id, number);

-- Search. Apart from the tasks, so that a change of status never touches the word index.

create table search_entries (
  id bigint generated always as identity primary key,
  workspace_id integer not null,
  kind text not null,
  subject_id bigint not null,
  task_id bigint,
  words tsvector not null,
  unique (subject_id, kind),
  foreign key (task_id, workspace_id) references tasks on delete cascade
);
create index search_words on search_entries using gin (words);
create index search_entries_of_task on search_entries (task_id);

-- The event log, the outbox and saved replies.

-- A log, written by every call, so it has no foreign keys to check and lock. So is past_claims.
create table events (
  id bigint generated always as identity primary key,
  workspace_id integer not null,
  -- Its place in the feed, given after commit by place_events.
  position bigint,
  type text not null,
  actor_id integer not null,
  via text not null,
  task_id bigint,
  decision_id bigint,
  run_id bigint,
  -- Of an event with no task: whose it is.
  person_id integer not null,
  project_id uuid,
  data jsonb,
  -- The values that a change replaced. May name other tasks, so it is never shown as it stands.
  before jsonb,
  at timestamptz not null default clock_timestamp()
);
create unique index feed on events (workspace_id, position) where position is not null;
create index unplaced_events on events (workspace_id, id) where position is null;
create index events_of_task on events (task_id, id) where task_id is not null;
create index events_of_run on events (run_id, position) where run_id is not null and position is not null;

-- Ids are taken before commit, so a reader that followed them would skip a slow transaction's events.
-- Positions are given to committed events only, by one caller at a time, so they have no gaps.
create function place_events(workspace integer) returns void language plpgsql as $$
begin
  perform pg_advisory_xact_lock(hashtext('nightdesk feed'), workspace);
  with placed as (
    update events e set position = unplaced.place + coalesce(
      (select last from counters where workspace_id = workspace and kind = 'event'), 0)
    from (
      select id, row_number() over (order by id) as place
      from events where workspace_id = workspace and position is null) unplaced
    where e.id = unplaced.id
    returning position)
  insert into counters select workspace, 'event', max(position) from placed having count(*) > 0
  on conflict (workspace_id, kind) do update set last = excluded.last;
end $$;

-- Work for the workers. A row stays until its job has finished, whatever becomes of the queue.
create table outbox (
  id bigint generated always as identity primary key,
  workspace_id integer not null,
  job text not null,
  subject_id bigint not null,
  -- Grows when the subject changes again, so that a job in flight is followed by another.
  version integer not null default 1,
  due_at timestamptz not null default now(),
  -- When to hand it to the queue, again if the queue has lost it.
  offer_at timestamptz not null default now(),
  lease_id uuid,
  leased_until timestamptz,
  failures integer not null default 0,
  last_error text,
  unique (job, subject_id)
);
create index outbox_to_offer on outbox (offer_at);

create table saved_replies (
  workspace_id integer not null,
  actor_id integer not null,
  key text not null,
  call_hash text not null,
  reply json,
  created_at timestamptz not null default now(),
  primary key (actor_id, key)
);
create index saved_replies_by_age on saved_replies (created_at);
