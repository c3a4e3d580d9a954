// Decides, newest first, which parts are undone and which are skipped.

import { Obstacle } from '../../../core/reversals.ts';
import type { Change } from './changes.ts';
import { objection, type Part, partsOf } from './parts.ts';
import type { Reversal } from './reversal.ts';

export interface Outcome {
  change: Change;
  part: Part;
  /** Why it was skipped. */
  why?: string;
}

const whyNot = (error: unknown) => (error instanceof Obstacle ? error.message : Promise.reject(error));

/** Goes back through `history` once, reversing each part of a chosen change that nobody has overwritten. */
async function walkBack(history: Change[], chosen: Set<number>, reversal: Reversal): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const written = new Map<number | null, Map<string, string>>();
  // What the server did, such as ending a lease, only followed from what others did.
  for (const change of history.filter(({ actor_kind }) => actor_kind !== 'system')) {
    const since = written.getOrInsert(change.task_id, new Map());
    for (const part of partsOf(change).filter(({ name }) => !change.undone?.includes(name))) {
      if (chosen.has(change.id)) {
        const why =
          objection(part, since) ?? (await reversal.reverse(change, part).then(() => undefined, whyNot));
        outcomes.push({ change, part, why });
        if (why === undefined) {
          change.undone = [...(change.undone ?? []), part.name];
          continue;
        }
      }
      if (!since.has(part.name)) since.set(part.name, change.actor);
    }
  }
  return outcomes;
}

/** Undoing an older change can clear the way for a newer one, so this goes on until a second undo would do nothing. */
export async function reverseAll(
  history: Change[],
  chosen: Set<number>,
  reversal: Reversal,
): Promise<Record<'undone' | 'skipped', Outcome[]>> {
  const outcomes = await walkBack(history, chosen, reversal);
  const undone = outcomes.filter(({ why }) => why === undefined);
  const skipped = outcomes.filter(({ why }) => why !== undefined);
  if (undone.length === 0 || skipped.length === 0) return { undone, skipped };
  const again = await reverseAll(history, chosen, reversal);
  return { undone: undone.concat(again.undone), skipped: again.skipped };
}
