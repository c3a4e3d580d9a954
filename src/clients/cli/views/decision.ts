import type { Result } from '../../../contract.ts';
import { gistOf } from '../../../core/decision-kinds.ts';
import { exactJson } from '../../../core/text.ts';
import { count } from '../../../core/words.ts';
import { table } from '../table.ts';
import {
  agentMark,
  alert,
  bold,
  dim,
  good,
  hanging,
  joined,
  lines,
  localTime,
  oneLine,
  paragraphs,
  quoted,
  section,
  words,
  wrapped,
} from '../text.ts';
import { criteriaList, proofBlock } from './proof.ts';

export type Decision = Result<'decide'>['decision'] & { holds_up?: number };

const bullets = (items: string[] = []) => lines(...items.map((item) => hanging('- ', item)));

function recommendation(asked: Extract<Decision, { kind: 'question' }>): string {
  const options = asked.options?.map(({ id, label, consequence }, index) =>
    hanging(
      // Before the label, where an agent cannot write it.
      `${id === asked.recommended ? good('→') : ' '} ${bold(String(index + 1))}  `,
      lines(oneLine(label), consequence && dim(oneLine(consequence))),
    ),
  );
  return paragraphs(
    options?.join('\n'),
    lines(hanging(bold('Recommends '), oneLine(asked.recommendation)), quoted(asked.reasoning)),
  );
}

function content(decision: Decision): string {
  switch (decision.kind) {
    case 'completion':
      return paragraphs(
        section(alert('Not met'), bullets(decision.unmet)),
        section(`Reported by ${decision.asked_by}`, proofBlock(decision)),
        section('Acceptance criteria', criteriaList(decision.criteria)),
      );
    case 'permission':
      return decision.why
        ? wrapped(decision.why)
        : lines(bold(`Asks to call ${decision.tool} once, with`), exactJson(decision.arguments));
    case 'proposal':
      return paragraphs(
        decision.description && quoted(decision.description),
        section('Notes for the agent', decision.notes_for_agent && quoted(decision.notes_for_agent)),
        section('Acceptance criteria', bullets(decision.acceptance_criteria)),
        decision.requested_by && `Requested by ${oneLine(decision.requested_by)}.`,
        decision.assignee && `If accepted, it is assigned to ${oneLine(decision.assignee)}.`,
      );
    default:
      return paragraphs(
        quoted(gistOf(decision)),
        decision.kind === 'question' && recommendation(decision),
        decision.kind === 'plan' && section('Steps', bullets(decision.steps)),
      );
  }
}

function ending({ answer, closed, status }: Decision) {
  if (!answer) return closed && lines(bold(`It is ${status}.`), closed.reason && quoted(closed.reason));
  return section(
    `Answered by ${answer.by}, ${localTime(answer.at)}`,
    quoted(lines(answer.label, answer.note)),
  );
}

export const decisionPage = (decision: Decision) =>
  paragraphs(
    lines(
      wrapped(
        bold(`${decision.ref}  ${decision.kind} from ${agentMark(decision.by_agent)}${decision.asked_by}`),
      ),
      decision.task && hanging(`${decision.task}  `, decision.task_title ?? ''),
      dim(
        wrapped(
          joined(' · ', [
            localTime(decision.created_at),
            decision.project && `in ${decision.project}`,
            decision.holds_up && `holds up ${count(decision.holds_up, 'task')}`,
            decision.expires_at && `expires ${localTime(decision.expires_at)}`,
          ]),
        ),
      ),
    ),
    content(decision),
    ending(decision),
  );

const ARGUMENTS = { note: '--note "…"', into: '--into T-…' };

export function howToDecide({ ref, kind, choices = [] }: Decision) {
  const ways = choices.map(({ id, needs }) => joined(' ', [id, needs && ARGUMENTS[needs.argument]]));
  if (kind === 'question') ways.push('recommended', ARGUMENTS.note);
  return choices.length > 0 && dim(`nightdesk decide ${ref} ${[...new Set(ways)].join(' | ')}`);
}

export const decisionTable = (decisions: Decision[]) =>
  table(decisions, [
    { heading: 'REF', cell: (decision) => decision.ref },
    { heading: 'KIND', cell: (decision) => decision.kind },
    {
      heading: 'ABOUT',
      cell: (decision) =>
        agentMark(decision.by_agent) +
        (decision.kind === 'question'
          ? decision.question
          : (decision.task_title ?? (decision.kind === 'permission' && decision.tool))),
      elastic: true,
    },
    { heading: 'TASK', cell: (decision) => decision.task, optional: true },
    { heading: 'FROM', cell: (decision) => decision.asked_by, optional: true },
    { heading: 'HOLDS UP', cell: ({ holds_up }) => (holds_up ? String(holds_up) : ''), optional: true },
    { heading: 'ASKED', cell: (decision) => localTime(decision.created_at), optional: true },
  ]);

function whatFollows({ task, decision }: Result<'decide'>) {
  if (!task || decision.blocking === false) return undefined;
  if (decision.kind === 'proposal')
    return `${task.ref} is ${decision.answer?.choice === 'accept' ? 'now a task' : 'in the trash'}.`;
  const workable = task.status === 'not_started' || task.status === 'in_progress';
  return `${task.ref} is ${workable ? 'back in the queue' : words(task.status)}.`;
}

export function decided(result: Result<'decide'>): string {
  const { ref, answer } = result.decision;
  return lines(
    hanging(good(`✓ ${ref}  `), lines(oneLine(answer?.label ?? answer?.note ?? ''), whatFollows(result))),
    result.held_back && alert(wrapped(result.held_back.message)),
  );
}
