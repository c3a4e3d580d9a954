import type { Command } from 'commander';
import { call } from '../api.ts';
import { clientCommand, print } from '../command.ts';
import { decisionTable } from '../views/decision.ts';
import { paged } from '../views/page.ts';

export function inbox(program: Command): void {
  clientCommand(program, 'inbox', 'answer what waits for you, one key each', [
    'inbox',
    'inbox --list --kind question',
  ])
    .option('--list', 'only list them, as happens outside a terminal')
    .option('--kind <kind>', 'question, plan, completion or proposal')
    .option('--everyone', 'also those that wait for other people')
    .option('-n, --limit <count>', 'how many to list: 50, or up to 200')
    .option('--cursor <cursor>', 'go on from an earlier page')
    .action(async ({ json, list, ...filters }) => {
      const page = await call('list_decisions', filters);
      const interactive = process.stdin.isTTY && process.stdout.isTTY && !json && !list;
      if (interactive && page.items.length > 0) return (await import('../walk.ts')).walk(page, filters);
      print({ json }, page, (listed) => paged(listed, decisionTable, 'Nothing waits for you.'));
    });
}
