type Listener = (name: string, outcome: string, ms: number) => void;

/** Who is told of each call and each job as it ends, and of each deadlock. Nobody is, unless metrics are on. */
export interface Timings {
  call?: Listener;
  job?: Listener;
  deadlock?(): void;
}
