-- The pause, policies, permissions, rates and the call log.

alter table workspaces
  add paused_by integer references people,
  add pause_reason text,
  -- Kept after the pause ends: a claim from before it is not blamed for running out.
  add paused_at timestamptz;

alter table keys
  add policies jsonb not null default '{}',
  add writes_disabled_at timestamptz;

alter table decisions
  drop constraint decisions_kind_check,
  add check (kind in ('question', 'plan', 'completion', 'proposal', 'permission')),
  -- Of a permission: the call that it is for, and when that call ran.
  add call_hash text,
  add used_at timestamptz;
create index permissions on decisions (asked_by, call_hash, id) where call_hash is not null;

-- Unlogged, so that counting a call waits for no disk. A crash only starts the minute afresh.
create unlogged table rates (
  key_id uuid primary key,
  minute_ends_at timestamptz not null default now(),
  calls integer not null default 0,
  writes integer not null default 0,
  refusals_end_at timestamptz not null default now(),
  refused_writes integer not null default 0
) with (fillfactor = 20);

-- Counts a call if the key's minute has room for it. Otherwise it says how long to wait.
create function take_call(
  key uuid, is_write boolean, most_calls integer, most_writes integer, out wait_seconds integer, out refused integer
) language plpgsql as $$
begin
  insert into rates as r (key_id, minute_ends_at, calls, writes) values (key, now() + interval '1 minute', 1, is_write::integer)
  on conflict (key_id) do update set
    minute_ends_at = case when r.minute_ends_at > now() then r.minute_ends_at else excluded.minute_ends_at end,
    calls = excluded.calls + case when r.minute_ends_at > now() then r.calls else 0 end,
    writes = excluded.writes + case when r.minute_ends_at > now() then r.writes else 0 end
  where r.minute_ends_at <= now() or (r.calls < most_calls and (not is_write or r.writes < most_writes));
  if found then return; end if;
  update rates r set
    refused_writes = is_write::integer + case when r.refusals_end_at > now() then r.refused_writes else 0 end,
    refusals_end_at = case when r.refusals_end_at > now() then r.refusals_end_at else now() + interval '10 minutes' end
  where key_id = key
  returning ceil(extract(epoch from minute_ends_at - now())), refused_writes into wait_seconds, refused;
end $$;

create table calls (
  id bigint generated always as identity,
  workspace_id integer not null,
  person_id integer not null,
  project_id uuid,
  actor_id integer not null,
  key_id uuid not null,
  via text not null,
  tool text not null,
  outcome text not null,
  ms real not null,
  at timestamptz not null,
  primary key (person_id, id)
);
create index calls_by_age on calls (at);

-- For the health report.
create index done_tasks on tasks (workspace_id, closed_at) where status = 'done';
create index blocked_tasks on tasks (workspace_id) where blocked_reason is not null and closed_at is null;
create index lapses on past_claims (workspace_id, ended_at) where outcome = 'lapse';
