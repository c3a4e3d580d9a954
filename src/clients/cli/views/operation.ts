// Operations as the server's OpenAPI document describes them.
import { table } from '../table.ts';
import { bold, dim, hanging, joined, lines, paragraphs, section, wrapped } from '../text.ts';

interface Schema {
  type?: string;
  description?: string;
  enum?: string[];
  default?: unknown;
  items?: Schema;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
}

export interface Described {
  operationId: string;
  description: string;
  tags: string[];
  requestBody: { content: { 'application/json': { schema: Schema } } };
  responses: { 200: { description: string } };
}

function typeOf({ enum: choices, items, anyOf, properties, type }: Schema): string {
  if (choices) return choices.join(' | ');
  if (items) return `list of ${typeOf(items)}`;
  if (anyOf) return anyOf.map(typeOf).join(' or ');
  return properties ? `{${Object.keys(properties).join(', ')}}` : String(type);
}

export const operationTable = (operations: Described[]) =>
  paragraphs(
    table(operations, [
      { heading: 'OPERATION', cell: (operation) => operation.operationId },
      { heading: 'FOR', cell: (operation) => operation.tags.join(', '), optional: true },
      { heading: 'WHAT IT DOES', cell: (operation) => operation.description, elastic: true },
    ]),
    dim('For the arguments of one: nightdesk call OPERATION --help'),
  );

export function operationPage({ operationId, description, tags, requestBody, responses }: Described): string {
  const { properties = {}, required = [] } = requestBody.content['application/json'].schema;
  const width = Math.max(0, ...Object.keys(properties).map((name) => name.length));
  const argument = ([name, schema]: [string, Schema]) => {
    const fallback = schema.default !== undefined && `by default ${schema.default}`;
    const facts = joined(', ', [typeOf(schema), required.includes(name) && 'required', fallback]);
    return hanging(`  ${name.padEnd(width)}  `, joined('. ', [facts, schema.description]));
  };
  return paragraphs(
    lines(`${bold(operationId)} ${dim(`(for ${tags.join(', ')})`)}`, wrapped(description)),
    section('Arguments', lines(...Object.entries(properties).map(argument))),
    section('Returns', hanging('  ', responses[200].description)),
  );
}
