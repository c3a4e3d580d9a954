import type { Tool } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import type { Operation } from '../../core/operation.ts';
import { capitalized } from '../../core/words.ts';
import { appMeta } from './apps.ts';

type Schema = z.core.JSONSchema.JSONSchema;

/** Only what a model needs to make the call. Limits cost tokens in every conversation, and an error names them. */
function lean({ type, description, enum: choices, items, properties, required }: Schema): Schema {
  const fields =
    properties && Object.entries(properties).map(([name, field]) => [name, lean(field as Schema)]);
  const schema = {
    type,
    description,
    enum: choices,
    items: items && lean(items as Schema),
    properties: fields && Object.fromEntries(fields),
    required,
  };
  return Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
}

export function toolOf({
  name,
  description,
  effect,
  jsonSchema,
  peopleOnly = [],
  runnersOnly = [],
  app,
}: Operation): Tool {
  const inputSchema = lean(jsonSchema);
  for (const argument of [...peopleOnly, ...runnersOnly]) delete inputSchema.properties?.[argument];
  return {
    name,
    title: name === 'whoami' ? 'Who am I' : capitalized(name.replaceAll('_', ' ')),
    description,
    inputSchema: inputSchema as Tool['inputSchema'],
    annotations: {
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'replaces' || effect === 'reworks',
      idempotentHint: effect !== 'adds' && effect !== 'reworks',
      openWorldHint: false,
    },
    ...(app && { _meta: appMeta(app) }),
  };
}
