// The import rule: adapters and workers → features → core → platform, and clients over HTTP only.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../src/platform/package.ts';

const IMPORT = /(?:^(?:import|export)\s+(type\s)?[^'";]*?from\s+|^import\s+|\bimport\()'([^']+)'/gm;

const imports = ['src', 'workers'].flatMap((top) =>
  readdirSync(join(packageRoot, top), { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => {
      const from = join(top, file);
      return [...readFileSync(join(packageRoot, from), 'utf8').matchAll(IMPORT)].map(
        ([, typeOnly, target]) => ({
          from,
          to: target.startsWith('.') ? join(dirname(from), target) : target,
          typeOnly: Boolean(typeOnly),
        }),
      );
    }),
);

const local = imports.filter(({ to }) => /^(src|workers|db)\//.test(to));
const breaches = (list, isBreach) => list.filter(isBreach).map(({ from, to }) => `${from} → ${to}`);
const areaOf = (file) => /^src\/features\/([^/]+)\//.exec(file)?.[1];

/** In the order in which they build on one another. An operation may use any of them. */
const AREAS = 'people runs tasks decisions controls queue notifications planner transfer guidance'.split(' ');

test('the imports are found', () => {
  expect(local).toContainEqual({ from: 'src/app.ts', to: 'src/core/pipeline.ts', typeOnly: false });
  expect(local).toContainEqual({
    from: 'src/commands/index.ts',
    to: 'src/commands/start.ts',
    typeOnly: false,
  });
});

test.each([
  ['src/platform/', /^(db|src\/platform)\//],
  ['src/core/', /^(db|src\/(platform|core))\//],
  ['src/features/', /^(db|src\/(platform|core|features))\//],
  ['src/adapters/', /^(db\/|src\/(platform|core|features|adapters)\/|src\/app\.ts)/],
  ['workers/', /^(db\/|workers\/|src\/(platform|core|features|adapters)\/|src\/app\.ts)/],
])('%s imports only what is beneath it', (layer, allowed) => {
  expect(breaches(local, ({ from, to }) => from.startsWith(layer) && !allowed.test(to))).toEqual([]);
});

test('clients take only types and a few plain modules from the server', () => {
  const plain =
    /^src\/(clients\/|core\/(decision-kinds|dollars|errors|guide|text|words)\.ts|platform\/(home|invocation|on-path|package|programs|setup-error|shell|stored-login)\.ts)/;
  const allowed = ({ to, typeOnly }) =>
    plain.test(to) || (typeOnly && /^(src\/contract|db\/shapes)\.ts$/.test(to));
  expect(breaches(local, (edge) => edge.from.startsWith('src/clients/') && !allowed(edge))).toEqual([]);
});

test('the areas are those that are listed', () => {
  expect(readdirSync(join(packageRoot, 'src/features')).sort()).toEqual(AREAS.toSorted());
});

test('an area is entered only through its index or its list of operations', () => {
  const bypasses = ({ from, to }) =>
    areaOf(to) && areaOf(to) !== areaOf(from) && !/^src\/features\/\w+\/(index|operations)\.ts$/.test(to);
  expect(breaches(local, bypasses)).toEqual([]);
});

test.each(AREAS)("what %s's index exports uses only the areas before it", (area) => {
  const reached = new Set([`src/features/${area}/index.ts`]);
  for (const file of reached)
    for (const { from, to } of local) if (from === file && areaOf(to) === area) reached.add(to);
  const usesLater = ({ from, to }) => reached.has(from) && AREAS.indexOf(areaOf(to)) > AREAS.indexOf(area);
  expect(reached.size).toBeGreaterThan(1);
  expect(breaches(local, usesLater)).toEqual([]);
});

test('the queue, runs and decisions do not know the planner', () => {
  const knows = ({ from, to }) =>
    ['queue', 'runs', 'decisions'].includes(areaOf(from)) && areaOf(to) === 'planner';
  expect(breaches(local, knows)).toEqual([]);
});

test('features and core know no transport', () => {
  const transport = /^(koa|@koa\/|@slack\/|bullmq|ioredis|@modelcontextprotocol\/|node:https?$)/;
  expect(
    breaches(imports, ({ from, to }) => /^src\/(features|core)\//.test(from) && transport.test(to)),
  ).toEqual([]);
});
