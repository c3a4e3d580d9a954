import { operation } from '../../core/operation.ts';
import { settingsView } from './settings.ts';

export const getSettings = operation({
  name: 'get_settings',
  description: 'Your name, time zone, night hours and night budget.',
  returns: '{settings}',
  callers: 'people',
  effect: 'reads',
  input: {},
  async run(ctx) {
    return { settings: await settingsView(ctx) };
  },
});
