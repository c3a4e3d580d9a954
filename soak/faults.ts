// What goes wrong, and when. Moments are shares of the work, so a seed means the same on any machine.
import * as fc from 'fast-check';
import { canMountDisk } from '../test/support/outages.ts';
import { query } from '../test/support/postgres.ts';
import { takeAll } from './greedy.ts';

const REDIS_AWAY_MS = 1500;
const SLACK_METHODS = ['chat.postMessage', 'chat.update', 'conversations.history'];

/** How long an outage goes on after it has been noticed. */
const OUTAGE_MS = 2000;

/** Waits until the web processes are ready, and the one that `which` picks passes `/readyz`. */
const untilWell = ({ fleet, until }, which) =>
  until(
    async () => fleet.webs.every(({ ready }) => ready) && (await readiness(fleet.webs[which])) === 200,
    250,
  );

const readiness = ({ url }) =>
  fetch(`${url}/readyz`).then(
    ({ status }) => status,
    () => undefined,
  );

/** `begin` returns how to end the outage. It lasts until `/readyz` has shown it, and a little longer. */
const outage =
  (begin) =>
  async (night, { which }) => {
    await untilWell(night, which);
    const end = begin(night.fleet);
    try {
      await night.until(async () => (await readiness(night.fleet.webs[which])) === 503, 250);
      await night.pause(OUTAGE_MS);
    } finally {
      end();
    }
    await untilWell(night, which);
  };

/** `which` is 0 or 1. */
const FAULTS = {
  'kill -9 a web process': ({ fleet }, { which }) => fleet.webs[which].kill(),
  'kill -9 a worker': ({ fleet }, { which }) => fleet.workers[which].kill(),
  async 'crash Postgres'({ fleet, until }) {
    const started = () =>
      query(fleet.databaseUrl, 'select pg_postmaster_start_time()::text as at').then(
        ([{ at }]) => at,
        () => undefined,
      );
    const before = await started();
    fleet.crashPostgres();
    await until(async () => ![before, undefined].includes(await started()));
  },
  'freeze Postgres': outage((fleet) => fleet.freezePostgres()),
  ...(canMountDisk && {
    "fill Postgres's disk": outage(({ disk }) => {
      disk.fill();
      // Postgres frees a little as it goes.
      const filling = setInterval(disk.fill, 20);
      return () => {
        clearInterval(filling);
        disk.free();
      };
    }),
  }),
  'the connections to Postgres and Redis go silent'({ fleet }) {
    for (const proxy of fleet.proxies) proxy.silence();
  },
  'a workspace takes all it can': (night, { which }) => untilWell(night, which).then(() => takeAll(night)),
  'empty Redis': ({ fleet }) => fleet.redis.empty(),
  async 'kill -9 Redis, and start it empty'({ fleet, pause }) {
    await fleet.redis.stop();
    await pause(REDIS_AWAY_MS);
    await fleet.redis.start();
  },
  'Slack gives 429, 500 and lost replies'({ fleet }, { order }) {
    for (const method of SLACK_METHODS) {
      for (const fault of order) {
        fleet.slack.fail(method, fault);
        fleet.slack.fail(method, undefined, { times: 2 });
      }
    }
  },
  // Now only the outbox knows of the jobs that were under way.
  async 'kill -9 both workers in mid-job, and empty Redis'({ fleet, until }) {
    const { slack, workers, redis } = fleet;
    const heard = slack.calls.length;
    const deadline = Date.now() + REDIS_AWAY_MS;
    const kill = () => {
      for (const worker of workers) worker.kill();
    };
    slack.onCall = kill;
    await until(() => slack.calls.length > heard || Date.now() > deadline);
    slack.onCall = undefined;
    kill();
    await redis.empty();
  },
};

/** Each round has each fault once. */
async function plan(seed, rounds) {
  const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
  const names = Object.keys(FAULTS);
  const details = fc.record({
    which: fc.nat(1),
    delay: fc.nat(99),
    order: shuffled([429, 500, 'lost']),
  });
  const faults = (await fc.sample(shuffled(names), { seed, numRuns: rounds })).flat();
  const drawn = await fc.sample(fc.noBias(details), { seed, numRuns: faults.length });
  return drawn.map((chosen, index) => ({ ...chosen, name: faults[index] }));
}

export async function strike(night, { seed, rounds }) {
  const faults = await plan(seed, rounds);
  const stretch = 1 / (faults.length + 1);
  for (const [index, fault] of faults.entries()) {
    // Some tasks wait for answers, so a good deal more is let in than the moment needs.
    night.allowed = (index + 2) * stretch;
    await night.until(() => night.progress() >= (index + 0.25 + fault.delay / 100) * stretch);
    night.say(fault.name);
    await FAULTS[fault.name](night, fault);
    night.count('faults');
  }
  night.allowed = 1;
}
