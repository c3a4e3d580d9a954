// Agents and a person change a repository in random ways, while runners come, go and are killed.
// Each change writes a word of its own. In the end, each word must be on a branch, or where its task says.
import { writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { brief } from '../../support/work.ts';
import { night } from './night.ts';

const server = useServer();

const TASKS = ['T-1', 'T-2', 'T-3'];
const commit = (word) => `echo ${word} > ${word}; git add ${word}; git commit -qm Change -- ${word}`;
const andBack = (script) =>
  `back=$(git symbolic-ref -q --short HEAD || git rev-parse HEAD); ${script}; git checkout -q $back`;

/** Each is a shell script, run in a task's worktree. */
const CHANGES = {
  'new file': (word) => `mkdir -p "a folder"; echo ${word} > "a folder/${word}"`,
  edit: (word) => `echo ${word} >> README.md`,
  commit,
  'hidden edit': (word) => `git update-index --assume-unchanged README.md; echo ${word} >> README.md`,
  'ignored file': (word) => `mkdir -p built; echo ${word} > built/${word}`,
  stash: (word) => `echo ${word} > ${word}; git add ${word}; git stash -q -- ${word}`,
  'other branch': (word) => andBack(`git switch -qc ${word}; ${commit(word)}`),
  'commit on no branch': (word) => andBack(`git switch -q --detach; ${commit(word)}`),
  'stay on no branch': (word) => `git switch -q --detach; ${commit(word)}`,
  'file in a submodule': (word) => `echo ${word} > lib/${word}`,
  'commit in a submodule': (word) => `cd lib; ${commit(word)}`,
  'nested repository': (word) => `git init -q in-${word}; cd in-${word}; ${commit(word)}`,
  "nested repository's history": (word) =>
    `git init -q in-${word}; cd in-${word}; ${commit(word)}; rm ${word}`,
  link: (word) => `ln -s ${word} link-${word}`,
  'link that leads out': (word) => `ln -s /nowhere/${word} link-${word}`,
};

const changes = fc.array(fc.constantFrom(...Object.keys(CHANGES)), { maxLength: 3, size: 'max' });
const turn = fc.record({
  agent: changes,
  person: changes,
  answer: fc.constantFrom('send_back', 'send_back', 'accept', 'delete the branch after a merge'),
});
const round = fc.record({
  turns: fc.tuple(...TASKS.map(() => turn)),
  /** After which agent's changes the runner is killed, and how many milliseconds later. */
  kill: fc.option(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.integer({ max: 400, min: 0 })), { freq: 2 }),
  baseMoves: fc.boolean(),
});

/** The agent runs the script that the test has left for its task, unless a killed one has run it. */
const agent = ({ task, fs, sh, record, finish }) => {
  const script = `${process.env.RECORDS}.${task.ref}`;
  if (fs.existsSync(script)) {
    const lines = JSON.parse(fs.readFileSync(script, 'utf8'));
    fs.rmSync(script);
    for (const [word, line] of lines) {
      sh(`set -e; ${line}`);
      record({ word });
    }
  }
  record({ changed: true });
  return finish();
};

async function play(rounds) {
  const at = await night(server);
  const { ada, sh, home, env } = at;
  sh(
    `git init -q ../lib; cd ../lib; ${commit('first')}; cd ../my*; git submodule add -q ../lib; git commit -qm Lib`,
  );
  for (const title of TASKS) await at.queue(title, agent);
  const byPerson = [];
  let count = 0;
  const scriptsOf = (kinds) =>
    kinds.map((kind) => {
      const word = `word${++count}x`;
      return [word, CHANGES[kind](word), kind];
    });
  const statusOf = async (task) => (await brief(ada, task)).status;

  for (const { turns, kill, baseMoves } of rounds) {
    for (const [index, task] of TASKS.entries())
      writeFileSync(`${env.RECORDS}.${task}`, JSON.stringify(scriptsOf(turns[index].agent)));
    if (kill) await killRunner(at, ...kill);
    await at.once(['--parallel', '3']);

    for (const [index, task] of TASKS.entries()) {
      if ((await statusOf(task)) === 'done') continue;
      expect(await statusOf(task), await at.thread(task)).toBe('in_review');
      const { person, answer } = turns[index];
      // A person's stash is the repository's own, which the runner never touches.
      for (const [word, script] of scriptsOf(person.filter((kind) => kind !== 'stash'))) {
        sh(script, at.worktreeOf(task));
        byPerson.push({ ref: task, word });
      }
      await at.answer(task, answer === 'send_back' ? answer : 'accept', 'Thanks.');
      if (answer.startsWith('delete'))
        sh(`git branch merged-${task} nightdesk/${task}; git branch -D nightdesk/${task}`);
    }
    if (baseMoves) sh(commit(`base${++count}`));
  }
  for (const task of TASKS)
    if ((await statusOf(task)) !== 'done') await ada.update_task({ task, status: 'cancelled' });
  await at.once();

  expect(sh('git worktree list | wc -l')).toBe('1');
  expect(sh('git status --short --ignore-submodules=none')).toBe('');
  const history = (gitFolder) => sh(`git --git-dir '${gitFolder}' log --branches HEAD -p -m --format=`);
  const onBranches = history('.git') + history('.git/modules/lib');
  for (const { ref, word } of [...at.records().filter(({ word }) => word), ...byPerson]) {
    if (onBranches.includes(`+${word}`)) continue;
    const thread = await at.thread(ref);
    const named = [...new Set(thread.match(new RegExp(`${home}/\\S*/kept/[^\\s:]*[^\\s:.]`, 'g')))];
    const kept = named.map((path) =>
      path.endsWith('.git')
        ? history(path)
        : sh(`find ${path} -type l -exec readlink {} + ; grep -rh word ${path} || true`),
    );
    expect(kept.join('\n'), `${word} of ${ref}, which says:\n${thread}`).toContain(word);
  }
}

async function killRunner({ start, records, survivors, standing }, afterAgents, laterMs) {
  const changed = () => records().filter((record) => record.changed).length;
  const before = changed();
  const runner = start(['--once', '--parallel', '3']);
  await expect.poll(() => changed() >= before + afterAgents || runner.child.exitCode !== null).toBe(true);
  await setTimeout(laterMs);
  runner.child.kill('SIGKILL');
  await runner.exited;
  await expect
    .poll(async () => [...survivors(), ...(await standing()).filter((line) => /held/.test(line))])
    .toEqual([]);
}

test('every change is on a branch, or where its task says', { timeout: 0 }, async () => {
  const numRuns = Number(process.env.RUNS ?? 2);
  const rounds = fc.array(round, { minLength: 2, maxLength: 3 });
  await fc.assert(fc.asyncProperty(rounds, play), { numRuns, endOnFailure: true, unbiased: true });
});
