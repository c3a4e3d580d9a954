import { sql } from 'kysely';
import { z } from 'zod';
import { Refusal } from '../../core/errors.ts';
import { line } from '../../core/fields.ts';
import { type Operation, operation } from '../../core/operation.ts';
import { keyTopic } from '../../core/pipeline.ts';
import { findKey, keyView, liveKeyNamed } from '../people/index.ts';

/** `operations` are those whose writing tools a policy can name. */
export function setPolicy(operations: readonly Operation[]) {
  const tools = operations
    .filter(({ toolset, effect }) => toolset && effect !== 'reads')
    .map(({ name }) => name);
  return operation({
    name: 'set_policy',
    description:
      "Allow or deny a writing tool for an agent's key or connection, or have each such call ask you first.",
    returns: '{key}, with its `policies`',
    callers: 'people',
    effect: 'replaces',
    workspaceWide: true,
    input: {
      key: line().describe('Its id, its prefix or its name'),
      tool: z
        .enum(['*', 'delegate', ...tools.toSorted()])
        .describe('* is each tool with no rule of its own. delegate is giving work to agents'),
      rule: z.enum(['allow', 'ask', 'deny', 'default']).describe('default removes the rule'),
    },
    async run(ctx, { key: named, tool, rule }) {
      const key = await liveKeyNamed(ctx, named);
      const { id } = key;
      if (key.kind !== 'agent')
        throw new Refusal(
          'validation',
          "That key acts as you, and policies are for agents. Name an agent's key.",
        );
      const policies =
        rule === 'default' ? sql`policies - ${tool}` : sql`policies || ${JSON.stringify({ [tool]: rule })}`;
      ctx.db.send(sql`update keys set policies = ${policies} where id = ${id}`);
      ctx.record({ type: 'key.policy_set', data: { name: key.name, tool, rule } });
      ctx.wake(keyTopic(id));
      return { key: keyView(await findKey(ctx, id)) };
    },
  });
}
