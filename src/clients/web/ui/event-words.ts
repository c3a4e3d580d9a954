// Changes in words, to follow the name of whoever made them.

import type { EventType } from '../../../contract.ts';
import { DECISION_KINDS } from '../../../core/decision-kinds.ts';
import { spaced } from './words.ts';

type Data = Record<string, unknown>;

const listed = (value: unknown) => spaced((value as unknown[]).join(', '));

/** Plain words are followed by the name of the thing, where the event has one. */
const EVENT_WORDS: Record<EventType, string | ((data: Data) => string)> = {
  'task.created': 'added the task',
  'task.updated': ({ fields }) => `changed ${listed(fields)}`,
  'task.checked': ({ met, criteria }) =>
    `${met ? 'ticked' : 'unticked'} ${(criteria as unknown[]).length === 1 ? 'criterion' : 'criteria'} ${listed(criteria)}`,
  'task.commented': 'commented',
  'task.accepted': 'accepted it',
  'task.claimed': 'claimed it',
  'task.released': 'ended the claim',
  'task.lapsed': 'ended a claim that had run out',
  'task.parked': 'parked it',
  'task.resumed': 'returned it to the queue',
  'task.completed': 'marked it done',
  'task.cancelled': 'cancelled it',
  'task.declined': 'declined it',
  'task.reopened': 'set it back to do',
  'task.started': 'started it',
  'task.taken_over': 'took it over',
  'task.inherited': 'took it over, in an import, from',
  'task.day_begun': 'found that its day had begun',
  'task.deleted': 'moved it to the trash',
  'task.restored': 'restored it',
  'task.undone': ({ fields }) => `undid an agent's change (${listed(fields)})`,
  'decision.opened': ({ kind }) => DECISION_KINDS[kind as keyof typeof DECISION_KINDS]?.asked ?? '',
  'decision.decided': 'answered',
  'decision.withdrawn': 'withdrew',
  'decision.expired': 'found that time was up for',
  'decision.redirected': 'passed on',
  'decision.reopened': 'opened again',
  'standing_answer.created': 'kept as a standing answer',
  'standing_answer.updated': 'reworded a standing answer',
  'standing_answer.deleted': 'dropped a standing answer',
  'run.started': 'began a run',
  'run.ended': 'ended a run',
  'project.created': 'added the project',
  'project.updated': 'changed the project',
  'project.undone': 'undid the project',
  'goal.added': 'added the goal',
  'goal.updated': 'changed the goal',
  'area.added': 'added the area',
  'area.updated': 'changed the area',
  'area.deleted': 'deleted the area',
  'day.undone': "undid an agent's change to a goal, project, ritual or note",
  'daily_note.written': "wrote in the day's page",
  'note.added': 'wrote a note',
  'note.deleted': 'deleted a note',
  'ritual.added': 'added a ritual',
  'ritual.ticked': 'ticked a ritual',
  'ritual.unticked': 'unticked a ritual',
  'ritual.archived': 'archived a ritual',
  'routine.added': 'added a routine',
  'routine.updated': 'changed a routine',
  'routine.deleted': 'deleted a routine',
  'frame.added': 'added a frame',
  'frame.updated': 'changed a frame',
  'frame.deleted': 'deleted a frame',
  'calendar.added': 'added a calendar',
  'calendar.updated': 'changed a calendar',
  'calendar.refreshed': 'found changes in a calendar',
  'calendar.failed': 'could not refresh a calendar',
  'calendar.deleted': 'deleted a calendar',
  'key.created': 'created the key',
  'key.regenerated': 'regenerated the key',
  'key.revoked': 'revoked the key',
  'key.policy_set': 'changed the policy of',
  'key.writes_disabled': 'stopped the writes of',
  'key.restored': 'restored the writes of',
  'webhook.created': 'added the webhook',
  'webhook.deleted': 'deleted the webhook',
  'slack.code_created': 'made a code for Slack',
  'slack.linked': 'linked Slack',
  'slack.unlinked': 'unlinked Slack',
  'invitation.created': 'invited',
  'invitation.revoked': 'withdrew the invitation of',
  'person.email_changed': 'changed their email to',
  'person.password_set': 'set their password',
  'person.sign_in_link_made': 'was given a sign-in link',
  'person.role_set': 'changed the role of',
  'person.removed': 'removed',
  'settings.updated': 'changed their settings',
  'workspace.paused': 'paused all agents',
  'workspace.resumed': 'let agents work again',
  'workspace.joined': 'joined',
  'export.imported': 'imported an export',
};

export function eventWords({ type, data = {} }: { type: string; data?: Data }): string {
  // An import can bring the history of a newer Nightdesk.
  const words = EVENT_WORDS[type as EventType] ?? type;
  if (typeof words !== 'string') return words(data);
  return [words, data.name ?? data.title ?? data.email].filter(Boolean).join(' ');
}
