// Calendar files in the shapes that their makers export.
export const event = (...lines) => ['BEGIN:VEVENT', ...lines, 'END:VEVENT'];
export const ics = (...parts) =>
  ['BEGIN:VCALENDAR', 'VERSION:2.0', ...parts.flat(2), 'END:VCALENDAR', ''].join('\r\n');

/** As Outlook writes a zone: rules from 1601 on. */
export const zone = (name, [winter, winterRule], [summer, summerRule]) => [
  ...['BEGIN:VTIMEZONE', `TZID:${name}`, 'BEGIN:STANDARD', 'DTSTART:16010101T030000'],
  ...[
    `TZOFFSETFROM:${summer}`,
    `TZOFFSETTO:${winter}`,
    `RRULE:FREQ=YEARLY;INTERVAL=1;${winterRule}`,
    'END:STANDARD',
  ],
  ...['BEGIN:DAYLIGHT', 'DTSTART:16010101T020000', `TZOFFSETFROM:${winter}`, `TZOFFSETTO:${summer}`],
  ...[`RRULE:FREQ=YEARLY;INTERVAL=1;${summerRule}`, 'END:DAYLIGHT', 'END:VTIMEZONE'],
];

export const EUROPE = [
  ['+0100', 'BYDAY=-1SU;BYMONTH=10'],
  ['+0200', 'BYDAY=-1SU;BYMONTH=3'],
];

const york = (time) => `TZID=America/New_York:202603${time}00`;

export const GOOGLE = ics(
  ['PRODID:-//Google Inc//Google Calendar 70.9054//EN', 'X-WR-TIMEZONE:America/New_York'],
  // A changed instance may come before its series.
  event(
    'UID:a@google.com',
    `RECURRENCE-ID;${york('11T0900')}`,
    `DTSTART;${york('12T1100')}`,
    `DTEND;${york('12T1200')}`,
    'SEQUENCE:1',
    'SUMMARY:Standup\\, moved',
  ),
  event(
    'UID:a@google.com',
    `DTSTART;${york('02T0900')}`,
    `DTEND;${york('02T0915')}`,
    'RRULE:FREQ=WEEKLY;WKST=SU;UNTIL=20260330T130000Z;BYDAY=MO,WE',
    `EXDATE;${york('04T0900')},20260316T090000`,
    `EXDATE;${york('18T0900')}`,
    'SUMMARY:Standup',
    'BEGIN:VALARM',
    'SUMMARY:Alarm',
    'DURATION:PT5H',
    'END:VALARM',
  ),
  event(
    'UID:a@google.com',
    `RECURRENCE-ID;${york('23T0900')}`,
    `DTSTART;${york('23T0900')}`,
    'STATUS:CANCELLED',
  ),
  event('UID:b@google.com', 'DTSTART;VALUE=DATE:20260305', 'DTEND;VALUE=DATE:20260307', 'SUMMARY:Conference'),
  event('UID:c@google.com', 'DTSTART:20260319T210000Z', 'DTEND:20260320T063000Z', 'SUMMARY:Night train'),
  event('UID:d@google.com', 'DTSTART:20260320T120000Z', 'STATUS:CANCELLED', 'SUMMARY:Called off'),
);

const WHOLE_DAY = 'X-MICROSOFT-CDO-ALLDAYEVENT:TRUE';

export const OUTLOOK = ics(
  ['PRODID:Microsoft Exchange Server 2010', 'METHOD:PUBLISH', ...zone('Customized Time Zone', ...EUROPE)],
  event(
    'UID:1',
    'SUMMARY;LANGUAGE=en-US:Sync',
    'DTSTART;TZID=Pacific Standard Time:20260303T080000',
    'DTEND;TZID=Pacific Standard Time:20260303T083000',
    'RRULE:FREQ=WEEKLY;COUNT=2;INTERVAL=1;BYDAY=TU;WKST=SU',
  ),
  event(
    'UID:2',
    'SUMMARY:Custom',
    'DTSTART;TZID=Customized Time Zone:20260327T100000',
    'DURATION:PT1H',
    'RRULE:FREQ=DAILY;INTERVAL=3;COUNT=2',
  ),
  event(
    'UID:3',
    'SUMMARY:Caption',
    'DTSTART;TZID="(UTC-05:00) Eastern Time (US & Canada)":20260313T090000',
    'DTEND;TZID="(UTC+01:00) Amsterdam, Berlin, Bern":20260313T150000',
  ),
  event(
    'UID:4',
    'SUMMARY:Home office',
    'DTSTART;VALUE=DATE:20260305',
    'DTEND;VALUE=DATE:20260306',
    WHOLE_DAY,
    'RRULE:FREQ=WEEKLY;UNTIL=20260318T230000Z;INTERVAL=1;BYDAY=TH',
  ),
  event(
    'UID:4',
    'SUMMARY:Home office',
    'RECURRENCE-ID;TZID=W. Europe Standard Time:20260312T000000',
    'DTSTART;VALUE=DATE:20260311',
    'DTEND;VALUE=DATE:20260312',
    WHOLE_DAY,
  ),
  event(
    'UID:5',
    'SUMMARY:Leave',
    'DTSTART;TZID=Tokyo Standard Time:20260323T000000',
    'DTEND;TZID=Tokyo Standard Time:20260324T000000',
    WHOLE_DAY,
  ),
);

export const ICLOUD = ics(
  'PRODID:-//caldav.icloud.com//CALDAVJ 2116B554//EN',
  event(
    'UID:A',
    'DTSTART;TZID=Europe/London:20260307T100000',
    'DTEND;TZID=Europe/London:20260307T110000',
    'SUMMARY:Swim',
    ' ming 🏊',
    'X-APPLE-STRUCTURED-LOCATION;VALUE=URI;X-ADDRESS="1 Pool Road',
    'London";X-TITLE=The "Lido":geo:51.5,-0.1',
    'RRULE:FREQ=WEEKLY;COUNT=3',
    'RDATE;VALUE=PERIOD:20260310T170000Z/PT30M',
  ),
  event(
    'UID:A',
    'RECURRENCE-ID;RANGE=THISANDFUTURE:20260314T100000Z',
    'DTSTART;TZID=Europe/London:20260314T140000',
    'DURATION:PT2H',
    'SUMMARY:Later swim',
  ),
  event('UID:B', 'DTSTART:20260309T073000', 'DTEND:20260309T080000', 'SUMMARY:Floating'),
  event('UID:C', 'DTSTART;VALUE=DATE:19800317', 'RRULE:FREQ=YEARLY', 'SUMMARY:Birthday'),
  event('UID:D', 'SEQUENCE:2', 'DTSTART:20260324T090000Z', 'DTEND:20260324T100000Z', 'SUMMARY:Dentist'),
  event('UID:D', 'SEQUENCE:1', 'DTSTART:20260323T090000Z', 'DTEND:20260323T100000Z', 'SUMMARY:Dentist'),
  ['BEGIN:VTODO', 'UID:E', 'DUE:20260325T160000Z', 'SUMMARY:File taxes', 'END:VTODO'],
  [
    'BEGIN:VTODO',
    'UID:F',
    'DTSTART;VALUE=DATE:20260320',
    'DUE;VALUE=DATE:20260326',
    'SUMMARY:Renew',
    'END:VTODO',
  ],
  ['BEGIN:VTODO', 'UID:G', 'SUMMARY:Some day', 'END:VTODO'],
);
