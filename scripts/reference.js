// The reference page, made from the operations.

const CALLERS = { people: 'people', agents: 'agents', anyone: 'people and agents' };
const cell = (text) => text.replaceAll('|', '\\|');

function typeOf(declared) {
  const schema = declared.anyOf?.[0] ?? declared;
  if (schema.enum) return schema.enum.map((choice) => `\`${choice}\``).join(', ');
  if (schema.type === 'array') return `list of ${typeOf(schema.items)}`;
  if (schema.type === 'object') return `\`{${Object.keys(schema.properties).join(', ')}}\``;
  if (schema.type === 'string')
    return schema.maxLength ? `text to ${schema.maxLength.toLocaleString('en')}` : 'text';
  const range = schema.maximum < 1e6 ? ` ${schema.minimum} to ${schema.maximum}` : '';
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
}) {
  const rows = Object.keys(input).map((argument) => {
    const schema = jsonSchema.properties[argument];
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

export function referencePage({ operations, prompts, resources }) {
  const sorted = operations.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
  const group = (title, members) => [
    `## ${title}`,
    members.map(({ name }) => `[${name}](#${name})`).join(' · '),
    ...members.map(section),
  ];
  const promptRow = ({ name, description, arguments: args }) =>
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
