import { z } from 'zod';
import { TOOLSETS } from '../../../../db/shapes.ts';
import { readMoment } from '../../../core/dates-in-words.ts';
import { Refusal } from '../../../core/errors.ts';
import { line, list } from '../../../core/fields.ts';
import { inZone } from '../../../core/local-time.ts';
import { operation } from '../../../core/operation.ts';
import { foldCase, quote } from '../../../core/text.ts';
import { findProject } from '../../tasks/index.ts';
import { agentNamed } from './actors.ts';
import { findKey, issueKey, keyView } from './keys.ts';

const UNITS = { h: 'hours', d: 'days', w: 'weeks', y: 'years' } as const;

function expiry(text: string, timezone: string): Date | null {
  if (foldCase(text) === 'never') return null;
  const [, count, unit] = /^(\d{1,3}) ?([hdwy])$/.exec(foldCase(text)) ?? [];
  const now = new Date();
  const at = unit
    ? new Date(
        inZone(now, timezone).add({ [UNITS[unit as keyof typeof UNITS]]: Number(count) }).epochMilliseconds,
      )
    : readMoment('expires', text, timezone).at;
  if (at <= now)
    throw new Refusal('validation', `expires ${quote(text)} is not in the future. Try 90d, 1y or never.`);
  return at;
}

export const createKey = operation({
  name: 'create_key',
  description:
    'Make a key for an agent, or with `person` one for your own CLI. The key is shown only this once.',
  returns: '{key, id, …}',
  callers: 'people',
  effect: 'adds',
  workspaceWide: true,
  input: {
    name: line(100).describe("The agent's name. Keys with one name are one agent"),
    scope: z.enum(['write', 'read']).default('write'),
    project: line().optional().describe('The key sees nothing outside this project'),
    tools: list(z.enum(TOOLSETS)).default(['work']),
    expires: line().default('90d').describe('90d, 12w, 1y, a date, or never'),
    rate_limit: z
      .int()
      .min(0)
      .max(1_000_000)
      .optional()
      .describe('Calls a minute; 0 for no limit. Owners only'),
    delegate: z.boolean().optional().describe('The agent may queue work for agents without asking'),
    person: z.boolean().optional().describe('The key acts as you. Never give it to an agent'),
    shared: z.boolean().optional().describe("The agent also takes other people's project tasks. Owners only"),
  },
  secrets: ['key'],
  async run(ctx, input) {
    const { caller } = ctx;
    if (caller.role !== 'owner' && (input.rate_limit !== undefined || input.shared)) {
      throw new Refusal(
        'forbidden',
        'Only an owner of the workspace may set rate_limit or shared. Leave them out.',
      );
    }
    const { key, id } = await issueKey(ctx, {
      name: input.name,
      scope: input.scope,
      tools: input.person ? [] : [...new Set(input.tools)],
      rate_limit: input.rate_limit,
      policies: input.delegate && !input.person ? { delegate: 'allow' } : {},
      expires_at: expiry(input.expires, caller.timezone),
      project_id: input.project ? (await findProject(ctx, input.project)).id : null,
      actor_id: input.person ? caller.personId : await agentNamed(ctx, input.name, input.shared),
    });
    return { key, ...keyView(await findKey(ctx, id)) };
  },
});
