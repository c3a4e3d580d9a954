// Draws the first table of docs/performance.md as docs/images/peers.svg.

import { readFileSync, writeFileSync } from 'node:fs';
import { present } from './present.ts';

const docs = new URL('../docs/', import.meta.url);
const [table] = present(/(^\|.*\n)+/m.exec(readFileSync(new URL('performance.md', docs), 'utf8')), 'table');
const [head = [], , ...rows] = table
  .trim()
  .split('\n')
  .map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
const programs = head.slice(1, -1);
const calls = rows.filter(([label]) => !label?.includes('MB'));

const [WIDTH, LEFT, RIGHT, TOP, ROW] = [760, 160, 670, 86, 38];
const COLOURS = ['#4f46e5', '#d97706', '#0d9488', '#8b8b96'];
const TICKS = [1, 10, 100, 1000];
const [LEAST, MOST] = [0.4, 5000];
const bottom = TOP + calls.length * ROW;

const xOf = (ms: number) =>
  Math.round(LEFT + ((RIGHT - LEFT) * Math.log(ms / LEAST)) / Math.log(MOST / LEAST));
const text = (x: number, y: number, words = '', more = '') =>
  `<text x="${x}" y="${y}" ${more}>${words}</text>`;
const dot = (x: number, y: number, index: number) =>
  `<circle cx="${x}" cy="${y}" r="6" fill="${COLOURS[index]}" stroke="#fff"/>`;

function row([label, ...cells]: string[], index: number) {
  const y = TOP + (index + 0.5) * ROW;
  const times = cells.slice(0, -1).map(Number);
  const [ours = 0, ...theirs] = times;
  const best = Math.min(...theirs.filter(Boolean));
  return [
    text(20, y + 4, label),
    `<path d="M${xOf(ours)} ${y}H${xOf(best)}" stroke="#c7d2fe" stroke-width="3"/>`,
    text(xOf(ours) - 11, y + 4, ours.toFixed(1), `text-anchor="end" fill="${COLOURS[0]}"`),
    ...times.flatMap((ms, program) => (ms ? dot(xOf(ms), y, program) : [])),
    text(WIDTH - 20, y + 4, cells.at(-1), 'text-anchor="end" font-weight="600"'),
  ];
}

const parts = [
  `<rect width="100%" height="100%" rx="8" fill="#fff"/>`,
  text(20, 30, 'One call at 10,000 tasks: the median, on a log scale', 'font-size="15" font-weight="600"'),
  ...programs.flatMap((name, index) => [dot(26 + index * 120, 56, index), text(38 + index * 120, 60, name)]),
  text(WIDTH - 20, TOP - 4, head.at(-1), 'text-anchor="end" fill="#666"'),
  ...TICKS.flatMap((ms) => [
    `<path d="M${xOf(ms)} ${TOP}V${bottom}" stroke="#e5e5ea"/>`,
    text(xOf(ms), bottom + 18, `${ms.toLocaleString('en')} ms`, 'text-anchor="middle" fill="#666"'),
  ]),
  ...calls.flatMap(row),
];
writeFileSync(
  new URL('images/peers.svg', docs),
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 34}" font-family="system-ui, sans-serif" font-size="13" fill="#222">
<title>Nightdesk beside its peers</title>
${parts.join('\n')}
</svg>
`,
);
