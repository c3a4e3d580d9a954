// What a process has used, from Linux's /proc.
import { readFileSync, writeFileSync } from 'node:fs';

const TICK_MS = 10;

const megabytes = (pid: number, name: string) =>
  Math.round(
    Number(new RegExp(`${name}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024,
  );

export const memoryOf = (pid: number) => megabytes(pid, 'VmRSS');
export const peakMemoryOf = (pid: number) => megabytes(pid, 'VmHWM');
export const resetPeakMemory = (pid: number) => writeFileSync(`/proc/${pid}/clear_refs`, '5');

export function cpuMsOf(pid: number) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ');
  return (Number(fields[11]) + Number(fields[12])) * TICK_MS;
}
