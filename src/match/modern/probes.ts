import type { Result } from '../../base/result.js';
import { countedMoves } from '../../games/move-count.js';
import type { LocalSide } from '../local-side.js';
import { OpenProbes, type Probe } from '../open-probes.js';
import { differences } from '../wording.js';
import type { MessageOf, Send } from './message.js';
import type { Sync } from './sync.js';

const SERIALS = 256;

/** Ping and Sanity Check, asked and answered. */
export class Probes {
  readonly open: OpenProbes;
  private serial = 0;
  /** At most one of each kind waits, however many the opponent asks for. */
  private due: { ping?: boolean; pong?: number; check?: boolean; checked?: boolean } = {};

  constructor(
    private readonly local: LocalSide,
    private readonly sync: Sync,
  ) {
    this.open = new OpenProbes(local);
  }

  reset(): void {
    this.due = { ping: this.open.isOpen('ping'), check: this.open.isOpen('sanity-check') };
  }

  ask(probe: Probe, now: number): Result {
    const asked = this.open.ask(probe, now);
    if (!asked.ok) return asked;
    if (probe === 'ping') this.serial = (this.serial + 1) % SERIALS;
    this.due[probe === 'ping' ? 'ping' : 'check'] = true;
    return asked;
  }

  compareBoards(): void {
    this.due.check = true;
  }

  receivePing({ type, serial }: MessageOf<'ping' | 'pong'>, now: number): void {
    if (type === 'ping') this.due.pong = serial;
    else if (serial === this.serial) this.open.receivePong(now);
  }

  receiveCheck(theirs: MessageOf<'check' | 'checked'>): void {
    const { local, sync } = this;
    const { log } = local;
    if (!log?.referee || !sync.comparable) return;
    if (theirs.type === 'check') this.due.checked = true;
    const asked = theirs.type === 'checked' && this.open.close('sanity-check');
    const squares = differences(local.ruleset.grid, log.referee.squares(), theirs.board);
    // A board from before our latest steps is expected to differ, so only its history is compared.
    if (sync.continues(theirs) && (theirs.steps < log.steps.length || !squares)) {
      const moves = countedMoves(log.plies);
      if (asked) local.inform(`Sanity checked: the boards agree after ${moves}, and no packet is missing.`);
      return;
    }
    sync.diverge(squares ? `the boards differ on ${squares}` : 'the boards look alike, but the moves differ');
    if (asked) local.warn(`Sanity check failed: your game and ${local.them}'s differ.`);
  }

  flush(send: Send): void {
    const { due } = this;
    this.due = {};
    if (due.ping) send({ type: 'ping', serial: this.serial });
    if (due.pong !== undefined) send({ type: 'pong', serial: due.pong });
    for (const type of ['check', 'checked'] as const) {
      const board = due[type] && this.local.log?.referee?.squares();
      if (board) send({ type, ...this.sync.progress(), board });
    }
  }
}
