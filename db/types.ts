// Made by `npm run generate` from the migrations.
import type { Generated } from 'kysely';
import type { ActorKind, Caps, Criterion, DecisionContent, DecisionKind, DecisionStatus, DeliveryKind, DeliveryState, Fields, NightReport, Policies, Proof, Report, Role, Scope, ServedRepository, StoredSettings, TaskStatus, Toolset, Via, Weekday } from './shapes.ts';

export interface AccessVersions {
  subject: string;
  version: number;
  raised_in: number;
}

export interface Actors {
  id: Generated<number>;
  workspace_id: number;
  kind: ActorKind;
  name: string;
  person_id: number | null;
  shared: Generated<boolean>;
  created_at: Generated<Date>;
}

export interface Areas {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  title: string;
  title_key: string;
  color: string | null;
}

export interface Assignments {
  workspace_id: number;
  goal_id: string | null;
  project_id: string | null;
  assignee_id: number;
}

export interface Attempts {
  bucket: string;
  count: number;
  resets_at: Date;
}

export interface CalendarEvents {
  id: string;
  calendar_id: string;
  title: string;
  location: string | null;
  description: string | null;
  attendees: string[];
  clock: string;
  free: boolean;
  done: boolean | null;
}

export interface CalendarTimes {
  event_id: string;
  person_id: number;
  starts: number;
  ends: number;
  reach: Generated<number>;
}

export interface Calendars {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  person_id: number;
  name: string;
  url: string | null;
  username: string | null;
  password: string | null;
  copy: string | null;
  digest: string | null;
  warnings: Generated<string[]>;
  last_error: string | null;
  refreshed_at: Date | null;
  refresh_at: Generated<Date>;
}

export interface Calls {
  id: Generated<number>;
  workspace_id: number;
  person_id: number;
  project_id: string | null;
  actor_id: number;
  key_id: string;
  via: string;
  tool: string;
  outcome: string;
  ms: number;
  at: Date;
}

export interface Comments {
  id: Generated<number>;
  workspace_id: number;
  task_id: number;
  author_id: number;
  author_name: string | null;
  claim_id: string | null;
  body: string;
  created_at: Generated<Date>;
}

export interface Counters {
  workspace_id: number;
  kind: string;
  last: number;
}

export interface Decisions {
  id: Generated<number>;
  workspace_id: number;
  number: number;
  kind: DecisionKind;
  status: Generated<DecisionStatus>;
  task_id: number | null;
  person_id: number;
  project_id: string | null;
  asked_by: number;
  blocking: boolean;
  content: DecisionContent;
  choice: string | null;
  label: string | null;
  note: string | null;
  closed_by: number | null;
  closed_via: Via | null;
  created_at: Generated<Date>;
  expires_at: Date | null;
  closed_at: Date | null;
  call_hash: string | null;
  used_at: Date | null;
}

export interface Deliveries {
  decision_id: number | null;
  workspace_id: number;
  token: Generated<string>;
  state: Generated<DeliveryState>;
  slack_user_id: string | null;
  channel_id: string | null;
  message_ts: string | null;
  sending_at: Date | null;
  problem: string | null;
  id: Generated<number>;
  kind: Generated<DeliveryKind>;
  person_id: number;
  listed: Generated<string[]>;
  report: NightReport | null;
  remind_at: Date | null;
  created_at: Generated<Date>;
}

export interface Dependencies {
  workspace_id: number;
  task_id: number;
  depends_on_id: number;
}

export interface Events {
  id: Generated<number>;
  workspace_id: number;
  position: number | null;
  type: string;
  actor_id: number;
  via: Via;
  task_id: number | null;
  decision_id: number | null;
  run_id: number | null;
  person_id: number;
  project_id: string | null;
  data: Fields | null;
  before: Fields | null;
  at: Generated<Date>;
  call: Generated<number>;
  undone: string[] | null;
  imported: Generated<boolean>;
}

export interface FeedMarks {
  workspace_id: number;
  position: number;
  at: Generated<Date>;
}

export interface Frames {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  person_id: number;
  title: string;
  days: Weekday[];
  start_time: string;
  end_time: string;
  tag_affinity: string[];
  energy_level: string | null;
  buffer_minutes: number;
}

export interface Goals {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  title: string;
  title_key: string;
  description: string | null;
  area_id: string | null;
  status: Generated<string>;
  color: string | null;
  start_date: string | null;
  target_date: string | null;
  note: string | null;
  linked_by: number | null;
  created_by: number;
}

export interface Invitations {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  hash: string;
  email: string;
  role: string;
  invited_by: number;
  expires_at: Date;
}

export interface Keys {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  actor_id: number;
  person_id: number;
  made_by_key_id: string | null;
  name: string;
  hash: string;
  prefix: string;
  scope: Scope;
  project_id: string | null;
  tools: Toolset[];
  rate_limit: number | null;
  created_at: Generated<Date>;
  last_used_at: Date | null;
  expires_at: Date | null;
  revoked_at: Date | null;
  policies: Generated<Policies>;
  writes_disabled_at: Date | null;
  client_id: string | null;
}

export interface LeftDays {
  workspace_id: number;
  person_id: number;
  day: string;
  task_id: number;
}

export interface Migrations {
  name: string;
  applied_at: Generated<Date>;
}

export interface Notes {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  person_id: number;
  created_by: number;
  day: string;
  is_page: Generated<boolean>;
  text: string;
  created_at: Generated<Date>;
}

export interface OauthRecords {
  hash: string;
  kind: string;
  payload: string;
  key_id: string | null;
  audience: string | null;
  consumed_at: Date | null;
  expires_at: Date;
}

export interface OauthSecrets {
  only_row: Generated<boolean>;
  signing_key: string;
  cookie_key: string;
}

export interface Outbox {
  id: Generated<number>;
  workspace_id: number;
  job: string;
  subject_id: number;
  version: Generated<number>;
  due_at: Generated<Date>;
  offer_at: Generated<Date>;
  lease_id: string | null;
  leased_until: Date | null;
  failures: Generated<number>;
  last_error: string | null;
  created_at: Generated<Date>;
}

export interface PastClaims {
  workspace_id: number;
  task_id: number;
  agent_id: number;
  run_id: number | null;
  night: string | null;
  started_at: Date;
  ended_at: Date;
  outcome: string;
}

export interface People {
  id: number;
  workspace_id: number;
  email: string;
  role: Role;
  settings: Generated<StoredSettings>;
  password_hash: string | null;
  email_vouched: Generated<boolean>;
  removed_at: Date | null;
  notify_at: Generated<Date>;
  briefed_at: Generated<Date>;
  slack_declined: Generated<boolean>;
  calls_forgotten: Generated<number>;
}

export interface Projects {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  title: string;
  title_key: string;
  description: string | null;
  build_on_review: Generated<boolean>;
  created_at: Generated<Date>;
  goal_id: string | null;
  status: Generated<string>;
  color: string | null;
  start_date: string | null;
  target_date: string | null;
  note: string | null;
  linked_by: number | null;
  created_by: number | null;
}

export interface Rates {
  key_id: string;
  minute_ends_at: Generated<Date>;
  calls: Generated<number>;
  writes: Generated<number>;
  refusals_end_at: Generated<Date>;
  refused_writes: Generated<number>;
}

export interface Rituals {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  person_id: number;
  created_by: number;
  label: string;
  begun_on: string;
  archived_on: string | null;
}

export interface Routines {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  person_id: number;
  title: string;
  days: Weekday[];
  start_time: string | null;
  end_time: string | null;
}

export interface Runners {
  id: Generated<string>;
  workspace_id: number;
  person_id: number;
  agent_id: number;
  project_id: string | null;
  name: string;
  wakes: string;
  state: string;
  due_at: Date | null;
  last_seen_at: Generated<Date>;
  key_id: string | null;
  labels: Generated<string[]>;
  repositories: Generated<ServedRepository[]>;
}

export interface Runs {
  id: Generated<number>;
  workspace_id: number;
  number: number;
  agent_id: number;
  person_id: number;
  key_id: string | null;
  project_id: string | null;
  label: string | null;
  caps: Partial<Caps>;
  cost_usd: number | null;
  tokens: number | null;
  started_at: Generated<Date>;
  last_seen_at: Generated<Date>;
  ended_at: Date | null;
  report: Report | null;
  promised_usd: number | null;
}

export interface SavedReplies {
  workspace_id: number;
  actor_id: number;
  key: string;
  call_hash: string;
  reply: Fields | null;
  created_at: Generated<Date>;
}

export interface SearchEntries {
  id: Generated<number>;
  workspace_id: number;
  kind: string;
  subject_id: number;
  task_id: number | null;
  words: string;
}

export interface Sessions {
  hash: string;
  person_id: number;
  from_link: boolean;
  created_at: Generated<Date>;
  expires_at: Date;
}

export interface SignInLinks {
  hash: string;
  person_id: number;
  expires_at: Date;
}

export interface SlackCodes {
  person_id: number;
  hash: string;
  expires_at: Date;
}

export interface SlackConnection {
  part: string;
  problem: string | null;
}

export interface SlackLinks {
  person_id: number;
  workspace_id: number;
  slack_user_id: string;
  channel_id: string | null;
  linked_at: Generated<Date>;
  uses_home: Generated<boolean>;
}

export interface SpentSources {
  workspace_id: number;
  source: string;
  number: number;
  status: string;
  owner_id: number;
  project_id: string | null;
}

export interface StandingAnswers {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  project_id: string | null;
  question: string;
  answer: string;
  person_id: number;
  updated_at: Generated<Date>;
}

export interface Streaks {
  workspace_id: number;
  ritual_id: string;
  first_day: string;
  last_day: string;
}

export interface Tallies {
  person_id: number;
  night: string;
  agent_id: number;
  run_id: number | null;
  tasks: number;
  seconds: number;
  cost_usd: number | null;
  tokens: number | null;
}

export interface TaskKeys {
  task_id: number;
  workspace_id: number;
  claim_id: string;
  hash: string;
  key_id: string;
  key_hash: string;
  branch: string | null;
  base: string | null;
}

export interface Tasks {
  id: Generated<number>;
  workspace_id: number;
  number: number;
  version: Generated<number>;
  title: string;
  description: string | null;
  notes_for_agent: string | null;
  references: Generated<string[]>;
  labels: Generated<string[]>;
  criteria: Generated<Criterion[]>;
  priority: Generated<number>;
  due_at: Date | null;
  due_date: string | null;
  source: string | null;
  project_id: string | null;
  parent_id: number | null;
  from_plan: Generated<boolean>;
  created_by: number;
  owner_id: number;
  assignee_id: number | null;
  for_agents: Generated<boolean>;
  guarded: Generated<boolean>;
  agent_ok: Generated<boolean>;
  needs_plan: Generated<boolean>;
  plan_approved_at: Date | null;
  status: TaskStatus;
  prior_status: TaskStatus | null;
  blocked_reason: string | null;
  blocked_by_agent: Generated<boolean>;
  waiting: Generated<boolean>;
  handed_back_id: number | null;
  resume_note: string | null;
  proof: Proof | null;
  claim_id: string | null;
  holder_id: number | null;
  claim_run_id: number | null;
  claim_night: string | null;
  claimed_at: Date | null;
  lease_minutes: number | null;
  lease_expires_at: Date | null;
  strikes: Generated<number>;
  has_dependents: Generated<boolean>;
  has_subtasks: Generated<boolean>;
  has_decisions: Generated<boolean>;
  created_at: Generated<Date>;
  updated_at: Generated<Date>;
  closed_at: Date | null;
  archived_at: Date | null;
  deleted_at: Date | null;
  lane: Generated<number | null>;
  queue_rank: Generated<number>;
  requested_by: string | null;
  return_to: string | null;
  uid: Generated<string>;
  planner: Generated<number>;
  day: string | null;
  day_order: number | null;
  start_minute: number | null;
  duration_minutes: number | null;
  all_day: Generated<boolean>;
  bucket: number | null;
  repeat: string | null;
  series_id: number | null;
  occurs_on: string | null;
  not_before: Date | null;
  claimable: Generated<boolean>;
  highest_removed_criterion: Generated<number>;
  plan_order: number | null;
  claim_key_id: string | null;
}

export interface ToldReady {
  task_id: number;
  workspace_id: number;
  webhook_id: string;
  event_id: number;
}

export interface WebhookDeliveries {
  id: Generated<number>;
  webhook_id: string;
  message_id: Generated<string>;
  type: string;
  subject: string | null;
  body: string;
  state: Generated<string>;
  attempts: Generated<number>;
  last_error: string | null;
  attempted_at: Date | null;
  retry_until: Generated<Date>;
  created_at: Generated<Date>;
}

export interface Webhooks {
  id: Generated<string>;
  number: Generated<number>;
  workspace_id: number;
  person_id: number;
  name: string | null;
  name_key: string | null;
  url: string;
  secret: string;
  events: string[];
  position: number;
  created_at: Generated<Date>;
}

export interface WorkedIn {
  workspace_id: number;
  project_id: string | null;
  task_id: number | null;
  name: string;
  ids: string[];
}

export interface Workspaces {
  id: Generated<number>;
  name: string;
  timezone: string;
  created_at: Generated<Date>;
  paused_by: number | null;
  pause_reason: string | null;
  paused_at: Date | null;
  events_forgotten: Generated<number>;
}

export interface DB {
  access_versions: AccessVersions;
  actors: Actors;
  areas: Areas;
  assignments: Assignments;
  attempts: Attempts;
  calendar_events: CalendarEvents;
  calendar_times: CalendarTimes;
  calendars: Calendars;
  calls: Calls;
  comments: Comments;
  counters: Counters;
  decisions: Decisions;
  deliveries: Deliveries;
  dependencies: Dependencies;
  events: Events;
  feed_marks: FeedMarks;
  frames: Frames;
  goals: Goals;
  invitations: Invitations;
  keys: Keys;
  left_days: LeftDays;
  migrations: Migrations;
  notes: Notes;
  oauth_records: OauthRecords;
  oauth_secrets: OauthSecrets;
  outbox: Outbox;
  past_claims: PastClaims;
  people: People;
  projects: Projects;
  rates: Rates;
  rituals: Rituals;
  routines: Routines;
  runners: Runners;
  runs: Runs;
  saved_replies: SavedReplies;
  search_entries: SearchEntries;
  sessions: Sessions;
  sign_in_links: SignInLinks;
  slack_codes: SlackCodes;
  slack_connection: SlackConnection;
  slack_links: SlackLinks;
  spent_sources: SpentSources;
  standing_answers: StandingAnswers;
  streaks: Streaks;
  tallies: Tallies;
  task_keys: TaskKeys;
  tasks: Tasks;
  told_ready: ToldReady;
  webhook_deliveries: WebhookDeliveries;
  webhooks: Webhooks;
  worked_in: WorkedIn;
  workspaces: Workspaces;
}
