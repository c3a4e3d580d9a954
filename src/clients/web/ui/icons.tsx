import {
  Bot,
  CircleCheckBig,
  Lightbulb,
  ListChecks,
  MessageCircleQuestion,
  ShieldQuestion,
} from 'lucide-react';
import { DECISION_KINDS } from '../../../core/decision-kinds.ts';
import type { Decision, Status } from '../api/types.ts';
import { PRIORITY_NAMES, STATUS_NAMES } from './words.ts';

const RING = <circle cx="8" cy="8" r="6" />;
const DISC = <circle cx="8" cy="8" r="6" fill="currentColor" />;

const STATUS_SHAPES = {
  proposed: [<circle cx="8" cy="8" r="6" strokeDasharray="1.5 3.2" key="ring" />],
  not_started: [RING],
  in_progress: [RING, <path d="M8 4.5a3.5 3.5 0 0 1 0 7Z" fill="currentColor" stroke="none" key="half" />],
  needs_input: [RING, <path d="M6.5 6v4M9.5 6v4" key="pause" />],
  plan_review: [RING, <path d="M5.8 6.6h4.4M5.8 9.4h2.8" key="lines" />],
  in_review: [RING, <path d="M8 4.5A3.5 3.5 0 1 1 4.5 8H8Z" fill="currentColor" stroke="none" key="most" />],
  done: [DISC, <path d="m5.4 8.2 1.8 1.8 3.5-3.8" className="knockout" key="tick" />],
  cancelled: [DISC, <path d="m5.9 5.9 4.2 4.2m0-4.2-4.2 4.2" className="knockout" key="cross" />],
};

export function StatusIcon({ status }: { status: Status }) {
  const [shape, mark] = STATUS_SHAPES[status];
  return (
    <svg
      className="status-icon"
      data-status={status}
      viewBox="0 0 16 16"
      role="img"
      aria-label={STATUS_NAMES[status]}
    >
      {shape}
      {mark}
    </svg>
  );
}

export function PriorityIcon({ priority }: { priority: number }) {
  return (
    <svg className="priority-icon" viewBox="0 0 16 16" role="img" aria-label={PRIORITY_NAMES[priority]}>
      {[1, 2, 3].map((bar) => (
        <rect
          key={bar}
          x={bar * 4.5 - 2.5}
          y={11.5 - bar * 3}
          width="3"
          height={bar * 3 + 2}
          rx="1"
          opacity={bar <= priority ? 1 : 0.2}
        />
      ))}
    </svg>
  );
}

const KIND_ICONS: Partial<Record<Decision['kind'], typeof Bot>> = {
  plan: ListChecks,
  completion: CircleCheckBig,
  permission: ShieldQuestion,
  proposal: Lightbulb,
};

export function KindIcon({ kind }: { kind: Decision['kind'] }) {
  const Icon = KIND_ICONS[kind] ?? MessageCircleQuestion;
  return <Icon className="kind-icon" data-kind={kind} role="img" aria-label={DECISION_KINDS[kind].name} />;
}

/** Goes beside all that an agent wrote. */
export const AgentMark = ({ label = 'Written by an agent' }: { label?: string }) => (
  <Bot className="agent-mark" role="img" aria-label={label}>
    <title>{label}</title>
  </Bot>
);

export const Who = ({ name, agent }: { name: string; agent?: boolean }) => (
  <span className="who">
    {agent && <AgentMark label="Agent" />}
    <bdi>{name}</bdi>
  </span>
);

export const Logo = () => <img className="logo" src="/icon.svg" alt="" />;
