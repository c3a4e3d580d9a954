// The reference page, made from the operations.
import type { Operation } from '../src/core/operation.ts';
import type { PROMPTS, RESOURCES } from '../src/features/guidance/index.ts';

/** What the page reads of an argument's JSON Schema. */
interface Schema {
  type?: string;
  anyOf?: Schema[];
  enum?: string[];
  items?: Schema;
  properties?: Record<string, Schema>;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  description?: string;
  default?: unknown;
}

interface Contents {
  operations: readonly Operation[];
  prompts: typeof PROMPTS;
  resources: typeof RESOURCES;
}

const CALLERS = { people: 'people', agents: 'agents', anyone: 'people and agents', system: 'the server' };
const cell = (text: string) => text.replaceAll('|', '\\|');

function typeOf(declared: Schema): string {
  const schema = declared.anyOf?.[0] ?? declared;
  if (schema.enum) return schema.enum.map((choice) => `\`${choice}\``).join(', ');
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  if (schema.properties) return `\`{${Object.keys(schema.properties).join(', ')}}\``;
  if (schema.type === 'string')
    return schema.maxLength ? `text to ${schema.maxLength.toLocaleString('en')}` : 'text';
  const range = (schema.maximum ?? Infinity) < 1e6 ? ` ${schema.minimum} to ${schema.maximum}` : '';
  return `${schema.type}${range}${declared.anyOf ? ' or `null`' : ''}`;
}

function section({
  name,
  description,
  returns,
  callers,
  toolset,
  effect,
  input,
  jsonSchema,
  peopleOnly = [],
}: Operation) {
  const rows = Object.keys(input).map((argument) => {
    const schema = jsonSchema.properties?.[argument] as Schema;
    const notes = [
      jsonSchema.required?.includes(argument) && 'Required',
      peopleOnly.includes(argument) && 'People only',
      schema.description,
      schema.default !== undefined && `Default \`${schema.default}\``,
    ];
    return `| \`${argument}\` | ${typeOf(schema)} | ${cell(notes.filter(Boolean).join('. '))} |`;
  });
  const tool = toolset && (toolset === 'every' ? 'A tool in every toolset.' : `A tool in \`${toolset}\`.`);
  const facts = [`${effect === 'reads' ? 'Reads' : 'Writes'}, for ${CALLERS[callers]}.`, tool]
    .filter(Boolean)
    .join(' ');
  const table = rows.length > 0 && ['| Argument | Type | |', '|---|---|---|', ...rows].join('\n');
  const result = `Returns ${returns.replace(/^\{(?:[^{}]|\{[^{}]*\})*\}/, '`$&`')}.`;
  return [`### ${name}`, `${description} ${facts}`, table, result].filter(Boolean).join('\n\n');
}

export function referencePage({ operations, prompts, resources }: Contents) {
  const sorted = operations.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
  const group = (title: string, members: Operation[]) => [
    `## ${title}`,
    members.map(({ name }) => `[${name}](#${name})`).join(' · '),
    ...members.map(section),
  ];
  const promptRow = ({ name, description, arguments: args }: Contents['prompts'][number]) =>
    `| \`${name}\` | ${args.map((argument) => `\`${argument.name}${argument.required ? '' : '?'}\``).join(', ')} | ${description} |`;
  return `${[
    '<!-- Made by `npm run generate` from the operations. -->\n# Reference',
    'Each operation is `POST /api/v1/<name>` and `nightdesk call <name>`; tools are also on `/mcp`. Every write also takes `idempotency_key` and `dry_run`. [The API](api.md) has the rules that all of them share.',
    ...group(
      'Tools',
      sorted.filter(({ toolset }) => toolset),
    ),
    ...group(
      'Other operations',
      sorted.filter(({ toolset }) => !toolset),
    ),
    '## Prompts',
    ['| Prompt | Arguments | |', '|---|---|---|', ...prompts.map(promptRow)].join('\n'),
    '## Resources',
    [
      '| Address | |',
      '|---|---|',
      ...resources.map(({ uri, description }) => `| \`${uri}\` | ${description} |`),
    ].join('\n'),
  ].join('\n\n')}\n`;
}
