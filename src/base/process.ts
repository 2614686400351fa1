import { readFileSync } from 'node:fs';

/** Places in Linux's /proc/PID/stat, counted from the end of the program's name. */
const STAT_FIELDS = { state: 0, startTime: 19 };

/** A process that has ended but has not been waited for yet, a zombie, is not running. */
export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && statField(pid, 'state') !== 'Z' && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Empty where the system does not say. */
export function startTimeOf(pid: number): string {
  return statField(pid, 'startTime');
}

function statField(pid: number, field: keyof typeof STAT_FIELDS): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    return stat.slice(stat.lastIndexOf(') ') + 2).split(' ')[STAT_FIELDS[field]] ?? '';
  } catch {
    return '';
  }
}
