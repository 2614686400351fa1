/** The server's own reasons for refusing a request. `refused` carries both the code and the sentence. */
import { OK, type Result, refusals } from '../../base/result.js';
import { counted, quoted } from '../../base/text.js';
import type { GameSummary } from './shapes.js';

export const refuse = refusals({
  'wrong-state': (description: string) => `You cannot do that while ${description}.`,
  'too-fast': 'Not so fast. Wait a moment.',

  'not-logged-in': 'Log in first.',
  'too-many-logins': 'Too many attempts. Wait a minute, then try again.',
  'too-many-registrations': 'Too many new players from your address. Try later.',
  busy: 'The server is busy. Try again in a moment.',
  'bad-token': 'Your saved login is no longer valid.',
  'name-taken': (name: string) => `The name ${name} is taken.`,
  'no-such-player': (name: string) => `There is no player called ${name}.`,
  'wrong-password': 'The password is wrong.',
  banned: 'You are banned from this server.',
  muted: "The server's owner has muted you, so nobody gets that.",
  'self-ignore': 'You cannot ignore yourself.',
  'too-many-ignored': (most: number) => `You ignore ${most} players, which is the limit.`,
  'not-ignored': (name: string) => `You are not ignoring ${name}.`,

  'player-offline': (name: string) => `${name} is not here.`,
  'player-in-game': (name: string) => `${name} is playing.`,
  'self-challenge': 'You cannot challenge yourself.',
  'too-many-challenges': (name: string) => `${name} has too many challenges.`,
  'no-such-challenge': 'That challenge no longer stands.',
  'too-many-open-challenges': 'There are too many open challenges. Take one of those.',
  ignored: (name: string) => `${name} does not take challenges from you.`,
  'house-player-busy': (name: string, most: number) =>
    `${name} is in ${counted(most, 'game')}, which is its limit.`,

  'unknown-game': (name: string) => `This server does not know the game ${quoted(name)}.`,
  'no-such-game': (id: number) => `There is no game ${id}.`,
  'too-many-watchers': 'That game has all the watchers it can take.',
  'game-not-begun': 'The game has not begun.',
  'game-over': 'The game is over.',
  'already-set-up': 'You are already done setting up.',
  'not-your-turn': 'It is not your turn.',
  'wrong-ply': 'That move was meant for another position.',
  'rated-takeback': 'A rated game has no takebacks.',
  'computer-takeback': 'A computer player takes no move back.',
  'no-takebacks': "Your opponent's program is too old for takebacks.",
  'late-takeback': 'A move came first, so nothing is taken back.',
  'long-game': 'This game is too long for another takeback.',
  'opponent-away': 'Your opponent is away, and did not get that.',
  'opponent-present': 'Your opponent is here.',
  'no-opponent': 'You have no game, and so no opponent to talk to.',
  'opponent-gone': 'Your last opponent has moved on, and did not get that.',
  'no-after-game-chat': "Your last opponent's program takes no chat after a game.",
  'claim-on-turn': 'Make your move first.',
  'claim-too-early': (seconds: number) =>
    `Your opponent has ${counted(seconds, 'more second')} to come back.`,

  'time-passed': 'That time has passed.',
  'time-too-far': 'That is more than a year away.',
  'too-many-notices': (most: number) => `You have ${most} notices up. Take one down first.`,
  'not-your-notice': 'That is no notice of yours.',

  'no-such-tournament': 'There is no such tournament.',
  'too-many-tournaments': (most: number) => `You are running ${most} tournaments. Close one first.`,
  'tournament-over': 'That tournament is over.',
  'tournament-begun': 'That tournament has begun.',
  'tournament-not-running': 'That tournament is not running.',
  'tournament-full': (most: number) => `It is full, with ${most} players.`,
  'too-few-entrants': 'A tournament needs two players or more.',
  'not-organiser': (organiser: string, action: string) => `Only ${organiser} can ${action} it.`,
  'not-your-pairing': 'That is no game of yours.',
  'pairing-forfeited': 'That game has been forfeited.',
  'pairing-closed': 'That tournament is over, or that game has been forfeited.',
  'pairing-played': 'That game has been played.',
});

/** The server's rule, which a client applies too, so that its menu can say why there are none. */
export function checkTakebacks({ rated, players }: GameSummary): Result {
  if (rated) return refuse('rated-takeback');
  return players.red.computer || players.blue.computer ? refuse('computer-takeback') : OK;
}
