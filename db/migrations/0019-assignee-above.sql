-- The assignee of the nearest task that has one, from `parent` upwards. They see all that is unassigned below it.
-- The loop is bounded because an edit or an import writes its links before it checks them for cycles.
create function assignee_above(parent bigint) returns integer language plpgsql stable strict as $$
declare
  assignee integer;
begin
  for level in 1..100 loop
    select assignee_id, parent_id into assignee, parent from tasks where id = parent;
    exit when assignee is not null or parent is null;
  end loop;
  return assignee;
end $$;
