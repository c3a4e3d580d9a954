import { operation } from '../../../core/operation.ts';
import { settingsView } from './settings.ts';

export const getSettings = operation({
  name: 'get_settings',
  description:
    'Your name, time zone, night hours and budget, when messages come, and the shape of your day and week.',
  returns: '{settings}',
  callers: 'people',
  effect: 'reads',
  input: {},
  async run(ctx) {
    return { settings: await settingsView(ctx) };
  },
});
