/** All about a workspace's work that undo puts back, as the database has it. */
export async function stateOf(server, { workspaceId }) {
  const [{ state }] = await server.sql(
    `select json_build_object(
      'tasks', (select json_object_agg('T-' || number, to_jsonb(t)
          - '{version,updated_at,has_dependents,has_subtasks,has_decisions,highest_removed_criterion}'::text[] || jsonb_build_object(
        'depends_on', array(select depends_on_id from dependencies where task_id = t.id order by 1),
        'comments', array(select body from comments where task_id = t.id order by id),
        'words', array(select replace(words, '.', '') from search_entries where task_id = t.id and kind <> 'decision' order by id)))
        from tasks t where workspace_id = $1 and deleted_at is null),
      'open', array(select 'D-' || number from decisions where workspace_id = $1 and status = 'open' order by id),
      'projects', array(select title from projects where workspace_id = $1 order by number)) as state`,
    [workspaceId],
  );
  return state;
}
