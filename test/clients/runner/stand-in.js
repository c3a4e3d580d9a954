// The scripted agent, for `--command`. A task's notes hold its script.
import { execFileSync, spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { text } from 'node:stream/consumers';

const { NIGHTDESK_URL, NIGHTDESK_KEY, NIGHTDESK_TASK, RECORDS } = process.env;
const prompt = await text(process.stdin);
const { task } = JSON.parse(prompt.split('```json\n')[1].split('\n')[0]);
const args = process.argv.slice(2);
const record = (more) => fs.appendFileSync(RECORDS, `${JSON.stringify({ ref: task.ref, ...more })}\n`);
record({ pid: process.pid, args, env: process.env, cwd: process.cwd(), files: fs.readdirSync('.'), prompt });

async function call(name, input) {
  const response = await fetch(`${NIGHTDESK_URL}/api/v1/${name}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${NIGHTDESK_KEY}`, 'content-type': 'application/json' },
    body: JSON.stringify({ task: NIGHTDESK_TASK, ...input }),
  });
  const result = await response.json();
  if (result.error) throw new Error(result.error.message);
  return result;
}

const hang = () => new Promise(() => setInterval(() => {}, 60_000));

await new Function(`return ${task.notes_for_agent}`)()({
  task,
  fs,
  spawn,
  record,
  call,
  hang,
  sh: (line) => execFileSync('sh', ['-c', line], { encoding: 'utf8' }),
  emit: (event) => fs.writeSync(1, `${JSON.stringify(event)}\n`),
  finish(files = {}) {
    for (const [name, content] of Object.entries(files)) fs.appendFileSync(name, content);
    return call('propose_completion', { summary: 'Finished.' });
  },
  /** Resolves once the test has made the file `<RECORDS>.<name>`. */
  async cue(name) {
    while (!fs.existsSync(`${RECORDS}.${name}`)) await new Promise((resolve) => setTimeout(resolve, 20));
  },
});
