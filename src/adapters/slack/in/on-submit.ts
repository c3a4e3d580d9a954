import type { SlackViewMiddlewareArgs, ViewSubmitAction } from '@slack/bolt';
import { raiseBudget } from '../../../features/runs/operations.ts';
import { type Message, notice, passages, plain } from '../views/blocks.ts';
import { asModal, type FormName, readFields } from '../views/modal.ts';
import { add, answer } from './actions.ts';
import { inTime, type Visit } from './visit.ts';

type Fields = ReturnType<typeof readFields>;

const FORMS: Record<FormName, (visit: Visit, about: string, fields: Fields) => Promise<Message | undefined>> =
  {
    async decision(visit, about, { remember, ...fields }) {
      const { handle, choice, unmet } = JSON.parse(about);
      const { caller, decision } = await visit.decisionNamed(handle);
      const input = { decision: decision.ref, choice, unmet, ...fields, remember: remember !== undefined };
      return (await answer(visit, caller, input)).warning;
    },
    task: async (visit, about, { acceptance_criteria, assignee, ...fields }) =>
      add(visit, await visit.callerIn(Number(about)), {
        ...fields,
        acceptance_criteria: acceptance_criteria?.split('\n').filter((line) => line.trim()),
        assignee: assignee && 'agent',
      }),
    async budget(visit, about, caps) {
      await visit.call(await visit.callerIn(Number(about)), raiseBudget, caps);
      return notice('The budget is raised until noon.');
    },
  };

/** A refusal leaves the modal open, with what was typed. If it comes too late for that, the words come back in a DM. */
export async function onSubmit(visit: Visit, { ack, view }: SlackViewMiddlewareArgs<ViewSubmitAction>) {
  if (!Object.hasOwn(FORMS, view.callback_id)) return ack();
  const fields = readFields(view.state);
  const saving = FORMS[view.callback_id as FormName](visit, view.private_metadata, fields).then(
    (message) => ({ message, refusal: undefined }),
    (error) => ({ message: undefined, refusal: visit.explain(error) }),
  );
  const early = await inTime(saving);
  if (early) {
    const { message, refusal } = early.result;
    if (!refusal) return ack(message && { response_action: 'update', view: asModal(message) });
    const names = Object.keys(view.state.values);
    const name =
      names.find((name) => new RegExp(`\\b${RegExp.escape(name)}\\b`).test(refusal)) ?? names[0] ?? '';
    return ack({ response_action: 'errors', errors: { [name]: plain(refusal, 500).text } });
  }

  await ack();
  const { message, refusal } = await saving;
  if (message) await visit.dm(message);
  if (!refusal) return;
  const typed = Object.values(view.state.values).flatMap((block) =>
    Object.values(block).map(({ value }) => value ?? ''),
  );
  const { text, blocks } = notice(`${refusal} This is what you wrote:`);
  await visit.dm({ text, blocks: [...blocks, ...passages(typed, 9000).blocks] });
}
