/**
 * The life of a connection. The server refuses any request that a state does not allow, and treats a
 * change of state that is not listed here as a bug. Every state may also lead to `closed`.
 */
import type { RequestType } from './requests.js';

export type State =
  | 'connected'
  | 'anonymous'
  | 'checking'
  | 'lobby'
  | 'watching'
  | 'arranging'
  | 'moving'
  | 'waiting'
  | 'deserted'
  | 'closed';

interface Row {
  /** Completes "You cannot do that while ...". */
  readonly meaning: string;
  readonly allows: readonly RequestType[];
  readonly leadsTo: readonly State[];
}

const MEMBER = ['ping', 'logout', 'standings', 'history', 'notices', 'tournaments', 'tournament'] as const;
const FREE = [
  ...MEMBER,
  ...(['say', 'challenge', 'accept', 'decline', 'watch', 'unwatch'] as const),
  ...(['post', 'unpost', 'organise', 'manage', 'meet'] as const),
];
const SEATED = [...MEMBER, 'chat', 'offer', 'concede'] as const;

export const STATES: Readonly<Record<State, Row>> = {
  connected: {
    meaning: 'you have not said hello',
    allows: ['hello'],
    leadsTo: ['anonymous'],
  },
  anonymous: {
    meaning: 'you are not logged in',
    allows: ['ping', 'register', 'login', 'resume'],
    leadsTo: ['checking'],
  },
  checking: {
    meaning: 'your login is being checked',
    allows: ['ping'],
    leadsTo: ['anonymous', 'lobby', 'arranging', 'moving', 'waiting', 'deserted'],
  },
  lobby: {
    meaning: 'you are in the lobby',
    allows: FREE,
    leadsTo: ['watching', 'arranging'],
  },
  watching: {
    meaning: 'you are watching a game',
    allows: FREE,
    leadsTo: ['lobby', 'arranging'],
  },
  arranging: {
    meaning: 'you are setting up',
    allows: [...SEATED, 'setup'],
    leadsTo: ['moving', 'waiting', 'deserted', 'lobby'],
  },
  moving: {
    meaning: 'it is your turn',
    allows: [...SEATED, 'move'],
    leadsTo: ['waiting', 'deserted', 'lobby'],
  },
  waiting: {
    meaning: 'you wait for your opponent',
    allows: SEATED,
    leadsTo: ['moving', 'deserted', 'lobby'],
  },
  deserted: {
    meaning: 'your opponent is away',
    allows: [...SEATED, 'setup', 'move', 'claim'],
    leadsTo: ['arranging', 'moving', 'waiting', 'lobby'],
  },
  closed: {
    meaning: 'the connection is closed',
    allows: [],
    leadsTo: [],
  },
};
