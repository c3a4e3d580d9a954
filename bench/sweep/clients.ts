import type { Outside } from '../outside.ts';
import type { TimedCall } from '../turns.ts';

/** What each part of the sweep works with. */
export interface Clients {
  agent: TimedCall;
  person: TimedCall;
  url: string;
  size: number;
  outside: Outside;
  /** The id of a webhook that has had a delivery. */
  webhook: string;
}
