// The inbox at a terminal: each open decision in turn, answered with one key.
import type { Result } from '../../contract.ts';
import { Refusal } from '../../core/errors.ts';
import { call } from './api.ts';
import { readKey, readLine, releaseKeyboard, takeKeyboard } from './keyboard.ts';
import { alert, bold, dim, disarmed, harmless, screenWidth, wrapped } from './text.ts';
import { type Decision, decided, decisionPage } from './views/decision.ts';

/** A choice, or with no `id` an answer in words. */
type Move = { label: string } & Partial<NonNullable<Decision['choices']>[number]>;

/** By key. Whatever the kind, `y` agrees with the agent and `n` does not. Any other choice has its first letter. */
function movesOf(decision: Decision): Record<string, Move> {
  if (decision.kind === 'question') {
    return {
      ...Object.fromEntries((decision.options ?? []).map(({ id }, at) => [at + 1, { label: '', id }])),
      y: { label: 'as recommended', id: 'recommended' },
      n: { label: 'in your own words', needs: { argument: 'note', prompt: 'Your answer:' } },
    };
  }
  return Object.fromEntries(
    (decision.choices ?? []).map((choice, at) => [
      ['y', 'n'][at] ?? choice.id[0],
      { ...choice, label: choice.label.toLowerCase() },
    ]),
  );
}

function legend(decision: Decision, moves: Record<string, Move>, remember: boolean): string {
  const options = decision.kind === 'question' && decision.options?.length;
  const keys = {
    ...(options && { [`1-${options}`]: 'choose' }),
    ...Object.fromEntries(Object.entries(moves).map(([key, { label }]) => [key, label])),
    ...(decision.kind === 'question' && { r: remember ? 'do not remember' : 'remember' }),
    s: 'skip',
    q: 'quit',
  };
  // Spaces that do not break keep each key beside its label.
  const shown = Object.entries(keys).filter(([, label]) => label);
  return wrapped(shown.map(([key, label]) => `${bold(key)} ${label}`.replaceAll(' ', '\u00a0')).join('   '));
}

async function askAbout(decision: Decision): Promise<'answered' | 'skipped' | 'quit'> {
  const moves = movesOf(decision);
  let remember = false;
  for (;;) {
    console.log(`\n${legend(decision, moves, remember)}`);
    const key = await readKey([
      ...Object.keys(moves),
      's',
      'q',
      ...(decision.kind === 'question' ? ['r'] : []),
    ]);
    if (key === 'r') {
      remember = !remember;
      console.log(
        remember ? 'Later tasks will be told your answer.' : 'Your answer is for this question only.',
      );
      continue;
    }
    const move = moves[key];
    if (!move) return key === 's' ? 'skipped' : 'quit';
    const typed = move.needs && (await readLine(`${move.needs.prompt} `));
    if (typed === '') continue;
    try {
      const unmet = decision.kind === 'completion' ? (decision.unmet?.length ?? 0) : undefined;
      const answer = {
        choice: move.id,
        remember,
        unmet,
        ...(move.needs && { [move.needs.argument]: typed }),
      };
      console.log(decided(disarmed(await call('decide', { decision: decision.ref, ...answer }))));
      return 'answered';
    } catch (error) {
      if (!(error instanceof Refusal) || ['unavailable', 'unauthenticated'].includes(error.code)) throw error;
      console.log(alert(wrapped(harmless(error.message))));
      // Someone was quicker, what was shown is out of date, or it is not this person's to answer. Anything else is worth another try.
      if (error.code === 'conflict' || error.code === 'forbidden' || error.details?.unmet) return 'skipped';
    }
  }
}

async function* eachDecision(first: Result<'list_decisions'>, filters: object) {
  for (let page = first; ; page = await call('list_decisions', { ...filters, cursor: page.next_cursor })) {
    yield* disarmed(page.items);
    if (!page.next_cursor) return;
  }
}

export async function walk(first: Result<'list_decisions'>, filters: object): Promise<void> {
  let [seen, answered] = [0, 0];
  takeKeyboard();
  try {
    for await (const decision of eachDecision(first, filters)) {
      const rule = `── ${++seen} of ${Math.max(seen, first.total)} `.padEnd(Math.min(screenWidth(), 60), '─');
      console.log(`\n${dim(rule)}\n${decisionPage(decision)}`);
      const outcome = await askAbout(decision);
      if (outcome === 'quit') break;
      if (outcome === 'answered') answered++;
    }
  } finally {
    releaseKeyboard();
  }
  const { total } = await call('list_decisions', { ...filters, cursor: undefined, limit: 1 });
  console.log(`\nAnswered ${answered}. ${total === 0 ? 'Nothing waits for you.' : `${total} still open.`}`);
}
