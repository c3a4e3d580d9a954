// Reads a calendar again, from its feed or else from its copy, and logs what came of it.
import type { App } from '../src/app.ts';
import { Refusal } from '../src/core/errors.ts';
import {
  type Calendar,
  calendarToRefresh,
  keptText,
  logRefresh,
  readCopy,
} from '../src/features/planner/index.ts';
import { guardedAgents } from '../src/platform/outbound.ts';
import { fetchFeed } from './fetch-feed.ts';
import type { Job } from './job.ts';

export async function refreshCalendar(
  { database, pipeline, settings }: App,
  stopping: AbortSignal,
): Promise<Job> {
  const agentFor = guardedAgents(settings);

  async function outcomeOf(workspaceId: number, calendar: Calendar) {
    const { url, number } = calendar;
    try {
      const text = url
        ? await fetchFeed(url, calendar, agentFor, stopping)
        : await database.session((db) => keptText(db, number));
      if (text === undefined) return { error: 'It has neither an address nor a file. Give it one.' };
      return { copy: await readCopy(workspaceId, calendar, text) };
    } catch (error) {
      if (error instanceof Refusal) return { error: error.message };
      throw error;
    }
  }

  return {
    name: 'refresh-calendar',
    queue: 'outside',
    // Each holds its feed in memory.
    perWorkspace: 3,
    async run({ workspaceId, id }) {
      const calendar = await database.session((db) => calendarToRefresh(db, id));
      if (!calendar) return;
      const outcome = await outcomeOf(workspaceId, calendar);
      await pipeline.asServer(workspaceId, (ctx) => logRefresh(ctx, calendar, outcome));
    },
  };
}
