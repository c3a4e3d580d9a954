// What a runner says at its start: where it works, with what, and within which limits.
import { count } from '../../core/words.ts';
import { joined } from '../cli/text.ts';
import { capsLine } from '../cli/views/budget.ts';
import type { Workplace } from './config/workplace.ts';
import { defaultBranch } from './git/base.ts';
import type { Plan, RunCaps } from './plan.ts';

async function describe({ labels, name, say }: Plan, { agent, cwd, repository, settings, store }: Workplace) {
  const tasks = joined(' ', [
    'tasks',
    settings.project && `of ${settings.project}`,
    labels && `labelled ${labels}`,
  ]);
  say(`${agent.title} works ${tasks} in ${cwd}, as the agent ${name}.`);
  say(
    repository
      ? `Tasks start from ${settings.base ?? (await defaultBranch(repository.git))}. Worktrees and logs: ${store}`
      : `This is no git repository, so agents work in it directly. Logs: ${store}`,
  );
  if (settings.land && settings.land !== 'off')
    say(
      `nightdesk.yaml has land: ${settings.land}, but this version lands nothing. Merge accepted branches yourself.`,
    );
}

export async function announce(plan: Plan, own: RunCaps): Promise<void> {
  const { say, sandbox, workplaces } = plan;
  const { caps, remaining } = await plan.server.call('await_work', {});
  for (const workplace of workplaces.all) await describe(plan, workplace);
  say(sandbox ? 'Each task runs in a sandbox.' : 'There is no sandbox, so a task can do all that you can.');
  say(`Night budget: ${capsLine(caps, remaining)}.`);
  if (Object.keys(own).length > 0) say(`Each wake at most: ${capsLine(own)}.`);
  say(`${count(plan.parallel, 'task')} at a time, for up to ${count(plan.taskMinutes, 'minute')} each.`);
  const warnings = workplaces.all.flatMap(({ agent }) =>
    [agent.caveat ?? [], agent.billingWarning?.() ?? []].flat(),
  );
  for (const warning of new Set(warnings)) say(warning);
}
