import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { liveKeyNamed } from './key-named.ts';
import { keyView } from './keys.ts';

export const getKey = operation({
  name: 'get_key',
  description: 'Read one of your live keys, without its secret.',
  returns: '{key}',
  callers: 'people',
  effect: 'reads',
  workspaceWide: true,
  input: { key: line().describe('Its id, its prefix or its name') },
  async run(ctx, { key }) {
    return { key: keyView(await liveKeyNamed(ctx, key)) };
  },
});
