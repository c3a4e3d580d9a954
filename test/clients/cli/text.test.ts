import * as fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { table } from '../../../src/clients/cli/table.ts';
import { harmless } from '../../../src/clients/cli/text.ts';
import { exactJson } from '../../../src/core/text.ts';

const nasty = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary-ascii', maxLength: 1 }),
    fc.constantFrom('\x9b', '\x85', '\u202e', '\u2067'),
  ),
});

test('no text keeps a character that a terminal obeys, and JSON keeps its value', async () => {
  await fc.assert(
    fc.property(nasty, (text) => {
      expect(harmless(text) + exactJson(text)).not.toMatch(/[^\P{Cc}\n]|[\u202e\u2067]/u);
      expect(JSON.parse(exactJson({ text }))).toEqual({ text });
    }),
  );
});

const COLUMNS = [
  { heading: 'REF', cell: () => 'T-1' },
  { heading: 'TITLE', cell: ([title]) => title, elastic: true },
  { heading: 'END', cell: () => '|' },
  { heading: 'LABELS', cell: ([, labels]) => labels, optional: true },
];

test('a table fits the screen and stays aligned, whatever the script', async () => {
  const text = fc.string({
    unit: fc.constantFrom('a', ' ', '\n', '日', '👩‍👩‍👧', 'e\u0301', '🇫🇷'),
    maxLength: 60,
    size: 'max',
  });
  const rows = fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.property(rows, fc.integer({ min: 20, max: 120 }), (rows, screen) => {
      const [, ...lines] = table(rows, COLUMNS, screen).split('\n');
      expect(lines).toHaveLength(rows.length);
      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(screen);
      expect(new Set(lines.map((line) => stringWidth(line.split('|')[0]))).size).toBe(1);
    }),
  );
});

test('a narrow screen loses optional columns before the title is cut, and a pipe loses nothing', () => {
  const rows = [['A title of some length', 'bug']];
  expect(table(rows, COLUMNS, 32)).toMatch(/\nT-1 {2}A title of some length {2}\|$/);
  expect(table(rows, COLUMNS, 20)).toMatch(/\nT-1 {2}A title o… {2}\|$/);
  expect(table(rows, COLUMNS, Number.POSITIVE_INFINITY)).toMatch(/some length {2}\| {4}bug$/);
});
