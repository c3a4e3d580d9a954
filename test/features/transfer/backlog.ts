/** The file of a Backlog.md task. `fields` are written into its front matter as they are. */
export function taskFile(id, fields = {}, { folder = 'tasks', body = '' } = {}) {
  const all = {
    id: `task-${id}`,
    title: `Task ${id}`,
    status: 'To Do',
    created_date: "'2026-03-04'",
    ...fields,
  };
  const yaml = Object.entries(all).map(([name, value]) => `${name}: ${value}\n`);
  return {
    path: `${folder}/task-${id} - ${all.title.slice(0, 20)}.md`,
    text: `---\n${yaml.join('')}---\n\n${body}`,
  };
}
