import type { Input, OperationName, Result } from '../src/contract.ts';
import type { Call } from './clients.ts';
import { present } from './present.ts';
import type { Table } from './table.ts';
import { type Random, seeded } from './words.ts';

/** Times `call`, files the time under `label`, and gives the call's result. */
export type Time = <Value>(label: string, call: () => Promise<Value>) => Promise<Value>;

export type TimedCall = <Name extends OperationName>(
  name: Name,
  input?: Input<Name>,
  label?: string,
) => Promise<Result<Name>>;

/** `call`, with each use timed under its label, which by default is the operation's name. */
export const timing =
  (call: Call, time: Time): TimedCall =>
  (name, input, label = name) =>
    time(label, () => call(name, input));

export const percentile = (values: number[], percent: number) =>
  present(values.toSorted((a, b) => a - b)[Math.floor((values.length * percent) / 100)], 'sample');

/** A table of the median milliseconds of all that `round` times. The targets take turns, so that noise falls on all alike. */
export async function medians<Target extends { name: string }>(
  targets: Target[],
  round: (target: Target, random: Random, time: Time) => Promise<void>,
  { warmUp, rounds, digits }: { warmUp: number; rounds: number; digits: number },
): Promise<Table> {
  const random = seeded(Number(process.env.SEED ?? 1));
  const samples = new Map<string, Map<Target, number[]>>();
  for (let count = -warmUp; count < rounds; count++) {
    for (const target of targets) {
      await round(target, random, async (label, call) => {
        const start = performance.now();
        const result = await call();
        const ms = performance.now() - start;
        if (count >= 0) samples.getOrInsert(label, new Map()).getOrInsert(target, []).push(ms);
        return result;
      });
    }
  }
  const cell = (times?: number[]) => (times ? percentile(times, 50).toFixed(digits) : '');
  return [
    ['Median ms', ...targets.map(({ name }) => name)],
    ...[...samples].map(([label, taken]) => [label, ...targets.map((target) => cell(taken.get(target)))]),
  ];
}
