// Works out a file's events in a thread of its own. One rule can take seconds, in library code that cannot pause.
import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { Refusal } from '../../../../core/errors.ts';
import { batches, mapInTurns } from '../../../../platform/pace.ts';
import { Slots } from '../../../../platform/slots.ts';
import { split } from './components.ts';
import { eventsOf } from './read.ts';

type Read = ReturnType<typeof eventsOf>;

interface Job {
  /** The file's text, and the addresses by which it may name its owner. */
  text: string;
  emails: Parameters<typeof split>[1];
  now: number;
}

/** The events come as JSON in small batches, so that the main thread can take them in turns. */
type Reply = { batches: string[]; warnings: string[] } | { refusal: Pick<Refusal, 'code' | 'message'> };

const TIMES_IN_BATCH = 2000;

const threads = new Slots(2);
const WAIT = {
  ms: 120_000,
  tooLong: () => new Refusal('unavailable', 'Too many calendars are being read. Try again.'),
};

export async function eventsInThread(workspaceId: number, job: Job): Promise<Read> {
  await threads.take(workspaceId, WAIT);
  try {
    const thread = new Worker(new URL(import.meta.url), { workerData: { calendarJob: job }, execArgv: [] });
    const [reply] = (await once(thread, 'message')) as [Reply];
    if ('refusal' in reply) throw new Refusal(reply.refusal.code, reply.refusal.message);
    const events = await mapInTurns(reply.batches, (json): Read['events'] => JSON.parse(json));
    return { events: events.flat(), warnings: reply.warnings };
  } finally {
    threads.release(workspaceId);
  }
}

async function replyTo({ text, emails, now }: Job): Promise<Reply> {
  try {
    const { events, warnings } = eventsOf(await split(text, emails), now);
    const parts = batches(events, TIMES_IN_BATCH, ({ times }) => times.length);
    return { batches: Array.from(parts, (part) => JSON.stringify(part)), warnings };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

if (workerData?.calendarJob)
  void replyTo(workerData.calendarJob).then((reply) => parentPort?.postMessage(reply));
