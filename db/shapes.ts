// What the JSON and text columns hold. The generated types refer to these.

export type TaskStatus =
  | 'proposed'
  | 'not_started'
  | 'in_progress'
  | 'needs_input'
  | 'plan_review'
  | 'in_review'
  | 'done'
  | 'cancelled';

export type NewCriterion = { text: string; met: boolean; evidence?: string; by_agent?: true };

/** `n` lasts as long as it does, and is never given to another. `added_at` is set when an edit added it. */
export type Criterion = NewCriterion & { n: number; added_at?: string };

type Check = { name: string; passed: boolean };

export type Proof = {
  summary?: string;
  links?: string[];
  /** The branch that a runner started the work from. */
  base?: string;
  checks?: Check[];
  by: string;
  by_agent?: true;
};

/** A repository that a runner works in. With a project, it takes only that project's tasks. */
export type ServedRepository = { name: string; ids: string[]; project_id: string | null };

export type Option = { id: string; label: string; consequence?: string };

/** What each kind of decision shows, fixed when it is opened. */
export type DecisionContents = {
  question: {
    question: string;
    options?: Option[];
    recommendation: string;
    /** The id of the recommended option. */
    recommended?: string;
    reasoning: string;
  };
  plan: { plan: string; steps?: string[] };
  completion: {
    /** Unmet criteria, open steps and failed checks: first, because the reviewer reads them first. */
    unmet?: string[];
    summary: string;
    links?: string[];
    base?: string;
    checks?: Check[];
    /** Those of 0.1.0 have no `n`. */
    criteria?: (NewCriterion & { n?: number })[];
  };
  /** A call as the agent made it. `why` is there when it is the server that asks. */
  permission: { tool: string; arguments: Fields; why?: string };
  proposal: {
    description?: string;
    notes_for_agent?: string;
    acceptance_criteria?: string[];
    assignee?: string;
    source?: string;
    requested_by?: string;
    /** The run that proposed it, by which the inbox knows what was proposed together. */
    run?: string;
  };
};

export type DecisionKind = keyof DecisionContents;
export type DecisionContent = DecisionContents[DecisionKind];
export type DecisionStatus = 'open' | 'answered' | 'withdrawn' | 'expired';

/** `null` lifts a cap. */
export type Caps = Record<
  'max_tasks' | 'max_minutes' | 'max_cost_usd' | 'max_tokens' | 'max_open_questions',
  number | null
>;

/** Local times of day, as `HH:MM`. */
export type Hours = { start: string; end: string };

export const WEEKDAYS = [
  'monday',
  'tuesday',
  'wednesday',
  'thursday',
  'friday',
  'saturday',
  'sunday',
] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export type StoredSettings = {
  day_starts_at?: string;
  week_starts_on?: Weekday;
  bucket_lists?: string[];
  timezone?: string;
  night_hours?: Hours;
  quiet_hours?: Hours;
  /** `null` turns the brief off. */
  morning_brief?: string | null;
  night_budget?: Partial<Caps>;
  raised?: { night: string; caps: Partial<Caps> };
};

type ReportLine = { ref: string; title: string; decision?: string; note?: string };
export type ReportSection = 'finished' | 'in_review' | 'parked' | 'declined' | 'unfinished';

/** Why a runner may cut a run short. */
export const CUT_SHORT = ['paused', 'agents_failing', 'interrupted'] as const;

/** What some work came to: a run's, or a whole night's. */
export type Outcomes = Record<ReportSection, ReportLine[]> & {
  counts: Record<ReportSection, number>;
  /** `null` is unknown: nothing was reported. */
  spent: { tasks: number; minutes: number; cost_usd: number | null; tokens: number | null };
};

export type Report = Outcomes & {
  run: string;
  stopped: 'budget_exhausted' | 'queue_empty' | 'ended_by_agent' | 'abandoned' | (typeof CUT_SHORT)[number];
  cap?: keyof Caps;
  summary?: string;
};

export type NightReport = Outcomes & { night: string; cap?: keyof Caps };

export type BulletinKind = 'summary' | 'brief' | 'reminder' | 'test';
export type DeliveryKind = 'decision' | BulletinKind;
export type DeliveryState = 'waiting' | 'held' | 'listed' | 'sending' | 'sent' | 'ended';

/** A key's rule for each tool that has one, for `*`, and for `delegate`. */
export type Policies = Record<string, 'allow' | 'ask' | 'deny' | undefined>;

export type ActorKind = 'person' | 'agent' | 'system';
export type Role = 'owner' | 'member';
export type Scope = 'read' | 'write';
export const TOOLSETS = ['work', 'day', 'calendar'] as const;
export type Toolset = (typeof TOOLSETS)[number];
export type Via = 'web' | 'cli' | 'slack' | 'mcp' | 'api' | 'system';
export type Fields = Record<string, unknown>;
