import type { ActorKind, Policies, Role, Scope, StoredSettings, Toolset, Via } from '../../db/shapes.ts';

/** What proves who is calling. It alone decides the workspace and the actor. */
export type Credential =
  | { kind: 'key'; hash: string }
  /** A key that a claim returned, for that task alone. */
  | { kind: 'task'; hash: string }
  /** An OAuth access token, and the address that it was sent to. */
  | { kind: 'token'; hash: string; audience: string }
  /** The connection that a token has proved. A call that waits may outlast the token. */
  | { kind: 'connection'; keyId: string }
  /** A browser's cookie. */
  | { kind: 'session'; hash: string }
  /** A person whom an adapter has already identified, such as the sender of a signed Slack click. */
  | { kind: 'person'; personId: number }
  | { kind: 'system'; workspaceId: number };

export interface Caller {
  credential: Credential;
  via: Via;
  workspaceId: number;
  kind: ActorKind;
  actorId: number;
  name: string;
  /** The caller, or an agent's person. */
  personId: number;
  role: Role;
  /** An agent that takes any owner's work. */
  shared: boolean;
  timezone: string;
  settings: StoredSettings;
  /** Grows with each change to what the caller may do. */
  accessVersion: number;
  key?: {
    id: string;
    scope: Scope;
    tools: Toolset[];
    expiresAt: Date | null;
    policies: Policies;
    rateLimit: number | null;
    writesDisabled: boolean;
  };
  /** The claim that a task key belongs to. `key` is then the key that made it. */
  claim?: {
    id: string;
    taskId: number;
    task: number;
    runId: number | null;
    branch: string | null;
    base: string | null;
  };
  /** The workspace's pause. `at` is when the last one began, and stays after it. */
  pause: { on: boolean; reason: string | null; at: Date | null };
  /** `freshFromLink`: a sign-in link began it within the last hour. */
  session?: { hash: string; freshFromLink: boolean };
  /** The one project that the key is bound to. */
  projectId: string | null;
}
