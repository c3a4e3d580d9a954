import { ERROR_CODES } from '../../core/errors.ts';
import type { Operation } from '../../core/operation.ts';
import { version } from '../../platform/package.ts';

const json = (schema: object) => ({ 'application/json': { schema } });

const ERROR = {
  type: 'object',
  required: ['error'],
  properties: {
    error: {
      type: 'object',
      required: ['code', 'message'],
      properties: {
        code: { type: 'string', enum: Object.keys(ERROR_CODES) },
        message: { type: 'string', description: 'What was wrong, and what to do next' },
        details: { type: 'object' },
      },
    },
  },
};

function pathOf({ name, description, returns, callers, jsonSchema }: Operation) {
  const post = {
    operationId: name,
    description,
    tags: [callers],
    requestBody: {
      required: Boolean(jsonSchema.required?.length),
      content: json({ ...jsonSchema, additionalProperties: false }),
    },
    responses: {
      200: { description: returns, content: json({ type: 'object' }) },
      default: {
        description: 'A refusal. Nothing was changed.',
        content: json({ $ref: '#/components/schemas/Error' }),
      },
    },
  };
  return [`/api/v1/${name}`, { post }];
}

export function openApi(operations: readonly Operation[], url: string) {
  return {
    openapi: '3.1.0',
    info: { title: 'Nightdesk', version, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url }],
    security: [{ key: [] }],
    paths: Object.fromEntries(operations.map(pathOf)),
    components: { securitySchemes: { key: { type: 'http', scheme: 'bearer' } }, schemas: { Error: ERROR } },
  };
}
