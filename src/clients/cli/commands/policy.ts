import type { Command } from 'commander';
import type { Result } from '../../../contract.ts';
import { call } from '../api.ts';
import { clientCommand, print } from '../command.ts';
import { lines } from '../text.ts';
import { rules } from '../views/key.ts';

const view = ({ key }: Result<'set_policy'>) =>
  lines(...rules(key)) || `${key.name} has no rules, so the defaults hold.`;

export function policy(program: Command): void {
  clientCommand(
    program,
    'policy <key> [tool] [rule]',
    "show a key's policies, or set one to allow, ask, deny or default",
    [
      'policy claude-code',
      'policy claude-code complete_task ask',
      "policy reviewer '*' deny",
      'policy planner delegate allow',
    ],
  ).action(async (key: string, tool: string | undefined, rule: string | undefined, options) => {
    print(
      options,
      tool === undefined ? await call('get_key', { key }) : await call('set_policy', { key, tool, rule }),
      view,
    );
  });
}
