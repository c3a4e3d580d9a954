-- Labels match in any case. array_to_string is not marked immutable, as an index needs, but on text it is.
create function lower_cased(labels text[]) returns text[] language plpgsql immutable as $$
begin
  return string_to_array(lower(array_to_string(labels, E'\n')), E'\n');
end $$;

-- Tells a next_task for labels that no ready task has that there is none, without a walk through the whole queue.
-- Claimed tasks are left out, so that a claim adds no entry.
create index claimable_labels on tasks using gin (lower_cased(labels)) with (fastupdate = off)
  where claimable and claim_id is null and labels <> '{}';
