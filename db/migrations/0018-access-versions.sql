-- A write is judged by its caller's access as that is at commit.
--
-- Each change to a key, a person or a workspace's pause raises that subject's version. A call reads its subjects'
-- versions when it authenticates, and confirm_access compares them as the last statement of its transaction.
-- An advisory lock for each subject orders the two commits: the write shares it, and the change takes it alone.
-- Both take it only as they commit, so neither waits for a row while holding it.

create table access_versions (
  -- `key:<id>`, `person:<id>` or `pause:<workspace id>`.
  subject text primary key,
  version bigint not null,
  -- The transaction that last raised it. Each transaction raises it once.
  raised_in bigint not null
);

-- Its arguments are the kind of subject, and the column that holds the subject's id.
create function access_changed() returns trigger language plpgsql as $$
begin
  insert into access_versions as v values (tg_argv[0] || ':' || (to_jsonb(old) ->> tg_argv[1]), 1, txid_current())
  on conflict (subject) do update set version = v.version + 1, raised_in = excluded.raised_in
  where v.raised_in <> excluded.raised_in;
  return null;
end $$;

-- Any column counts, later ones too, but for the two that mere use moves.
create trigger access_changed after update on keys for each row
  when (to_jsonb(old) - 'last_used_at' - 'expires_at' <> to_jsonb(new) - 'last_used_at' - 'expires_at')
  execute function access_changed('key', 'id');
create trigger access_changed after update of role, removed_at on people for each row
  execute function access_changed('person', 'id');
create trigger access_changed after update of shared on actors for each row
  when (old.shared <> new.shared) execute function access_changed('person', 'person_id');
create trigger access_changed after delete on sessions for each row
  when (old.expires_at > now()) execute function access_changed('person', 'person_id');
create trigger access_changed after update of paused_by on workspaces for each row
  when (old.paused_by is distinct from new.paused_by) execute function access_changed('pause', 'id');

create function await_committing_writes() returns trigger language plpgsql as $$
begin
  perform pg_advisory_xact_lock(hashtextextended('nightdesk ' || new.subject, 0));
  return null;
end $$;

create constraint trigger await_committing_writes after insert or update on access_versions
  deferrable initially deferred for each row execute function await_committing_writes();

-- Fails with ND001 if the key has expired, or other transactions have moved the versions' sum from `seen`.
create function confirm_access(subjects text[], seen bigint, key_expires_at timestamptz) returns void
language plpgsql as $$
begin
  perform pg_advisory_xact_lock_shared(hashtextextended('nightdesk ' || subject, 0)) from unnest(subjects) subject;
  if key_expires_at <= clock_timestamp() or seen <> (
    select coalesce(sum(version - (raised_in is not distinct from txid_current_if_assigned())::integer), 0)
    from access_versions where subject = any(subjects))
  then
    raise exception 'The caller''s access has changed.' using errcode = 'ND001';
  end if;
end $$;
