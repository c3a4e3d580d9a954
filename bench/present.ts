/** `value`, which the benchmark cannot go on without. `what` names it in the error. */
export function present<Value>(value: Value | null | undefined, what: string): Value {
  if (value === null || value === undefined) throw new Error(`The benchmark found no ${what}.`);
  return value;
}
