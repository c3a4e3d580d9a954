-- Each criterion keeps its number `n` for good, so that a tick by number never lands on another.

-- The highest number among the criteria that have been removed. No number is given twice.
alter table tasks add highest_removed_criterion integer not null default 0;

create function pg_temp.numbered(criteria jsonb) returns jsonb language sql as $$
  select jsonb_agg(criterion || jsonb_build_object('n', n) order by n)
  from jsonb_array_elements(criteria) with ordinality as listed (criterion, n)
$$;

update tasks set criteria = pg_temp.numbered(criteria) where criteria <> '[]';

-- What undo would put back.
update events set before = jsonb_set(before, '{criteria}', pg_temp.numbered(before->'criteria'))
where before->'criteria' <> '[]';
