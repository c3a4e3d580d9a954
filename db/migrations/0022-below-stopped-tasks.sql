-- All that is below a cancelled or archived task now waits.
with recursive below (id) as (
  select c.id from tasks above join tasks c on c.parent_id = above.id
  where above.status = 'cancelled' or above.archived_at is not null
  union select c.id from below join tasks c on c.parent_id = below.id)
update tasks set waiting = true where id in (select id from below) and not waiting;
