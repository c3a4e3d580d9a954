type Empty = null | undefined;

type MayBeEmpty<Value> = [Extract<Value, Empty | unknown[]>] extends [never] ? false : true;

export type Compact<Fields> = {
  [Name in keyof Fields as MayBeEmpty<Fields[Name]> extends true ? never : Name]: Fields[Name];
} & {
  [Name in keyof Fields as MayBeEmpty<Fields[Name]> extends true ? Name : never]?: Exclude<
    Fields[Name],
    Empty
  >;
};

/** Leaves out the fields that are null or an empty list, since an agent pays for every token. */
export function compact<Fields extends object>(fields: Fields): Compact<Fields> {
  const kept: Record<string, unknown> = {};
  for (const name in fields) {
    const value = fields[name];
    if (value !== null && value !== undefined && !(Array.isArray(value) && value.length === 0))
      kept[name] = value;
  }
  return kept as Compact<Fields>;
}

/** For a mark that is either there or not: `true`, or nothing. */
export const flag = (on: boolean | null | undefined) => (on ? (true as const) : undefined);

export const pick = <From, Key extends keyof From>(from: From, keys: readonly Key[]) =>
  Object.fromEntries(keys.map((key) => [key, from[key]])) as Pick<From, Key>;
