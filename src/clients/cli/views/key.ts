import type { Result } from '../../../contract.ts';
import { table } from '../table.ts';
import { joined, localTime } from '../text.ts';

type Key = Result<'list_keys'>['items'][number];

const day = (instant: string | undefined) => (instant ? localTime(instant).slice(0, 10) : 'never');

export const rules = (key: Key) =>
  Object.entries(key.policies ?? {}).map(([tool, rule]) => `${tool}: ${rule}`);

const rights = (key: Key) =>
  joined(', ', [
    key.person ? 'acts as you' : key.tools?.join(' and '),
    key.scope === 'read' && 'read only',
    ...rules(key),
  ]);

export const keyFacts = (key: Key) =>
  joined(', ', [rights(key), key.project && `only in ${key.project}`, `expires ${day(key.expires_at)}`]);

export const keyTable = (keys: Key[]) =>
  table(keys, [
    { heading: 'KEY', cell: (key) => key.prefix },
    { heading: 'NAME', cell: (key) => key.name, elastic: true },
    {
      heading: 'STATUS',
      cell: (key) => (key.status === 'live' ? key.writes_disabled && 'writes disabled' : key.status),
    },
    { heading: 'RIGHTS', cell: rights, optional: true },
    { heading: 'PROJECT', cell: (key) => key.project, optional: true },
    { heading: 'EXPIRES', cell: (key) => day(key.expires_at), optional: true },
    { heading: 'LAST USED', cell: (key) => day(key.last_used_at), optional: true },
  ]);
