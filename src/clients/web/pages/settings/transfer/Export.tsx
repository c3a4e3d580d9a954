import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { post } from '../../../api/client.ts';
import { Problem } from '../../../ui/States.tsx';

const PATH = '/api/v1/export_workspace';

async function asJson(): Promise<BlobPart> {
  const response = await fetch(PATH, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{}',
  });
  if (response.ok) return response.blob();
  throw new Error((await response.json()).error.message);
}

async function asZip(): Promise<BlobPart> {
  const [{ zipSync, strToU8 }, { files }] = await Promise.all([
    import('fflate'),
    post<{ files: { path: string; text: string }[] }>(PATH, { format: 'backlog_md' }),
  ]);
  // A zip counts its files in two bytes.
  if (files.length > 0xffff)
    throw new Error('There are too many tasks for a zip. Use "nightdesk export" in a terminal.');
  const contents = Object.fromEntries(files.map(({ path, text }) => [`backlog/${path}`, strToU8(text)]));
  // Marked as made on Unix. `unzip` reads the names in any other zip as an old DOS code page.
  return zipSync(contents, { os: 3, attrs: 0o644 << 16 });
}

const FORMATS = [
  {
    name: 'The workspace, as JSON',
    about:
      'All that you can see, with its decisions, runs and history, and no secrets. It imports without loss.',
    file: 'nightdesk.json',
    make: asJson,
  },
  {
    name: 'The tasks, as Backlog.md',
    about: 'A Markdown file for each task, with its criteria, links and comments.',
    file: 'backlog.zip',
    make: asZip,
  },
];

export function Export() {
  const saving = useMutation({
    async mutationFn({ file, make }: (typeof FORMATS)[number]) {
      const href = URL.createObjectURL(new Blob([await make()]));
      Object.assign(document.createElement('a'), { href, download: file }).click();
      URL.revokeObjectURL(href);
    },
  });
  return (
    <>
      <ul className="rows">
        {FORMATS.map((format) => (
          <li key={format.file}>
            <div className="row-text">
              <strong>{format.name}</strong>
              <small>{format.about}</small>
            </div>
            <button
              type="button"
              className="button"
              aria-busy={saving.isPending && saving.variables === format}
              onClick={() => saving.isPending || saving.mutate(format)}
            >
              <Download /> {format.file}
            </button>
          </li>
        ))}
      </ul>
      <Problem error={saving.error} />
    </>
  );
}
