-- A step's place in its parent's approved plan. Subtasks that the plan does not name follow, oldest first.
alter table tasks add plan_order smallint;

update tasks t set plan_order = planned.place
from (
  select distinct on (task_id) task_id, content from decisions
  where kind = 'plan' and choice = 'approve' order by task_id, id desc) plan,
  lateral (
    select lower(title) as title, min(place) as place
    from json_array_elements_text(plan.content->'steps') with ordinality as step (title, place)
    group by 1 having count(*) = 1) planned
where t.parent_id = plan.task_id and lower(t.title) = planned.title;
