// What the programs that the runner starts may know.

/** Nightdesk's own settings, the ways to its database and Slack, and what would point git at another repository. */
const WITHHELD =
  /^(NIGHTDESK_.*|SLACK_.*|DATABASE_.*|REDIS_.*|POSTGRES_.*|PG[A-Z]+|PORT|HOST|LOG_LEVEL|GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR))$/;

/** The same under any other name. */
const LOOKS_WITHHELD = /\bndt?_[\w-]{32}|\b(xox[a-z]|xapp)-|\b(postgres(ql)?|rediss?):\/\//;

/** The runner's environment, with the person's own logins and without Nightdesk's. */
export const cleanEnvironment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(process.env).filter(
      ([name, value = '']) => !WITHHELD.test(name) && !LOOKS_WITHHELD.test(value),
    ),
  );

/** `text` without the secrets of `env`, for output that goes to the server. */
export const withoutSecrets = (text: string, env: NodeJS.ProcessEnv) =>
  Object.entries(env).reduce(
    (kept, [name, value = '']) =>
      /KEY|TOKEN|SECRET|PASSWORD/i.test(name) && value.length >= 8
        ? kept.replaceAll(value, `[${name}]`)
        : kept,
    text,
  );
