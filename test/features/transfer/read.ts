import { gather } from '../../../src/features/transfer/tasks/gather.ts';
import { withinLimits } from '../../../src/features/transfer/tasks/within-limits.ts';
import { Upload } from '../../../src/features/transfer/upload.ts';

/** What a reader makes of files, up to where the writer takes over. Links are given as titles. */
export async function readWith(reader, files, options = {}) {
  const warnings = [];
  const warn = ({ name }, message) => warnings.push(`${name}: ${message}`);
  const buffered = [];
  const upload = await Upload.open({ files });
  const reading = { upload, path: files[0].path, warn, timezone: 'Europe/Paris', ...options };
  const entries = await gather(reader, reading, { put: async (json) => buffered.push(JSON.parse(json)) - 1 });
  const titleOf = (entry) => entry && buffered[entry.buffered].title;
  const tasks = entries.map((entry) => {
    const { rest: _, ...content } = buffered[entry.buffered];
    const { fields, comments } = withinLimits(entry, buffered[entry.buffered], reader.label, warn);
    const { key, status, tentative, archived, parent, depends_on } = entry;
    const links = { parent: titleOf(parent), depends_on: depends_on.map(titleOf) };
    return {
      ...content,
      ...fields,
      description: fields.description ?? '',
      comments,
      key,
      status,
      tentative,
      archived,
      ...links,
    };
  });
  return { tasks, task: tasks[0], warnings, buffered };
}
