-- A task now keeps its status in the trash. Those that were unparked on their way there are parked again.
update tasks t set status = unparked.before->>'status', prior_status = t.status,
  proof = coalesce((unparked.before->'proof')::json, t.proof)
from (
  select distinct on (e.task_id) e.task_id, e.before from tasks trashed
  join events deleted on deleted.task_id = trashed.id and deleted.type = 'task.deleted' and deleted.at >= trashed.deleted_at
  join events e on e.task_id = trashed.id and e.call = deleted.call and e.type = 'task.resumed'
  where trashed.deleted_at is not null and e.before ? 'status' order by e.task_id, e.id desc) unparked
where t.id = unparked.task_id and t.status in ('not_started', 'in_progress');
