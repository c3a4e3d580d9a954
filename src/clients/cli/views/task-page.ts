import type { Result } from '../../../contract.ts';
import {
  agentMark,
  bold,
  dim,
  hanging,
  joined,
  lines,
  localTime,
  paragraphs,
  quoted,
  section,
  words,
  wrapped,
} from '../text.ts';
import { criteriaList, proofBlock } from './proof.ts';
import { taskFacts } from './task.ts';

export type Brief = Extract<Result<'get_task'>['task'], { title: string }>;

const text = (heading: string, body: string | undefined) => section(heading, body && quoted(body));

const related = (heading: string, tasks: { ref: string; title: string; status: string }[] = []) =>
  section(
    heading,
    lines(...tasks.map(({ ref, title, status }) => hanging(`${ref}  `, `${title} (${words(status)})`))),
  );

function decisionLine(decision: NonNullable<Brief['decisions']>[number]): string {
  const { ref, kind, status, answer } = decision;
  return lines(
    `${ref}  ${kind}, ${status}`,
    'question' in decision && quoted(agentMark(true) + decision.question),
    answer && quoted(`${answer.by}: ${joined('. ', [answer.label, answer.note])}`),
  );
}

function threadLine({
  at,
  by,
  by_agent,
  type,
  body,
  decision,
}: NonNullable<Brief['thread']>[number]): string {
  const what = type === 'comment' ? 'commented' : words(type.replace(/^(task|decision)\./, ''));
  return lines(
    hanging(dim(`${localTime(at)}  `), joined(' ', [agentMark(by_agent) + by, what, decision])),
    body && quoted(body),
  );
}

export const taskPage = (task: Brief) =>
  paragraphs(
    lines(
      hanging(bold(`${task.ref}  `), bold(agentMark(task.by_agent) + task.title)),
      dim(wrapped(`${taskFacts(task)} · owned by ${task.owner}`)),
    ),
    section('No agent will take it', task.unserved && wrapped(task.unserved)),
    text('Blocked', task.blocked_reason),
    task.description && quoted(task.description),
    text('Notes for the agent', task.notes_for_agent),
    section('Acceptance criteria', criteriaList(task.acceptance_criteria)),
    related('Steps', task.steps),
    related('Subtasks', task.subtasks),
    related('Waiting for', task.waiting_for),
    related('Follows', task.waited_for),
    text('References', task.references?.join('\n')),
    text(`${agentMark(true)}Approved plan`, task.plan),
    text(`${agentMark(true)}Where it was left`, task.resume_note),
    task.proof &&
      section(`${agentMark(task.proof.by_agent)}Reported by ${task.proof.by}`, proofBlock(task.proof)),
    section('Decisions', task.decisions?.map(decisionLine).join('\n')),
    section('Thread', task.thread?.map(threadLine).join('\n')),
  );
