import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import pg from 'pg';

/** The columns whose contents db/shapes.ts describes. */
const COLUMNS: Record<string, string> = {
  'actors.kind': 'ActorKind',
  'decisions.closed_via': 'Via',
  'decisions.content': 'DecisionContent',
  'decisions.kind': 'DecisionKind',
  'decisions.status': 'DecisionStatus',
  'deliveries.kind': 'DeliveryKind',
  'deliveries.report': 'NightReport',
  'deliveries.state': 'DeliveryState',
  'events.before': 'Fields',
  'events.data': 'Fields',
  'events.via': 'Via',
  'frames.days': 'Weekday[]',
  'keys.policies': 'Policies',
  'keys.scope': 'Scope',
  'keys.tools': 'Toolset[]',
  'people.role': 'Role',
  'people.settings': 'StoredSettings',
  'routines.days': 'Weekday[]',
  'runners.repositories': 'ServedRepository[]',
  'runs.caps': 'Partial<Caps>',
  'runs.report': 'Report',
  'saved_replies.reply': 'Fields',
  'tasks.criteria': 'Criterion[]',
  'tasks.prior_status': 'TaskStatus',
  'tasks.proof': 'Proof',
  'tasks.status': 'TaskStatus',
};

const TYPES: Record<string, string> = {
  bool: 'boolean',
  date: 'string',
  float4: 'number',
  float8: 'number',
  int2: 'number',
  int4: 'number',
  int8: 'number',
  _int8: 'string[]',
  numeric: 'number',
  text: 'string',
  _text: 'string[]',
  timestamptz: 'Date',
  tsvector: 'string',
  uuid: 'string',
};

interface Column {
  table_name: string;
  column_name: string;
  udt_name: string;
  nullable: boolean;
  generated: boolean;
}

function columnType({ table_name, column_name, udt_name, nullable, generated }: Column) {
  const name = `${table_name}.${column_name}`;
  const base = COLUMNS[name] ?? TYPES[udt_name];
  if (!base) throw new Error(`Say what ${name} holds in scripts/database-files.ts.`);
  const type = nullable ? `${base} | null` : base;
  return generated ? `Generated<${type}>` : type;
}

/** The tables as Kysely's types. */
export async function kyselyTypes(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  const { rows } = await client
    .query<Column>(`
      select table_name, column_name, udt_name, is_nullable = 'YES' as nullable,
        column_default is not null or is_identity = 'YES' or is_generated = 'ALWAYS' as generated
      from information_schema.columns where table_schema = 'nightdesk' order by table_name::text collate "C", ordinal_position`)
    .finally(() => client.end());
  const tables = [...new Set(rows.map((row) => row.table_name))];
  const typeName = (table: string) => table.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
  const block = (name: string, lines: string[]) =>
    `export interface ${name} {\n${lines.map((line) => `  ${line};\n`).join('')}}\n`;
  const columnsOf = (table: string) =>
    rows.filter((row) => row.table_name === table).map((row) => `${row.column_name}: ${columnType(row)}`);
  const shapes = new Set(Object.values(COLUMNS).flatMap((type) => type.match(/[A-Z]\w+(?![\w<])/g)));
  return [
    '// Made by `npm run generate` from the migrations.',
    "import type { Generated } from 'kysely';",
    `import type { ${[...shapes].sort().join(', ')} } from './shapes.ts';\n`,
    ...tables.map((table) => block(typeName(table), columnsOf(table))),
    block(
      'DB',
      tables.map((table) => `${table}: ${typeName(table)}`),
    ),
  ].join('\n');
}

/** The schema as one readable file, less the lines that differ between versions of pg_dump. */
export function dumpSchema(binaries: string, url: string) {
  const options = ['--schema-only', '--no-owner', '--no-privileges', '--schema=nightdesk'];
  const dump = execFileSync(join(binaries, 'pg_dump'), [...options, url], { encoding: 'utf8' });
  const statements = dump.replace(/^(--|\\|SET |SELECT pg_catalog).*\n/gm, '').replace(/\n{3,}/g, '\n\n');
  return `-- Made by \`npm run generate\` from the migrations.\n\n${statements.trim()}\n`;
}
