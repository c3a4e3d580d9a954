import { once } from 'node:events';
import { createServer, globalAgent } from 'node:http';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { faultsOf } from '../../../../src/clients/faults.ts';
import { split } from '../../../../src/features/planner/calendars/ical/components.ts';
import { eventsOf } from '../../../../src/features/planner/calendars/ical/read.ts';
import { guardedAgents } from '../../../../src/platform/outbound.ts';
import { fetchFeed } from '../../../../workers/fetch-feed.ts';
import { post } from '../../../support/client.ts';
import { ALLOW_LOOPBACK } from '../../../support/receiver.ts';
import { useServer } from '../../../support/server.ts';
import { EUROPE, event, GOOGLE, ICLOUD, ics, OUTLOOK, zone } from './files.ts';

const server = useServer({ worker: true, env: ALLOW_LOOPBACK });

const inParis = () => server.workspace({ timezone: 'Europe/Paris' });
const titlesOn = async (caller, date) => (await caller.get_day({ date })).blocks.map(({ title }) => title);
const meeting = (title, ...lines) =>
  event(`SUMMARY:${title}`, 'DTSTART:20990105T090000Z', 'DTEND:20990105T100000Z', ...lines);
const DATE = '2099-01-05';

async function march(caller) {
  const weeks = await Promise.all(
    ['02', '09', '16', '23', '30'].map((day) => caller.get_week({ date: `2026-03-${day}` })),
  );
  return weeks.flatMap(({ days }) =>
    days.flatMap(({ date, blocks }) =>
      blocks.map(
        ({ title, start, end }) =>
          `${date.slice(5)} ${start ? `${start.slice(-5)}-${end.slice(-5)}` : 'all day'} ${title}`,
      ),
    ),
  );
}

/** Someone's calendar server, on loopback. */
async function startFeed(body) {
  const feed = { body, status: 200, headers: {}, requests: [] };
  const http = createServer((request, response) => {
    feed.requests.push(request.headers);
    if (feed.status === 0) request.socket.destroy();
    else response.writeHead(feed.status, feed.headers).end(feed.body);
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');
  onTestFinished(() => http.close().closeAllConnections());
  return Object.assign(feed, { url: `http://127.0.0.1:${http.address().port}/SECRET.ics?key=SECRET` });
}

async function settled(person, { sql } = server) {
  await expect
    .poll(() =>
      sql(
        'select from outbox where workspace_id = $1 union all select from calendars where workspace_id = $1 and refresh_at <= now()',
        [person.workspaceId],
      ),
    )
    .toEqual([]);
  return (await person.list_calendars()).items[0];
}

test.each([
  [
    'Google',
    GOOGLE,
    [
      '03-02 15:00-15:15 Standup',
      '03-05 all day Conference',
      '03-06 all day Conference',
      '03-09 14:00-14:15 Standup',
      '03-12 16:00-17:00 Standup, moved',
      '03-19 22:00-07:30 Night train',
      '03-20 22:00-07:30 Night train',
      '03-25 14:00-14:15 Standup',
      '03-30 15:00-15:15 Standup',
    ],
  ],
  [
    'Outlook',
    OUTLOOK,
    [
      '03-03 17:00-17:30 Sync',
      '03-05 all day Home office',
      '03-10 16:00-16:30 Sync',
      '03-11 all day Home office',
      '03-13 14:00-15:00 Caption',
      '03-19 all day Home office',
      '03-23 all day Leave',
      '03-27 10:00-11:00 Custom',
      '03-30 10:00-11:00 Custom',
    ],
  ],
  [
    'iCloud',
    ICLOUD,
    [
      '03-07 11:00-12:00 Swimming 🏊',
      '03-09 07:30-08:00 Floating',
      '03-10 18:00-18:30 Swimming 🏊',
      '03-14 15:00-17:00 Later swim',
      '03-17 all day Birthday',
      '03-21 15:00-17:00 Later swim',
      '03-24 10:00-11:00 Dentist',
      '03-25 17:00-17:00 File taxes',
      '03-26 all day Renew',
    ],
  ],
])('a file from %s lands on the right local times, however it was saved', async (name, file, expected) => {
  const ada = await inParis();
  expect((await ada.add_calendar({ name, ics: file })).calendar.warnings).toBeUndefined();
  expect(await march(ada)).toEqual(expected);
  const lowered = file.replace(/^(?!London)[A-Z-]+(?=[:;])|(?<=^(?:BEGIN|END|RRULE|STATUS):).*/gm, (word) =>
    word.toLowerCase(),
  );
  await ada.update_calendar({ calendar: name, ics: `\ufeff\n${lowered.replaceAll('\r\n', '\n\n')}` });
  expect(await march(ada)).toEqual(expected);
});

test("a series keeps its wall time across changes of the clocks, by a zone's name or by the file's rules", async () => {
  const zones = [
    ['Mine', 'Europe/Paris'],
    ['AUS Eastern Standard Time', 'Australia/Sydney'],
    ['America/Santiago'],
    ['Australia/Lord_Howe'],
  ];
  const start = fc
    .integer({ min: 0, max: 365 * 48 })
    .map((halves) => Temporal.PlainDateTime.from('2026-01-01').add({ minutes: 30 * halves }));
  await fc.assert(
    fc.property(fc.constantFrom(...zones), start, async ([tzid, name = tzid], first) => {
      const stamp = first.toString().replace(/[-:]/g, '');
      const file = ics(
        zone('Mine', ...EUROPE),
        event(`DTSTART;TZID=${tzid}:${stamp}`, 'RRULE:FREQ=DAILY;COUNT=370'),
      );
      const { events } = await eventsOf(await split(file), Date.UTC(2026, 0));
      expect(events[0].times.map(([starts]) => starts)).toEqual(
        Array.from({ length: 370 }, (_, days) => first.add({ days }).toZonedDateTime(name).epochMilliseconds),
      );
    }),
    { numRuns: 25, examples: zones.map((pair) => [pair, Temporal.PlainDateTime.from('2026-01-01T02:00')]) },
  );
});

test('an event of any length shows on its first and last day, and on no day beyond', async () => {
  const ada = await inParis();
  const last = Temporal.PlainDate.from(DATE);
  const firsts = [0, 7, 8, 63, 64, 511, 512, 4095, 4096, 20_000].map((days) =>
    last.subtract({ days }).toString(),
  );
  const parts = firsts.map((first) =>
    event(`SUMMARY:${first}`, `DTSTART;VALUE=DATE:${first.replaceAll('-', '')}`, 'DTEND;VALUE=DATE:20990106'),
  );
  await ada.add_calendar({ name: 'Long', ics: ics(parts) });
  expect((await titlesOn(ada, DATE)).sort()).toEqual(firsts.toSorted());
  expect(await titlesOn(ada, '2099-01-06')).toEqual([]);
  expect(await titlesOn(ada, firsts.at(-1))).toEqual([firsts.at(-1)]);
});

test('events are read-only, take up free time, and show only to their person and to agents with the toolset', async () => {
  const ada = await inParis();
  const details = [
    'LOCATION:Room 4',
    'DESCRIPTION:Bring\\nfigures',
    'ATTENDEE;CN="Lee, Pat":mailto:p@example.com',
    'ATTENDEE:mailto:q@example.com',
  ];
  const lunch = event(
    'SUMMARY:Open lunch',
    'DTSTART:20990105T103000Z',
    'DURATION:PT1H',
    'TRANSP:TRANSPARENT',
  );
  await ada.add_calendar({ name: 'Work', ics: ics(meeting('Budget', ...details), lunch) });
  await ada.add_frame({ title: 'Focus', start: '09:00', end: '13:00', buffer_minutes: 10 });
  const [seeing, blind] = [
    await ada.agent('a', { tools: ['day', 'calendar'] }),
    await ada.agent('b', { tools: ['day'] }),
  ];

  const day = await seeing.get_day({ date: DATE });
  expect(day.blocks).toMatchObject([
    {
      type: 'calendar_event',
      read_only: true,
      calendar: 'Work',
      start: `${DATE} 10:00`,
      location: 'Room 4',
      description: 'Bring\nfigures',
      attendees: ['Lee, Pat', 'q@example.com'],
    },
    { title: 'Open lunch', free: true },
  ]);
  expect(day.frames[0].available_slots.map(({ minutes }) => minutes)).toEqual([50, 110]);
  expect(await blind.get_day({ date: DATE })).toMatchObject({ blocks: [], frames: day.frames });
  expect(JSON.stringify(await blind.get_week({ date: DATE }))).not.toContain('Budget');
  expect((await seeing.refused.schedule_task({ task: day.blocks[0].id, date: DATE })).code).toBe('read_only');
  expect((await seeing.refused.list_calendars()).code).toBe('forbidden');

  const bob = await ada.member('bob', 'owner');
  expect(await titlesOn(bob, DATE)).toEqual([]);
  expect((await bob.refused.delete_calendar({ calendar: (await settled(ada)).id })).code).toBe('not_found');
  await ada.delete_calendar({ calendar: 'work' });
  expect(await titlesOn(ada, DATE)).toEqual([]);
});

test("an invitation that the calendar's person declined is free, and one that others declined is not", async () => {
  const ada = await server.workspace();
  const declined = (who) => `ATTENDEE;CN="Doe: J";PARTSTAT=DECLINED:${who}`;
  const crowd = Array.from({ length: 2000 }, (_, n) => declined(`mailto:${'x'.repeat(100)}${n}@example.com`));
  const file = ics(
    'X-WR-CALNAME:ada@work.example',
    meeting('By her email', 'TRANSP:OPAQUE', declined(`MAILTO:${(await ada.whoami()).email.toUpperCase()}`)),
    meeting(
      'By others',
      'ATTENDEE;PARTSTAT=ACCEPTED:mailto:ada@work.example',
      declined('mailto:bo@work.example'),
    ),
    meeting('In a crowd', ...crowd, declined('mailto:ada@work.example')),
    meeting('On iCloud', 'ATTENDEE;EMAIL=ada@work.example;PARTSTAT=DECLINED:/1/principal/'),
  );
  await ada.add_calendar({ name: 'Work', ics: file });
  const { blocks } = await ada.get_day({ date: DATE });
  expect(blocks.map(({ title, free = false }) => [title, free]).sort()).toEqual([
    ['By her email', true],
    ['By others', false],
    ['In a crowd', true],
    ['On iCloud', true],
  ]);
});

test('what cannot be read or never ends is bounded or named, and the rest is kept', async () => {
  const ada = await inParis();
  const { calendar } = await ada.add_calendar({
    name: 'Odd',
    ics: ics(
      meeting('Daily', 'RRULE:FREQ=DAILY;COUNT=999999999'),
      meeting('Never again', 'RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30'),
      meeting('Each second', 'RRULE:FREQ=SECONDLY'),
      meeting('Bad rule', 'RRULE:FREQ=OFTEN'),
      event('SUMMARY:Bad date', 'DTSTART:20990231T090000Z'),
      event('SUMMARY:Bad zone', 'DTSTART;TZID=Moon Base:20990105T090000'),
    ),
  });
  expect(calendar.warnings).toEqual([
    '"Bad date" is left out: "20990231T090000Z" is no date.',
    '"Bad zone" is left out: its time zone "Moon Base" is unknown.',
    '"Each second" is left out: it repeats too often.',
    '"Bad rule" is left out: its RRULE is not valid.',
  ]);
  expect(await titlesOn(ada, DATE)).toEqual(['Daily', 'Never again']);
  expect(await titlesOn(ada, '2103-12-31')).toEqual(['Daily']);

  const endless = Array.from({ length: 60 }, (_, n) => meeting(n, 'RRULE:FREQ=HOURLY;INTERVAL=8'));
  for (const [file, why] of [
    ['<html>Sign in</html>', 'not an iCalendar'],
    [GOOGLE.slice(0, 500), 'cut short'],
    [ics(event('SUMMARY:No time')), 'it has no DTSTART'],
    [ics(meeting('Dates', `RDATE:${Array(20_000).fill('20990105T090000Z')}`)), 'too large'],
    [ics(endless), 'over 250000 occurrences'],
  ])
    expect((await ada.refused.update_calendar({ calendar: 'Odd', ics: file })).message).toContain(why);
  expect(await titlesOn(ada, DATE)).toEqual(['Daily', 'Never again']);
});

test('a feed is refreshed in its turn, and a failure keeps the last good copy, shows in health and gives nothing away', async () => {
  const ada = await inParis();
  const agent = await ada.agent('claude', { tools: ['work', 'day', 'calendar'] });
  const feed = await startFeed(ics(meeting('First'), meeting('Stays')));
  await ada.add_calendar({
    name: 'Work',
    url: feed.url,
    username: 'ada',
    password: 'SECRET',
    idempotency_key: 'k',
  });
  expect(await settled(ada)).toMatchObject({ events: 2, host: new URL(feed.url).host });

  const good = { status: 200, headers: {} };
  const packed = { status: 200, headers: { 'content-encoding': 'gzip' } };
  for (const [reply, why] of [
    [{ status: 401 }, 'answered 401'],
    [{ status: 0 }, 'ECONNRESET'],
    [{ status: 302, headers: { location: feed.url } }, 'redirects more than 5 times'],
    [{ status: 302, headers: { location: 'file:///SECRET' } }, 'The request failed'],
    [{ ...good, body: GOOGLE.slice(0, 500) }, 'cut short'],
    [{ ...packed, body: gzipSync(Buffer.alloc(21 * 1024 * 1024)) }, 'over 20 MB'],
  ]) {
    Object.assign(feed, reply);
    await ada.refresh_calendar({ calendar: 'Work' });
    expect((await settled(ada)).last_error).toContain(why);
    const health = await agent.get_health();
    expect(faultsOf(health)).toEqual([
      expect.stringMatching(`The calendar Work could not be refreshed.*${why}`),
    ]);
    expect(JSON.stringify(health)).not.toMatch(/SECRET|127\.0/);
    expect(await titlesOn(agent, DATE)).toEqual(['First', 'Stays']);
  }
  const refusal = await ada.refused.add_calendar({ name: 'Slip', url: 'htps://example.com/SECRET' });
  const stored = await server.sql(
    'select to_json(e) from events e union all select to_json(r) from saved_replies r',
  );
  expect(JSON.stringify([refusal, stored, await ada.list_calendars()])).not.toContain('SECRET');

  const folded = Buffer.from(ics(meeting('CafÃ\r\n ©'), meeting('Stays')), 'latin1');
  Object.assign(feed, packed, { body: gzipSync(folded) });
  await server.sql('update calendars set refresh_at = now() where workspace_id = $1', [ada.workspaceId]);
  await server.sweep();
  await settled(ada);
  expect(await titlesOn(ada, DATE)).toEqual(['Café', 'Stays']);
  expect((await ada.get_health()).failing_calendars).toBeUndefined();
});

test('a password goes to its own site only, and an export keeps the events without it or the address', async () => {
  const ada = await inParis();
  const [home, other] = [await startFeed(), await startFeed(ics(meeting('Moved')))];
  Object.assign(home, { status: 302, headers: { location: other.url } });
  await ada.add_calendar({ name: 'Work', url: home.url.replace('//', '//ada:SE%40CRET@') });
  await settled(ada);
  await ada.update_calendar({ calendar: 'Work', url: other.url });
  await settled(ada);
  const heard = ({ requests }) => [...new Set(requests.map(({ authorization }) => authorization))];
  expect([heard(home), heard(other)]).toEqual([[`Basic ${btoa('ada:SE@CRET')}`], [undefined]]);

  const text = await (
    await post(`${server.url}/api/v1/export_workspace`, ada.key, { format: 'json' })
  ).text();
  expect(text).not.toMatch(/SECRET|127\.0/);
  const again = await inParis();
  await again.import_tasks({ files: [{ path: 'export.json', text }] });
  await server.sweep();
  expect((await settled(again)).host).toBeUndefined();
  expect(await titlesOn(again, DATE)).toEqual(['Moved']);
});

describe('under the default settings', () => {
  const guarded = useServer({ worker: true });

  test('a private address is never connected to', async () => {
    const ada = await guarded.workspace();
    const feed = await startFeed(GOOGLE);
    for (const url of [
      feed.url,
      feed.url.replace('127.0.0.1', 'localhost'),
      feed.url.replace('http', 'webcal'),
    ])
      await ada.add_calendar({ name: url.slice(0, 12), url });
    await settled(ada, guarded);
    expect((await ada.get_health()).failing_calendars.map(({ last_error }) => last_error)).toEqual(
      Array(3).fill(expect.stringContaining('NIGHTDESK_ALLOW_PRIVATE_URLS=1')),
    );
    expect(feed.requests).toEqual([]);
  });

  test('nor is one that an allowed feed redirects to', async () => {
    const [allowed, inside] = [await startFeed(), await startFeed(GOOGLE)];
    Object.assign(allowed, { status: 302, headers: { location: inside.url } });
    const guard = guardedAgents(guarded.app.settings);
    const agentFor = (url) => (url.href === allowed.url ? globalAgent : guard(url));
    await expect(fetchFeed(allowed.url, {}, agentFor, new AbortController().signal)).rejects.toThrow(
      'is private',
    );
    expect([allowed.requests.length, inside.requests.length]).toEqual([1, 0]);
  });
});
