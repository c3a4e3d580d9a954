import { z } from 'zod';
import type { Context } from './context.ts';
import { Refusal } from './errors.ts';
import { line } from './fields.ts';
import { jsonSchemaOf } from './parse.ts';
import type { Resolved } from './pipelined.ts';
import type { ReadOn } from './size.ts';

const WRITE_ARGUMENTS = {
  idempotency_key: line(200).optional(),
  dry_run: z.boolean().optional(),
};

/** How many `bulk` calls a process runs at once. */
export const BULK_CALLS = 2;

interface Definition<Name extends string, Shape extends z.ZodRawShape, Result extends object> {
  name: Name;
  /** When to use it, in a line or two. Agents read this. */
  description: string;
  /** The result in a few words, for the reference. */
  returns: string;
  callers: 'people' | 'agents' | 'anyone' | 'system';
  /** Makes it an MCP tool of this toolset. An agent's key must have the toolset to call it. */
  toolset?: 'work' | 'day' | 'every';
  /**
   * `adds` only adds; `sets` can be repeated to no further effect; `replaces` can too, and may overwrite or remove;
   * `reworks` may overwrite, and adds again when it is repeated.
   */
  effect: 'reads' | 'adds' | 'sets' | 'replaces' | 'reworks';
  input: Shape;
  /** Arguments that an agent is refused, and that its tool list leaves out. */
  peopleOnly?: (keyof Shape & string)[];
  /** Arguments that only a runner has a use for, and that tool lists leave out. */
  runnersOnly?: (keyof Shape & string)[];
  /** It concerns more than one project, so a key bound to a project is refused. */
  workspaceWide?: true;
  /** It is among a task key's tools. Such a key may make no other write. */
  forTaskKeys?: true;
  /** A runner's account of itself, which advances no work. The pause does not refuse it, and nobody is asked to allow it. */
  ungoverned?: true;
  /** A runner repeats it all day, so it counts as a read for the rate, and the call log keeps only its refusals. */
  heartbeat?: true;
  /** Whether tool lists show it, where that depends on the workspace. */
  listed?(ctx: Context): Promise<boolean>;
  /** Fields of the result that are shown once and never saved for a replay. */
  secrets?: string[];
  /** How an agent reads the rest of a text that was cut from the result. */
  readOn?: ReadOn;
  /** The MCP App that shows the result, in hosts that have them. It is built into `dist/<app>.html`. */
  app?: 'plan-app';
  /**
   * It may run for minutes, as an import does. It gets longer deadlines and a connection outside the pool,
   * and a workspace's bulk calls run one at a time.
   */
  bulk?: true;
  /** The largest request, where it is not the usual. */
  maxBytes?: number;
  /** Has the transaction and nothing else. It may be rolled back or run again, so it does no outside I/O. */
  run(ctx: Context, input: z.output<z.ZodObject<Shape>>): Promise<Result>;
}

export interface Operation<Name extends string = string, Input = never, Result extends object = object>
  extends Omit<Definition<Name, z.ZodRawShape, Result>, 'run'> {
  /** `input`, with the arguments that every write takes. */
  schema: z.ZodType<Record<string, unknown>>;
  jsonSchema: z.core.JSONSchema.ObjectSchema;
  run(ctx: Context, input: Input): Promise<Result>;
}

type Update = Record<string, unknown> & { clear_fields?: string[] };

function checkCleared(input: Update): void {
  const both = input.clear_fields?.find((name) => input[name] !== undefined);
  if (both)
    throw new Refusal('validation', `${both} is both given and in clear_fields. Do one or the other.`);
}

/** Defines an operation. Its tool, its REST route and its documentation all follow from this. */
export function operation<Name extends string, Shape extends z.ZodRawShape, Result extends object>(
  definition: Definition<Name, Shape, Result>,
): Operation<Name, z.output<z.ZodObject<Shape>>, Result> {
  const schema = z.object({ ...definition.input, ...(definition.effect === 'reads' ? {} : WRITE_ARGUMENTS) });
  const checked: typeof definition.run = async (ctx, input) => {
    checkCleared(input as Update);
    return definition.run(ctx, input);
  };
  const run = 'clear_fields' in definition.input ? checked : definition.run;
  return { ...definition, run, schema, jsonSchema: jsonSchemaOf(schema) };
}

export type ResultOf<Op> = Op extends Operation<string, never, infer Result> ? Resolved<Result> : never;
