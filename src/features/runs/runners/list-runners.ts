import { operation } from '../../../core/operation.ts';
import { readRunners } from './runner.ts';

export const listRunners = operation({
  name: 'list_runners',
  description: 'List your runners: which are alive, when they next wake, and which missed a night.',
  returns: '{items, total}, all on one page',
  callers: 'people',
  effect: 'reads',
  input: {},
  async run(ctx) {
    const items = await readRunners(ctx);
    return { items, total: items.length };
  },
});
