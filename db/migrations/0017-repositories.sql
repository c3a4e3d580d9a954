-- Which repository a task belongs in, and which tasks each runner takes.

-- The repository that a project, or a single task, has been worked in. Runners in others leave it alone.
create table worked_in (
  workspace_id integer not null,
  project_id uuid unique,
  task_id bigint unique,
  -- Its machine and folder, for people to read.
  name text not null,
  -- Hashes by which a runner knows it. Two repositories are the same if they share one.
  ids text[] not null,
  check ((project_id is null) <> (task_id is null)),
  foreign key (workspace_id, project_id) references projects (workspace_id, id) on delete cascade,
  foreign key (task_id, workspace_id) references tasks on delete cascade
);

alter table runners
  add key_id uuid references keys on delete cascade,
  -- It takes only tasks that have all of these.
  add labels text[] not null default '{}',
  -- Where it works, as [{name, ids, project_id}].
  add repositories jsonb not null default '[]';

create index runners_of_key on runners (key_id);

-- The branch that the work started from. It is added to the proof.
alter table task_keys add base text;
