/**
 * The link's states and transitions: three small machines that see the same events.
 *
 * Invariants:
 * - A session ends only when another begins, and that takes proof of a live peer.
 * - `unpaired` and `calling` are left together, and are never entered again.
 * - Silence alone never ends a session. It only decides when we start to greet again.
 * - Once bound to a game, we never greet while we hold a session that the peer has confirmed.
 * - An event that a state does not list leaves it as it is, because a line can repeat or delay anything.
 */

interface States {
  /** Whether the peer is known to be in our session. `challenged`: it was, but it may have restarted. */
  pairing: 'unpaired' | 'unconfirmed' | 'established' | 'challenged';
  /** What the player is told of the line. */
  contact: 'calling' | 'linked' | 'quiet';
  /** While `bound`, only a peer that knows our game may pair with us. */
  game: 'open' | 'bound';
}

type StateEvent =
  'sessionBegan' | 'packetArrived' | 'newPeerGreeted' | 'answerOverdue' | 'answerArrived' | 'bind' | 'unbind';

type Transitions<State extends string> = Record<State, Partial<Record<StateEvent, State>>>;

const TRANSITIONS: { [Machine in keyof States]: Transitions<States[Machine]> } = {
  pairing: {
    unpaired: { sessionBegan: 'unconfirmed' },
    unconfirmed: { packetArrived: 'established' },
    established: { sessionBegan: 'unconfirmed', newPeerGreeted: 'challenged' },
    challenged: { sessionBegan: 'unconfirmed', packetArrived: 'established' },
  },
  contact: {
    calling: { sessionBegan: 'linked' },
    linked: { answerOverdue: 'quiet' },
    quiet: { sessionBegan: 'linked', answerArrived: 'linked' },
  },
  game: {
    open: { bind: 'bound' },
    bound: { unbind: 'open' },
  },
};
const MACHINES = Object.keys(TRANSITIONS) as (keyof States)[];

/** How long after losing the peer we greet again. A new session loses what is in flight, so it can pay to wait. */
const GREETING_DELAY_MS: Record<States['pairing'], Record<States['game'], number>> = {
  unpaired: { open: -Infinity, bound: -Infinity },
  unconfirmed: { open: 0, bound: 0 },
  established: { open: 30_000, bound: Infinity },
  challenged: { open: 0, bound: Infinity },
};

export class LinkState {
  private readonly states: States = { pairing: 'unpaired', contact: 'calling', game: 'open' };
  readonly current: Readonly<States> = this.states;

  get greetingDelayMs(): number {
    return GREETING_DELAY_MS[this.states.pairing][this.states.game];
  }

  /** Applies the event to every machine. Returns whether any of them moved. */
  fire(event: StateEvent): boolean {
    return MACHINES.filter((machine) => this.move(machine, event)).length > 0;
  }

  private move<Machine extends keyof States>(machine: Machine, event: StateEvent): boolean {
    const next = TRANSITIONS[machine][this.states[machine]][event];
    if (next) this.states[machine] = next;
    return next !== undefined;
  }
}
