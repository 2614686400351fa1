/** The messages from a client. docs/lobby.md describes each message. */
import { z } from 'zod';
import type { Result } from '../../base/result.js';
import { MAX_CHAT_CHARS } from '../../match/match.js';
import {
  ChallengeTerms,
  Conditions,
  Count,
  Email,
  Features,
  message,
  Name,
  Password,
  Pieces,
  Proposal,
  parseMessage,
  textUpTo,
} from './shapes.js';

export const MAX_REQUEST_BYTES = 16 * 1024;
const MAX_NOTICE_CHARS = 80;
const MAX_TITLE_CHARS = 30;

const ChatText = textUpTo(MAX_CHAT_CHARS, 'A message').refine(Boolean, 'There is nothing to send.');
export const Title = textUpTo(MAX_TITLE_CHARS, "A tournament's name").refine(
  Boolean,
  'Give the tournament a name.',
);

const Request = z.discriminatedUnion('type', [
  message('hello', { version: Count, features: Features }),
  message('ping', {}),

  message('register', { name: Name, password: Password, email: Email.optional() }),
  message('login', { name: Name, password: Password }),
  message('resume', { token: z.string() }),
  message('logout', { everywhere: z.boolean() }),
  message('password', { password: Password, newPassword: Password }),
  message('delete-account', { password: Password }),
  message('ignore', { player: Name }),
  message('unignore', { player: Name }),
  message('ignored', {}),
  message('defaults', {}),

  message('say', { text: ChatText }),
  message('challenge', { opponent: Name, ...ChallengeTerms.shape }),
  message('open-challenge', ChallengeTerms.shape),
  message('accept', { challenge: Count }),
  message('decline', { challenge: Count }),
  message('watch', { game: Count }),
  message('unwatch', {}),

  message('setup', { pieces: Pieces }),
  message('move', { ply: Count, from: Count, to: Count }),
  message('chat', { text: ChatText }),
  message('offer', { proposal: Proposal }),
  message('takeback', { at: Count, plies: Count }),
  message('decline-offer', {}),
  message('concede', {}),
  message('claim', {}),

  message('standings', { game: z.string().optional() }),
  message('history', { player: Name.optional(), before: Count.optional() }),
  message('notices', {}),
  message('post', { at: Count, text: textUpTo(MAX_NOTICE_CHARS, 'A notice') }),
  message('unpost', { notice: Count }),
  message('tournaments', {}),
  message('tournament', { tournament: Count }),
  message('organise', { name: Title, conditions: Conditions }),
  message('manage', { tournament: Count, action: z.enum(['join', 'leave', 'start', 'close']) }),
  message('meet', { tournament: Count, pairing: Count }),
]);

export type Request = z.infer<typeof Request>;
export type RequestType = Request['type'];
export type RequestOf<Type extends RequestType> = Extract<Request, { type: Type }>;
export type Credentials = RequestOf<'register' | 'login' | 'resume'>;

export function parseRequest(text: string): Result<Request> {
  return parseMessage(Request, text);
}
