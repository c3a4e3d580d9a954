import { notice } from '../views/blocks.ts';
import { redrawHome } from './actions.ts';
import type { Visit } from './visit.ts';

/** A worker draws the page, so that two drawings never race. Only why there is none is said from here. */
export async function onHomeOpened(visit: Visit): Promise<void> {
  try {
    for (const { caller } of await visit.accounts()) await redrawHome(visit, caller);
  } catch (error) {
    await visit.slack.publishHome(visit.user, { type: 'home', blocks: notice(visit.explain(error)).blocks });
  }
}
