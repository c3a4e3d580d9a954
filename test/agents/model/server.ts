// A model on loopback that follows a script for each task, and records what it is sent.
import { once } from 'node:events';
import { createServer, STATUS_CODES } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { anthropic } from './anthropic.ts';
import { openai } from './openai.ts';
import { say } from './steps.ts';

const APIS = { '/v1/messages': anthropic, '/v1/responses': openai };

/** The brief in the runner's prompt. The last one counts, since a resumed conversation has several. */
const taskIn = (told) => JSON.parse(told.match(/^\{"task":.*\}$/gm)?.at(-1) ?? '{}').task;

export async function scriptedModel() {
  const scripts = new Map();
  const requests = [];
  const calls = new Map();
  const faults = [];

  /** Past the end of its script, the model ends each turn. */
  async function nextStep(request) {
    const steps = scripts.get(request.task.ref) ?? scripts.get(request.task.title);
    if (!steps) throw new Error(`The model has no script for ${request.task.ref}.`);
    const next = steps.shift() ?? say('Done.');
    const step = typeof next === 'function' ? await next(request) : next;
    if (step.times > 1) steps.unshift({ ...step, times: step.times - 1 });
    return step;
  }

  async function answer(incoming, response) {
    const api = incoming.method === 'POST' && APIS[incoming.url.split('?')[0]];
    if (!api) return response.writeHead(404).end();
    const body = await json(incoming);
    const { told, tools, results } = api.read(body);
    for (const [id, output] of results) if (calls.has(id)) calls.get(id).output = output;
    // A request without tools is the program's own, such as for a conversation's title.
    const task = tools.length > 0 ? taskIn(told) : undefined;
    const request = { task, told, tools, model: body.model, headers: incoming.headers, body };
    const id = `call_${requests.push(request)}`;
    const step = task ? await nextStep(request) : say('Done.');

    if (step.kind === 'hang') return;
    if (step.kind === 'fail') {
      // Claude Code would otherwise try again for minutes. Codex's settings say the same.
      response.writeHead(step.status, {
        'content-type': 'application/json',
        'x-should-retry': 'false',
        ...step.headers,
      });
      const message = STATUS_CODES[step.status] ?? 'Overloaded';
      return response.end(JSON.stringify(api.error(step.status, { message, ...step.error })));
    }
    if (step.kind !== 'say') calls.set(id, { task, step });
    const usage = { input: 0, output: 0, cached: 0, ...step.usage };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of api.events(step, { id, model: body.model, usage }))
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  }

  const server = createServer((incoming, response) =>
    answer(incoming, response).catch((error) => {
      // A program that is ended in the middle of a request is no fault of the script.
      if (incoming.complete) faults.push(error);
      response.writeHead(400).end(error.message);
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
    expect(faults).toEqual([]);
  });

  const isFor =
    (name) =>
    ({ task }) =>
      task && (!name || name === task.ref || name === task.title);
  const requestsFor = (name) => requests.filter(isFor(name));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Sets the steps for the task with this ref or title. They go on from one of its processes to the next. */
    script: (name, steps) => void scripts.set(name, [...steps]),
    /** One task's requests, or all tasks'. In each, `told` is the text of the prompts and `tools` the names offered. */
    requests: requestsFor,
    /** What the program sent back for each `shell` and `tool` step so far, in its own words. */
    outputs: (name) => [...calls.values()].filter(isFor(name)).map(({ output }) => output),
    /** Resolves once that many requests have come. */
    asked: (count, name) =>
      expect.poll(() => requestsFor(name).length, { timeout: 50_000 }).toBeGreaterThanOrEqual(count),
  };
}
