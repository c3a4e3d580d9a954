import type { Command } from 'commander';
import { call } from '../api.ts';
import { clientCommand, print } from '../command.ts';

export function pause(program: Command): void {
  clientCommand(program, 'pause [reason...]', "refuse every agent's writes until you resume", [
    'pause the deploy is broken',
  ]).action(async (reason: string[], options) =>
    print(
      options,
      await call('pause_agents', { reason: reason.join(' ') }),
      () => 'Agents are paused. `nightdesk resume` lets them work again.',
    ),
  );
  clientCommand(program, 'resume', 'let agents work again', ['resume']).action(async (options) =>
    print(options, await call('resume_agents', {}), ({ resumed }) =>
      resumed ? 'Agents can work again.' : 'Agents were not paused.',
    ),
  );
}
