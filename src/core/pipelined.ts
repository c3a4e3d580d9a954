// A handler's last read can be sent to Postgres together with the commit. That saves a round trip, and frees its locks sooner.

/** Puts a read in a field of the result without waiting for it. It must send its one statement at once. */
export function pipelined<Value>(read: Promise<Value>): Promise<Value> {
  // If the statement fails, the commit does, and nobody is left to wait for this.
  read.catch(() => {});
  return read;
}

export type Resolved<Result> = { [Field in keyof Result]: Awaited<Result[Field]> };

/** The result, once its pipelined fields have their values. */
export async function resolveFields(result: object): Promise<object> {
  for (const [field, value] of Object.entries(result))
    if (value instanceof Promise) Object.assign(result, { [field]: await value });
  return result;
}
