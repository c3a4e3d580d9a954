-- The key that made or last renewed a task's claim. When that key is revoked or expires, the claim ends.
-- It has no foreign key, which would lock the key's row in every claim. Keys are never deleted.
alter table tasks add column claim_key_id uuid;

-- A claim that is under way gets its run's key, or else the one that its agent is likeliest to be using.
update tasks t set claim_key_id = coalesce(
  (select key_id from runs where id = t.claim_run_id),
  (select id from keys where actor_id = t.holder_id order by revoked_at desc nulls first, last_used_at desc nulls last limit 1))
where holder_id is not null;
