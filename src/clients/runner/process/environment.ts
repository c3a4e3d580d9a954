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

const SECRET_NAME =
  /KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|WEBHOOK|COOKIE|(^|_)(AUTH|AUTHORIZATION|PASS|PAT|DSN|JWT|SESSION)(_|$)|._PWD$/i;

/** A password in an address, a private key, or a token of a well-known maker. */
export const SECRET_VALUE =
  /:\/\/[^/\s:@]*:[^/\s@]+@|-----BEGIN [A-Z ]*PRIVATE KEY|\b(gh[pousr]_|github_pat_|glpat-|npm_|sk-|sk_live_|AKIA)[\w-]{16}/;

const isSecret = (name: string, value = '') => SECRET_NAME.test(name) || SECRET_VALUE.test(value);

/** `env` less the variables that look like secrets, unless they are `needed`. */
export const withoutSecretVariables = (env: NodeJS.ProcessEnv, needed: (name: string) => boolean) =>
  Object.fromEntries(Object.entries(env).filter(([name, value]) => needed(name) || !isSecret(name, value)));

/** `text` without the secrets of `env`, for output that goes to the server. */
export const withoutSecrets = (text: string, env: NodeJS.ProcessEnv) =>
  Object.entries(env).reduce(
    (kept, [name, value = '']) =>
      isSecret(name, value) && value.length >= 8 ? kept.replaceAll(value, `[${name}]`) : kept,
    text,
  );
