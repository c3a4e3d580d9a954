// The fault night: people and agents work while their servers fail, and in the morning nothing may be missing.
import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { checkInvariants } from '../src/features/controls/index.ts';
import { createLog } from '../src/platform/log.ts';
import { Database } from '../src/platform/postgres/database.ts';
import { query } from '../test/support/postgres.ts';
import { times } from '../test/support/work.ts';
import { hireAgent } from './agent.ts';
import { openDesk } from './desk.ts';
import { strike } from './faults.ts';
import { startFleet } from './fleet.ts';
import { answerInSlack, catchUp, followFeed, keepBudget, queueTasks, raiseBudget } from './person.ts';
import { judge } from './verdict.ts';

const PEOPLE = ['Ada', 'Bob', 'Cleo', 'Dev'];
const AGENTS_EACH = 4;
/** Of a hundred tasks. */
const KINDS = { plain: 77, comment: 5, follower: 5, question: 5, review: 3, plan: 2, restart: 2, lapse: 1 };
/** The shortest lease is a minute, so one is let run out only with this many of a desk's tasks still to come. */
const AFTER_LAPSE = 600;
/** Longer than a lease, or than the longest wait between tries at Slack. */
const STALL_MS = 90_000;

async function kindsOf(seed, count) {
  const kinds = Object.entries(KINDS).flatMap(([kind, share]) => Array(share).fill(kind));
  const drawn = await fc.sample(fc.noBias(fc.constantFrom(...kinds)), { seed, numRuns: count });
  return drawn.map((kind, index) => (kind === 'lapse' && count - index < AFTER_LAPSE ? 'restart' : kind));
}

async function watchForStall(night, desks) {
  for (;;) {
    const finished = () => desks.reduce((sum, desk) => sum + desk.finished, 0);
    const before = finished();
    const deadline = Date.now() + STALL_MS;
    await night.until(() => finished() > before || Date.now() > deadline);
    if (finished() === before) throw new Error(`Nothing moved for ${STALL_MS / 1000} seconds.`);
  }
}

async function workAll(night, desks, options) {
  const { fleet, until } = night;
  await until(() => [...fleet.webs, ...fleet.workers].every(({ ready }) => ready));
  await Promise.all(desks.map(raiseBudget));
  const hired = desks.map((desk) => times(AGENTS_EACH, (index) => hireAgent(night, desk, `agent ${index}`)));
  const agents = (await Promise.all(hired)).flat();
  await Promise.all([
    strike(night, options),
    ...agents.map((work) => work()),
    ...desks.flatMap((desk) => [queueTasks, keepBudget, followFeed].map((duty) => duty(night, desk))),
  ]);
  night.say('the agents are done');
  fleet.slack.mend();
  const pending = `select from outbox union all select from decisions where status = 'open'`;
  await until(async () => (await query(fleet.databaseUrl, pending)).length === 0, 250);
  await Promise.all(desks.map(catchUp));
}

/** Resolves to what was counted, and to each way in which the promise was broken. */
export async function faultNight({ seed, tasks, rounds, say = () => {} }) {
  const started = Date.now();
  const seconds = () => Math.round((Date.now() - started) / 1000);
  const figures = {};
  const failures = [];
  const fail = (what) => failures.push(what);
  const morning = new AbortController();
  setMaxListeners(0, morning.signal);
  const fleet = await startFleet(
    { slackMode: seed % 2 ? 'socket' : 'http', diskMegabytes: Math.ceil(200 + tasks / 10) },
    fail,
  );
  const desks = [];
  const night = {
    fleet,
    database: new Database(fleet.databaseUrl, 1, createLog('silent')),
    over: morning.signal,
    /** The share of the tasks that may be queued, and the share that agents have begun. */
    allowed: 0,
    progress: () => desks.reduce((sum, { begun, tasks }) => sum + begun / tasks.length, 0) / desks.length,
    fail,
    say: (what) => say(`${String(seconds()).padStart(4)} s  ${Math.round(night.progress() * 100)}%  ${what}`),
    count(what, more = 1) {
      figures[what] = (figures[what] ?? 0) + more;
    },
    pause: (ms) => setTimeout(ms, undefined, { signal: morning.signal }),
    async until(holds, everyMs = 25) {
      while (!(await holds())) await night.pause(everyMs);
    },
  };
  try {
    for (const [index, name] of PEOPLE.entries()) {
      const kinds = await kindsOf(seed * PEOPLE.length + index, Math.ceil(tasks / PEOPLE.length));
      desks.push(await openDesk(night, name, kinds));
    }
    await Promise.race([
      workAll(night, desks, { seed, rounds }),
      watchForStall(night, desks),
      ...desks.map((desk) => answerInSlack(night, desk)),
    ]).catch((error) => fail(`The night was cut short. ${error.message}`));
    morning.abort();

    for (const desk of desks) await judge(night, desk);
    for (const { invariant, ref } of await night.database.session(checkInvariants))
      fail(`${ref} breaks an invariant: ${invariant}.`);
    for (const { fault } of fleet.slack.calls) if (fault) night.count(`Slack's faults: ${fault}`);
    return { figures: { ...figures, seconds: seconds() }, failures };
  } finally {
    await night.database.close();
    await fleet.stop();
  }
}
