// An agent that fails at once may have met a bad task, or be unable to work at all. Only the next
// tasks tell which, so its claim is held until they have, and no task gets a strike that it did not earn.
import type { Input } from '../../../contract.ts';
import type { Claim } from './claim.ts';

const IN_A_ROW = 3;

/** What may be at fault, if it is not the task. */
export type Cause = NonNullable<Input<'stop_run'>['cause']>;

interface Failure {
  claim: Claim;
  note: string;
  /** `quit` ended with no error and no outcome. `unready` never started. */
  how: 'quit' | 'failed' | 'unready';
  cause: Cause;
}

export class RecentFailures {
  last: Pick<Failure, 'note' | 'cause'> | undefined;
  private held: Failure[] = [];
  /** How often in a row the agent has said that it cannot reach its model. */
  private unable = 0;

  add(failure: Failure): void {
    this.held.push(failure);
    this.last = failure;
  }

  /** No task causes this, so none is held for it. */
  noteUnable(note: string): void {
    this.unable++;
    this.last = { note, cause: 'agent' };
  }

  /** Whether the agent is at fault. With the queue at its end no more evidence will come, so less is enough. */
  showFailing(queueEnded = false): boolean {
    const count = (wanted: Failure['how']) => this.held.filter(({ how }) => how === wanted).length;
    return (
      this.held.length + this.unable >= IN_A_ROW ||
      (queueEnded && (count('failed') > 1 || count('unready') > 0))
    );
  }

  /** An agent has given its task an outcome, so the failures before were their tasks' own. */
  clearAgent(): Promise<void> {
    this.unable = 0;
    return this.release(true);
  }

  /** Gives their tasks back. */
  async release(blamed: boolean): Promise<void> {
    await Promise.all(this.held.splice(0).map(({ claim, note }) => claim.giveBack(note, blamed)));
  }
}
