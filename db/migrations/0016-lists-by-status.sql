-- A list reads one range of an index for each status, so that open tasks are found at once among many closed ones.

drop index tasks_of_project;
create index tasks_of_project on tasks (project_id, status, number)
  include (workspace_id, owner_id, assignee_id, parent_id, for_agents, closed_at, archived_at, deleted_at, duration_minutes, repeat)
  where project_id is not null;

drop index tasks_of_assignee;
create index tasks_of_assignee on tasks (assignee_id, status, number) where assignee_id is not null;

-- People's tasks may be few among their agents'.
drop index unassigned_tasks;
create index tasks_of_people on tasks (workspace_id, status, number) include (project_id, owner_id, assignee_id, parent_id)
  where not for_agents and deleted_at is null and archived_at is null;
