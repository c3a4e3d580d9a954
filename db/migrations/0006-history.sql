-- What undo needs of the event log; webhooks; and where proposals come from.

alter table events
  -- Shared by the events of one call, which are undone together.
  add column call bigint not null default txid_current(),
  -- The parts of the change that a person has reversed.
  add column undone text[];

create table webhooks (
  id uuid primary key default gen_random_uuid(),
  number bigint generated always as identity,
  workspace_id integer not null,
  person_id integer not null references people,
  name text,
  -- The name without case, folded by the program.
  name_key text,
  url text not null,
  -- Kept as it is, since it signs each message.
  secret text not null,
  events text[] not null,
  -- How far it has read the feed.
  position bigint not null,
  created_at timestamptz not null default now(),
  unique (person_id, name_key),
  foreign key (workspace_id, person_id) references actors (workspace_id, id)
);

create table webhook_deliveries (
  id bigint generated always as identity primary key,
  webhook_id uuid not null references webhooks on delete cascade,
  -- The receiver sees this, and it is the same on every attempt.
  message_id uuid not null unique default gen_random_uuid(),
  type text not null,
  -- The task, decision or run that it is about.
  subject text,
  body text not null,
  state text not null default 'pending' check (state in ('pending', 'delivered', 'failed')),
  attempts integer not null default 0,
  last_error text,
  attempted_at timestamptz,
  retry_until timestamptz not null default now() + interval '1 day',
  created_at timestamptz not null default now()
);
create index deliveries_of_webhook on webhook_deliveries (webhook_id, id);
create index failing_deliveries on webhook_deliveries (webhook_id, attempted_at) where last_error is not null;
create index webhook_deliveries_by_age on webhook_deliveries (retry_until);

-- The tasks that a webhook has been told are ready, until they no longer are.
create table told_ready (
  task_id bigint not null,
  workspace_id integer not null,
  webhook_id uuid not null references webhooks on delete cascade,
  -- The task's newest event at the time, which may be further on than the webhook had read.
  event_id bigint not null,
  primary key (task_id, webhook_id),
  foreign key (task_id, workspace_id) references tasks on delete cascade
);

alter table tasks
  add column requested_by text,
  -- The webhook that hears the outcome. Not a foreign key: deleting a webhook would search all tasks.
  add column return_to uuid;

-- What is kept of a task with a source once the trash is emptied: its ref, and who could see it.
create table spent_sources (
  workspace_id integer not null references workspaces,
  source text not null,
  number integer not null,
  status text not null,
  owner_id integer not null,
  project_id uuid,
  primary key (workspace_id, source)
);
