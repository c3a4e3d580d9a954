import type { Command } from 'commander';
import type { Result } from '../../../contract.ts';
import { call } from '../api.ts';
import { clientCommand, listed, print } from '../command.ts';
import { keepLogin } from '../server.ts';
import { paragraphs, wrapped } from '../text.ts';
import { keyFacts, keyTable } from '../views/key.ts';
import { paged } from '../views/page.ts';

/** The options of `create_key` that `key create` and `connect` share. */
export const withGrant = (command: Command, defaultTools: string) =>
  command
    .addOption(listed('--tools <toolsets>', `of work, day and calendar; by default ${defaultTools}`))
    .option('--project <title>', 'the key sees nothing outside this project')
    .option('--delegate', 'the agent may queue work for you without asking')
    .option('--scope <scope>', 'write (the default) or read')
    .option('--expires <when>', '90d (the default), 12w, 1y, a date, or never');

const findKey = async (key: string) => (await call('get_key', { key })).key;

const newSecret = (made: Result<'create_key'>) =>
  paragraphs(
    wrapped(`The key of ${made.name} (${keyFacts(made)}). It is shown only now.`),
    `  ${made.key}`,
    made.person && 'It has all your rights. Never give it to an agent.',
  );

export function key(program: Command): void {
  const keys = program.command('key').description('make, list, revoke and regenerate keys');

  withGrant(
    clientCommand(keys, 'create <name>', 'make a key for the agent of that name', [
      'key create reviewer --scope read --project Shop',
      'key create laptop --person --expires 1y',
    ]),
    'work',
  )
    .option('--person', 'the key acts as you, for your own scripts and machines')
    .option('--rate-limit <calls>', 'calls a minute; 0 for no limit')
    .option('--shared', "the agent also takes other people's project tasks")
    .action(async (name: string, { json, rateLimit, ...grant }) =>
      print({ json }, await call('create_key', { name, rate_limit: rateLimit, ...grant }), newSecret),
    );

  clientCommand(keys, 'list', 'list your live keys', ['key list --all'])
    .alias('ls')
    .option('--all', 'revoked and expired keys too')
    .option('--cursor <cursor>', 'go on from an earlier page')
    .action(async ({ json, ...filters }) =>
      print({ json }, await call('list_keys', { ...filters, limit: 200 }), (page) =>
        paged(page, keyTable, 'You have no keys.'),
      ),
    );

  clientCommand(keys, 'revoke <key>', 'end a key, named by its name, prefix or id, and all that it made', [
    'key revoke reviewer',
  ]).action(async (named: string, options) => {
    const result = await call('revoke_key', { id: (await findKey(named)).id });
    print(options, result, ({ revoked }) => `Revoked ${revoked.map(({ name }) => name).join(', ')}.`);
  });

  clientCommand(keys, 'restore <key>', 'let a key write again after it ignored its rate limit', [
    'key restore reviewer',
  ]).action(async (named: string, options) =>
    print(
      options,
      await call('restore_key', { id: (await findKey(named)).id }),
      ({ key }) => `${key.name} may write.`,
    ),
  );

  clientCommand(keys, 'regenerate <key>', 'give a key a new secret; the old one stops at once', [
    'key regenerate claude-code',
  ]).action(async (named: string, options) => {
    const { id, prefix } = await findKey(named);
    const made = await call('regenerate_key', { id });
    print(options, made, newSecret);
    keepLogin(prefix, made.key);
  });
}
