// `GET /api/v1/events`: get_activity, followed for the caller.
import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type Koa from 'koa';
import { z } from 'zod';
import type { App } from '../../app.ts';
import type { Caller } from '../../core/caller.ts';
import { Refusal } from '../../core/errors.ts';
import { activityTopic } from '../../core/events.ts';
import { parseArguments } from '../../core/parse.ts';
import { cursorAt, endOfFeed, feedCursor } from '../../features/controls/index.ts';
import { getActivity } from '../../features/controls/operations.ts';
import { identify } from '../http/identify.ts';
import { openEventStream } from './event-stream.ts';

const MOST_CHANGES = 200;
/** Signals are hints, so a stream also looks for itself this often. */
const POLL_MS = 5000;
/** The rest after sending, in which a busy workspace's changes gather, and after finding nothing. */
const REST_MS = { sent: 250, nothing: 50 };

const START = z.object({ since: feedCursor().optional() });

interface News {
  cursor: string;
  event?: 'changes' | 'reset';
  data?: object;
}

const feedEnd = ({ database }: App, { workspaceId }: Caller) =>
  database.session((db) => endOfFeed(db, workspaceId), { workspaceId });

/** Authenticates every time, so that nothing goes to a session or key that has ended. */
async function look(app: App, first: Caller, since: string): Promise<News> {
  const caller = await app.pipeline.reauthenticate(first);
  const { items, total, next_cursor } = await app.pipeline.call(caller, getActivity, {
    since,
    limit: MOST_CHANGES,
  });
  if (total > items.length) return { cursor: cursorAt(await feedEnd(app, caller)), event: 'reset' };
  return items.length > 0
    ? { cursor: next_cursor, event: 'changes', data: { items } }
    : { cursor: next_cursor };
}

async function follow(app: App, caller: Caller, from: string, stream: ReturnType<typeof openEventStream>) {
  // Whatever ends a session or a key signals this topic too.
  const sleeper = app.signals.watch({ topics: [activityTopic(caller.workspaceId)] });
  for (let cursor = from; !stream.ended.aborted; await sleeper.sleep(POLL_MS, stream.ended)) {
    const news = await look(app, caller, cursor).catch((error): News => {
      const { code, details } = app.pipeline.refusalFor(error);
      // The cursor is older than the feed.
      if (details?.since) return { cursor: String(details.since), event: 'reset' };
      // It waits out an outage, since a browser whose next try got a 503 would give up for good.
      if (code !== 'unavailable') stream.end();
      return { cursor };
    });
    cursor = news.cursor;
    if (news.event) await stream.send(news.event, cursor, news.data);
    await setTimeout(news.event ? REST_MS.sent : REST_MS.nothing, undefined, { ref: false });
  }
  sleeper.leave();
}

export function events(app: App, stopping: AbortSignal): Koa.Middleware {
  const callerOf = identify(app);
  setMaxListeners(0, stopping);
  return async (ctx) => {
    const caller = await callerOf(ctx);
    if (caller.kind !== 'person')
      throw new Refusal('forbidden', 'The event stream is for people. An agent follows get_activity.');
    // A browser that reconnects keeps its address and adds the header, so the header is the newer.
    const { since } = parseArguments(START, { since: ctx.get('last-event-id') || ctx.query.since });
    const end = await feedEnd(app, caller);
    const from = cursorAt(Math.min(since ?? end, end));

    const stream = openEventStream(ctx, stopping);
    await stream.send('ready', from);
    // Such a cursor is from before a restore, or from another workspace.
    if (since !== undefined && since > end) await stream.send('reset', from);
    await follow(app, caller, from, stream);
  };
}
