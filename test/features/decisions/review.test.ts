import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';

const server = useServer();

async function inReview({ ticked = true } = {}) {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Work', { acceptance_criteria: ['Builds'] });
  await ada.add_task({ title: 'Measure', parent: task });
  await agent.complete_task({ task: 'T-2' });
  if (ticked) await agent.check_criterion({ task, criterion: 1 });
  await agent.propose_completion({ task, summary: 'Done' });
  return { ada, task, review: async () => (await ada.get_decision({ decision: 'D-1' })).decision };
}

const ACCEPT = { decision: 'D-1', choice: 'accept' };

test.each([
  ['check_criterion', { task: 'T-1', criterion: 1, met: false }, 'Criterion 1 is not met: Builds'],
  ['update_task', { task: 'T-1', add_criteria: ['Ships'] }, 'Criterion 2 is not met: Ships'],
  ['update_task', { task: 'T-2', status: 'not_started' }, 'Step T-2 is open: Measure'],
  ['add_task', { parent: 'T-1', title: 'Tune' }, 'Step T-3 is open: Tune'],
])(
  '%s %j during a review shows as unmet, and only one who has seen that accepts',
  async (name, input, fault) => {
    const { ada, review } = await inReview();
    await ada[name](input);
    expect((await review()).unmet).toEqual([fault]);
    expect((await ada.list_decisions()).items[0].unmet).toEqual([fault]);
    expect((await ada.refused.decide(ACCEPT)).message).toContain(fault);
    expect((await ada.refused.decide({ ...ACCEPT, unmet: 0 })).code).toBe('precondition_failed');
    expect((await ada.refused.decide_many({ decisions: [{ ...ACCEPT, unmet: 1 }] })).code).toBe(
      'precondition_failed',
    );
    expect((await ada.decide({ ...ACCEPT, unmet: 1 })).task.status).toBe('done');
  },
);

test('a criterion that is ticked during the review is met, and the answer fixes what it was given on', async () => {
  const { ada, task, review } = await inReview({ ticked: false });
  await ada.check_criterion({ task, criterion: 1, evidence: 'I tried it' });
  await ada.decide_many({ decisions: [ACCEPT] });
  await ada.check_criterion({ task, criterion: 1, met: false });
  expect(await review()).not.toHaveProperty('unmet');
  expect((await review()).criteria).toEqual([{ n: 1, text: 'Builds', met: true, evidence: 'I tried it' }]);
});
