// What keeps messages from arriving, and what to do about it.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import type { Session } from '../../../platform/postgres/session.ts';
import type { Settings } from '../../../platform/settings.ts';

const TOKENS = { api: 'SLACK_BOT_TOKEN', socket: 'SLACK_APP_TOKEN' } as const;

export type ConnectionPart = keyof typeof TOKENS;

const ADVICE: [RegExp, (token: string) => string][] = [
  [/^not_configured$/, () => 'Slack is not set up on this server.'],
  [
    /^not_linked$/,
    () => 'You are not linked, and Slack did not find you by your email. Link your account with a code.',
  ],
  [/^connecting$/, () => 'Slack has not answered yet.'],
  [/^unreachable$/, () => 'Slack cannot be reached. Nightdesk keeps trying.'],
  [
    /^(invalid_auth|not_authed|account_inactive|token_\w+|not_allowed_token_type)$/,
    (token) => `Slack refuses ${token}. Copy it again from the app's page in Slack, and restart.`,
  ],
  [
    /^(missing_scope|messages_tab_disabled)$/,
    (token) =>
      `The Slack app behind ${token} lacks a part of Nightdesk's manifest. Update it, install it again and restart.`,
  ],
  [/^user_/, () => 'Your Slack account is deactivated or out of sight. Link another with a code.'],
];

export function explain(problem: string, part: ConnectionPart = 'api') {
  const advice = ADVICE.find(([names]) => names.test(problem))?.[1](TOKENS[part]);
  return {
    problem,
    message: advice ?? `Slack refuses with ${problem}. Once that is mended, send yourself a test.`,
  };
}

/** What holds the person's decisions back, and how many for each reason. One who has ended their link has none. */
export async function slackProblems({ db, caller }: Context) {
  const problems = await db.rows(sql<{ problem: string; decisions: number }>`
    select v.problem, count(distinct d.id) as decisions
    from deliveries v, unnest(v.listed || v.decision_id) as l (id)
    join deliveries own on own.decision_id = l.id join decisions d on d.id = l.id
    where v.workspace_id = ${caller.workspaceId} and v.problem is not null and d.person_id = ${caller.personId}
      and (own.id = v.id or own.state = 'listed')
      and not (select slack_declined from people where id = ${caller.personId})
    group by v.problem order by v.problem`);
  return problems.map(({ problem, decisions }) => ({ ...explain(problem), decisions }));
}

/** Notes what a token's last try came to. */
export async function noteConnection(
  db: Session,
  part: ConnectionPart,
  problem: string | null,
): Promise<void> {
  await db.rows(sql`
    insert into slack_connection values (${part}, ${problem}) on conflict (part) do update set problem = excluded.problem`);
}

/** At a web process's start: the tokens that it has are yet to be tried. */
export async function resetConnection(db: Session, settings: Settings): Promise<void> {
  const parts = (['api', 'socket'] as const).filter((part) => settings[TOKENS[part]]);
  await db.rows(sql`delete from slack_connection where part <> all(${parts})`);
  for (const part of parts) await noteConnection(db, part, 'connecting');
}

export async function readConnection({ db }: Context) {
  const parts = await db.rows(
    sql<{ part: ConnectionPart; problem: string | null }>`select * from slack_connection order by part`,
  );
  if (parts.length === 0) return undefined;
  const problems = parts.flatMap(({ part, problem }) => (problem ? [explain(problem, part)] : []));
  return {
    mode: parts.some(({ part }) => part === 'socket') ? ('socket' as const) : ('http' as const),
    problems: [...new Map(problems.map((found) => [found.message, found])).values()],
  };
}
