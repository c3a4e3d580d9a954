// What no task may read, and what no task may write even inside a folder that it is given.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { defaultHome, homeFolder } from '../../../platform/home.ts';
import { packageRoot } from '../../../platform/package.ts';
import { SECRET_VALUE } from '../process/environment.ts';

const words = (text: string) => text.trim().split(/\s+/);

/** In the home folder: keys, logins, and records of what the person has typed. */
const LOGINS = words(`
  .ssh .gnupg .netrc .pgpass .pg_service.conf .my.cnf .git-credentials .password-store .vault-token .env
  .aws .azure .kube .docker .oci .boto .s3cfg .gsutil .databrickscfg .terraform.d .terraformrc
  .pulumi/credentials.json .fly/config.yml .netlify .wrangler .railway .supabase .sentryclirc .doppler
  .npmrc .yarnrc.yml .pypirc .gem/credentials .cargo/credentials .cargo/credentials.toml .m2/settings.xml
  .gradle/gradle.properties .composer/auth.json .nuget/NuGet .cache/huggingface/token
  .claude .claude.json .claude.json.backup .codex .gemini .copilot .cursor
  .bash_history .zsh_history .python_history .node_repl_history .psql_history .mysql_history
  .mozilla .thunderbird .pki .local/share/keyrings .local/share/fish/fish_history .local/share/opencode
  .local/share/com.vercel.cli .local/share/uv/credentials
  Library/Keychains Library/Cookies Library/Mail Library/Messages Library/Safari`);

/** The same in the folder of programs' settings. */
const SETTINGS_LOGINS = words(`
  gh hub glab-cli tea git/credentials github-copilot gcloud doctl hcloud heroku netlify .wrangler stripe op
  rclone sops containers/auth.json helm/registry pnpm/rc pnpm/auth.ini pypoetry/auth.toml
  anthropic opencode Claude Code Cursor Slack google-chrome chromium Google Firefox BraveSoftware microsoft-edge`);

/** Variables that move one of those. */
const MOVED_BY = words(`
  CLAUDE_CONFIG_DIR CODEX_HOME GH_CONFIG_DIR GLAB_CONFIG_DIR GNUPGHOME KUBECONFIG DOCKER_CONFIG CLOUDSDK_CONFIG
  AZURE_CONFIG_DIR AWS_SHARED_CREDENTIALS_FILE GOOGLE_APPLICATION_CREDENTIALS PGPASSFILE NETRC
  NPM_CONFIG_USERCONFIG npm_config_userconfig`);

/** In the home folder: what runs, or names what runs, each time the person opens a shell or uses git. */
const PROFILES = words(`
  .profile .bashrc .bash_profile .bash_login .bash_aliases .zshrc .zshenv .zprofile .zlogin .gitconfig
  .config/fish/config.fish .config/git/config`);

/** In the home folder: folders of programs, and of settings that start programs. */
const PROGRAM_FOLDERS = words(
  'bin .local/bin .config/git .config/fish .config/systemd .config/autostart Library/LaunchAgents',
);

/** Such as `export GITHUB_TOKEN=…` or `"Authorization": "Bearer …"`, with a value that is no variable or path. */
const ASSIGNED_SECRET =
  /(key|token|secret|password|authorization)["']?[\s=:]+["']?(bearer |basic )?\w[\w+/=-]{19}|_(auth\w*|password)\s*=\s*["']?\w/i;

const inHome = (paths: string[]) => paths.map((path) => join(homedir(), path));

/** For a file that tools need, and that is hidden only if it must be. */
function holdsSecret(file: string): boolean {
  try {
    const content = statSync(file).size < 1_000_000 ? readFileSync(file, 'utf8') : '';
    return ASSIGNED_SECRET.test(content) || SECRET_VALUE.test(content);
  } catch {
    return false;
  }
}

/** Where the private Postgres of a data folder has its socket. */
function socketFolderOf(data: string): string[] {
  try {
    return readFileSync(join(data, 'postgres/postmaster.pid'), 'utf8')
      .split('\n')
      .slice(4, 5)
      .filter(Boolean);
  } catch {
    return [];
  }
}

/** Nightdesk's own secrets. No setting shows these to a task. */
export function nightdeskSecrets(): string[] {
  const data = [homeFolder(process.env), defaultHome];
  return [...data, ...data.flatMap(socketFolderOf), join(packageRoot, '.env')];
}

/** The person's secrets. `sandbox.read` can show one. */
export function personsSecrets(): string[] {
  const { env } = process;
  const settings = [...inHome(['.config', 'Library/Application Support']), env.XDG_CONFIG_HOME || []].flat();
  const moved = MOVED_BY.flatMap((name) => env[name]?.split(':') ?? []);
  return [
    ...inHome(LOGINS),
    ...settings.flatMap((folder) => SETTINGS_LOGINS.map((path) => join(folder, path))),
    ...moved.filter((path) => /^\/(?!dev\/)/.test(path)),
    ...inHome(PROFILES).filter(holdsSecret),
  ];
}

const SECRET_FILE = /\/(\.(env(\..+|rc)?|dev\.vars)|[^/]+\.(env|pem|key|p12|tfvars))$/;
const MAY_HOLD_SECRET =
  /\/(\.git\/config|\.mcp\.json|\.npmrc|\.yarnrc\.yml|\.claude\/settings\.local\.json)$/;

function withEntries(path: string): string[] {
  try {
    return readdirSync(path).map((name) => join(path, name));
  } catch {
    // It is a file, or a folder that the person cannot read either.
    return [path];
  }
}

/** The secrets among these files, and directly in these folders. A task gets one of them by `copy`. */
export function secretsAmong(paths: string[]): string[] {
  const isSecret = (file: string) =>
    SECRET_FILE.test(file) || (MAY_HOLD_SECRET.test(file) && holdsSecret(file));
  // A folder named .env is a Python environment.
  const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();
  return paths.flatMap(withEntries).filter(isSecret).filter(isFile);
}

/** What later runs outside the sandbox, whichever repository a task is in. */
export const runsOutside = () => [
  ...inHome([...PROFILES, ...PROGRAM_FOLDERS]),
  ...['bin', 'dist', 'node_modules', 'scripts'].map((name) => join(packageRoot, name)),
  process.execPath,
];
