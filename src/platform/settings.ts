import { z } from 'zod';
import { type Environment, homeFolder, withDotenv } from './home.ts';
import { SetupError } from './setup-error.ts';

const whole = (min: number, max: number) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
};
const startingWith = (pattern: RegExp, example: string) =>
  z.string().trim().regex(pattern, `must look like ${example}`).optional();
const webAddress = z
  .url({ protocol: /^https?$/, error: 'must look like https://desk.example.com' })
  .transform((url) => url.replace(/\/+$/, ''))
  .optional();
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

const schema = z.object({
  PORT: whole(0, 65535).default(4747),
  HOST: z.string().trim().default('127.0.0.1'),
  NIGHTDESK_URL: webAddress,
  DATABASE_URL: startingWith(/^postgres(ql)?:\/\//, 'postgres://user:password@host/database'),
  DATABASE_POOL_SIZE: whole(1, 500).default(10),
  REDIS_URL: startingWith(/^rediss?:\/\//, 'redis://host:6379'),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`))
    .default('info'),
  SLACK_BOT_TOKEN: z.string().trim().optional(),
  SLACK_APP_TOKEN: z.string().trim().optional(),
  SLACK_SIGNING_SECRET: z.string().trim().optional(),
  SLACK_API_URL: webAddress,
});

export type Settings = z.output<typeof schema> & { NIGHTDESK_HOME: string };

/** Checks every setting at once. The message names settings and never their values. */
export function readSettings(env: Environment = process.env): Settings {
  const parsed = schema.safeParse(withDotenv(env));
  if (!parsed.success) {
    throw new SetupError(
      parsed.error.issues.map((issue) => `${issue.path.join()} ${issue.message}.`).join('\n'),
    );
  }
  return { ...parsed.data, NIGHTDESK_HOME: homeFolder(env) };
}

/** The address that links point to. */
export function publicUrl(settings: Settings): string {
  return settings.NIGHTDESK_URL ?? localUrl(settings);
}

/** The address at which this machine reaches its own server. */
export function localUrl({ HOST, PORT }: Settings): string {
  const host = ['0.0.0.0', '::'].includes(HOST) ? '127.0.0.1' : HOST;
  return `http://${host.includes(':') ? `[${host}]` : host}:${PORT}`;
}
