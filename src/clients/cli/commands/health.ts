import type { Command } from 'commander';
import type { Result } from '../../../contract.ts';
import { call } from '../api.ts';
import { clientCommand, print } from '../command.ts';
import {
  agentMark,
  alert,
  count,
  dim,
  hanging,
  joined,
  lines,
  localTime,
  oneLine,
  paragraphs,
  section,
  words,
} from '../text.ts';

type Health = Result<'get_health'>;
type Task = Health['overdue']['items'][number];

const taskLine = ({ ref, title, by_agent, blocked_reason, held_by, due }: Task) => {
  const detail = blocked_reason ?? held_by ?? due;
  return hanging(`  ${ref}  `, joined('  ', [agentMark(by_agent) + title, detail && dim(oneLine(detail))]));
};

const group = (name: string, { total, total_is_minimum, items }: Health['overdue']) =>
  section(`${name}: ${total}${total_is_minimum ? '+' : ''}`, lines(...items.map(taskLine)));

function view(health: Health): string {
  const { pause, waiting, done_today, oldest_open } = health;
  const faults = [
    pause && `Agents are paused, by ${pause.by} since ${localTime(pause.since)}. ${pause.reason ?? ''}`,
    ...(health.keys_with_writes_disabled ?? []).map(
      (name) => `The key of ${name} may only read until \`nightdesk key restore\`.`,
    ),
    ...(health.failing_slack ?? []).map(
      ({ problem, decisions }) => `${count(decisions, 'decision')} could not go to Slack: ${words(problem)}.`,
    ),
    ...(health.failing_webhooks ?? []).map(
      (hook) =>
        `${count(hook.count, 'message')} could not go to the webhook ${hook.name ?? hook.url}: ${hook.last_error}`,
    ),
  ];
  return paragraphs(
    lines(...faults.map((fault) => fault && alert(fault))),
    `Waiting for a person: ${count(waiting.decisions, 'decision')} and ${count(waiting.proposals, 'proposal')}.`,
    group('Overdue', health.overdue),
    group('Due today', health.due_today),
    group('Being worked on', health.working),
    group('Claims that ran out in the last day', health.lapsed),
    group('Blocked', health.blocked),
    group('Done today, with proof', done_today.with_proof),
    group('Done today, without proof', done_today.without_proof),
    section('The oldest open task', oldest_open && taskLine(oldest_open)),
  );
}

export function health(program: Command): void {
  clientCommand(program, 'health', 'show what needs attention', ['health']).action(async (options) =>
    print(options, await call('get_health', {}), view),
  );
}
