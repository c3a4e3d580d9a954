import { Refusal } from '../../../core/errors.ts';
import { foldCase, quote } from '../../../core/text.ts';
import { onPath } from '../../../platform/on-path.ts';
import type { Agent, Extras } from './agent.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { command } from './command.ts';

const PRESETS = new Map([
  ['claude', claude],
  ['claude-code', claude],
  ['codex', codex],
]);

interface Choice extends Extras {
  agent?: string;
  command?: string;
  cwd: string;
}

/** The agent that the command line or `nightdesk.yaml` names. */
export function agentFor({ agent: name, command: line, cwd, ...extras }: Choice): Agent {
  if (line?.trim()) return command(line, cwd, extras.args);
  const agent = PRESETS.get(foldCase(name ?? ''))?.(extras);
  if (!agent) {
    const fault = name ? `There is no preset ${quote(name)}.` : 'Say which agent to start.';
    throw new Refusal(
      'validation',
      `${fault} Run \`nightdesk init\` here, or give --agent claude, --agent codex or --command "./my-agent".`,
    );
  }
  if (agent.program && !onPath(agent.program)) {
    throw new Refusal(
      'not_found',
      `There is no \`${agent.program}\` on the PATH. Install ${agent.title}, or add its folder: cron and systemd start with a short PATH.`,
    );
  }
  return agent;
}
