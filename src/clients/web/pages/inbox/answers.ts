// An answer is held for four seconds, in which it can be taken back, and then sent.
import { Refusal } from '../../../../core/errors.ts';
import { call, newIdempotencyKey } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import type { Decision } from '../../api/types.ts';
import { writeDraft } from '../../ui/hooks.ts';
import { store } from '../../ui/store.ts';
import { toast } from '../../ui/toasts.tsx';

const HOLD_MS = 4000;
const RETRY_MS = [500, 1500, 3000];
/** A request may outlive its page only while all such together are under 64 KB. */
const KEEPALIVE_CHARACTERS = 15_000;

export interface Answer {
  decision: string;
  choice?: string;
  note?: string;
  into?: string;
  remember?: boolean;
  unmet?: number;
}

export interface Held {
  id: string;
  /** What was chosen, in words. */
  label: string;
  decisions: Answer[];
  sent: boolean;
}

export const heldAnswers = store<Held[]>([]);

/** Decisions that this page has answered. They stay out of the inbox whatever a slow read says. */
export const answered = store<ReadonlySet<string>>(new Set());

/** Why an answer came back, for each decision that is in the inbox again because of it. */
export const refusals = store<Record<string, Refusal | undefined>>({});

export const noteDraft = ({ ref }: Pick<Decision, 'ref'>) => `note ${ref}`;

function mark(decisions: Answer[], isAnswered: boolean, refusal?: Refusal): void {
  const refs = decisions.map(({ decision }) => decision);
  const others = [...answered.get()].filter((ref) => !refs.includes(ref));
  answered.set(new Set(isAnswered ? [...others, ...refs] : others));
  refusals.set({ ...refusals.get(), ...Object.fromEntries(refs.map((ref) => [ref, refusal])) });
}

const forget = (id: string) => heldAnswers.set(heldAnswers.get().filter((held) => held.id !== id));

/** The key makes a retry safe when it is not known whether the first try arrived. */
async function deliver({ id: idempotency_key, decisions }: Held) {
  const init = { keepalive: JSON.stringify(decisions).length < KEEPALIVE_CHARACTERS };
  for (let attempt = 0; ; attempt++) {
    try {
      if (decisions.length > 1)
        return (await call('decide_many', { decisions, idempotency_key }, init)).items;
      return [await call('decide', { ...decisions[0], idempotency_key }, init)];
    } catch (error) {
      if ((error as Refusal).code !== 'unavailable' || attempt === RETRY_MS.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS[attempt]));
    }
  }
}

async function send(id: string): Promise<void> {
  const held = heldAnswers.get().find((held) => held.id === id && !held.sent);
  if (!held) return;
  heldAnswers.set(heldAnswers.get().map((other) => (other === held ? { ...held, sent: true } : other)));
  const refs = held.decisions.map(({ decision }) => decision);
  try {
    const results = await deliver(held);
    for (const ref of refs) writeDraft(noteDraft({ ref }), undefined);
    const heldBack = results.find(({ held_back }) => held_back);
    if (heldBack)
      toast(
        `${heldBack.task?.ref} cannot resume yet: tonight's budget is spent. You can raise it under Runs.`,
        { problem: true },
      );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    mark(held.decisions, false, error);
    toast(`Your answer to ${refs.join(', ')} was not saved. ${error.message}`, { problem: true });
  }
  await refresh();
  forget(id);
}

export function hold(label: string, decisions: Answer[]): void {
  if (decisions.some(({ decision }) => answered.get().has(decision))) return;
  const id = newIdempotencyKey();
  heldAnswers.set([...heldAnswers.get(), { id, label, decisions, sent: false }]);
  mark(decisions, true);
  setTimeout(() => send(id), HOLD_MS);
}

/** The decision whose answer was last taken back, for the inbox to show again. */
export const takenBack = store<{ ref: string } | undefined>(undefined);

export function takeBack(): void {
  const held = heldAnswers.get().findLast(({ sent }) => !sent);
  if (!held?.decisions[0]) return;
  forget(held.id);
  mark(held.decisions, false);
  takenBack.set({ ref: held.decisions[0].decision });
}

export function sendAll(): void {
  for (const { id } of heldAnswers.get()) void send(id);
}

// A phone may never wake a page that has gone out of view.
addEventListener('pagehide', sendAll);
document.addEventListener('visibilitychange', () => document.hidden && sendAll());
