import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { brief } from '../../support/work.ts';

const server = useServer();

async function held() {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Work', { acceptance_criteria: ['Builds', 'Ships', 'Sells'] });
  await agent.next_task();
  return { ada, agent, task, criteria: async () => (await brief(ada, task)).acceptance_criteria };
}

test('a tick lands on the criterion that had that number in the brief', async () => {
  const { ada, agent, task, criteria } = await held();
  await ada.update_task({ task, acceptance_criteria: ['Ships', 'Sells'] });
  expect((await agent.check_criterion({ task, criterion: 2, evidence: 'It shipped' })).unmet).toEqual([
    { n: 3, text: 'Sells' },
  ]);
  expect(await criteria()).toEqual([
    { n: 2, text: 'Ships', met: true, evidence: 'It shipped' },
    { n: 3, text: 'Sells', met: false },
  ]);
  expect((await agent.refused.check_criterion({ task, criterion: 1 })).message).toBe(
    'T-1 has no criterion 1. It has 2, 3, which get_task shows.',
  );
  const { id } = (await ada.get_activity({ latest: true })).items.at(-1);
  await ada.undo({ change: id });
  expect((await criteria())[0]).toEqual({ n: 2, text: 'Ships', met: false });
});

test("an agent's all leaves out what a person added during its claim, and takes in its own", async () => {
  const { ada, agent, task } = await held();
  await ada.update_task({ task, add_criteria: ['Scales'] });
  await agent.update_task({ task, add_criteria: ['Is tested'] });
  expect((await agent.check_criterion({ task, criterion: 'all' })).unmet).toEqual([{ n: 4, text: 'Scales' }]);
  await agent.release_task({ task });
  await agent.next_task();
  expect((await agent.check_criterion({ task, criterion: 'all' })).unmet).toEqual([]);
});

test('through any edits and an export, a number never names two criteria', async () => {
  const ada = await server.workspace();
  const edits = fc.array(fc.shuffledSubarray(['a', 'b', 'c', 'd']), { minLength: 1, maxLength: 5 });
  const property = async (lists) => {
    const { ref: task } = (await ada.add_task({ title: 'Edited' })).task;
    const texts = new Map();
    for (const list of lists) {
      await ada.update_task({
        task,
        ...(list.length > 0 ? { acceptance_criteria: list } : { clear_fields: ['acceptance_criteria'] }),
      });
      for (const { n, text } of (await brief(ada, task)).acceptance_criteria ?? [])
        expect(texts.getOrInsert(n, text)).toBe(text);
    }
  };
  await fc.assert(fc.asyncProperty(edits, property), { numRuns: 15 });

  const task = await ada.queue('Moved', { acceptance_criteria: ['a', 'b', 'c'] });
  await ada.update_task({ task, acceptance_criteria: ['b'] });
  const eve = await server.workspace();
  await eve.import_tasks({
    files: [{ path: 'nightdesk.json', text: JSON.stringify(await ada.export_workspace()) }],
  });
  await eve.update_task({ task, add_criteria: ['d'] });
  expect((await brief(eve, task)).acceptance_criteria.map(({ n }) => n)).toEqual([2, 4]);
});
