/** The parts that messages are made of, each a schema and a type of the same name, and how JSON is checked. */
import { z } from 'zod';
import { COLORS } from '../../base/color.js';
import { malformed, ok, type Result } from '../../base/result.js';
import { printable, quoted } from '../../base/text.js';
import { MAX_CLOCK_SECONDS, type TimeControl } from '../../game-log/time-control.js';
import { GAMES } from '../../games/catalog.js';
import { REASONS, type Ruleset, STEP_LIMIT, type View } from '../../games/game.js';

export const PROTOCOL_VERSION = 1;
/** A player's `rating` is for this game. Inside a game or a challenge, it is for the game that is played there. */
export const MAIN_GAME = GAMES[0].name;
export const FIRST_RATING = 1500;
export const MAX_NAME_CHARS = 20;
/** A longer game is drawn, which bounds what one game costs to store, send and replay. */
export const MAX_PLIES = 20_000;
const MAX_PASSWORD_CHARS = 200;
const MAX_EMAIL_CHARS = 254;

/** The optional parts of the protocol. Each end lists in its `hello` those that it knows. */
export const FEATURES = [
  'accounts',
  'after-game-chat',
  'computers',
  'declines',
  'defaults',
  'open-challenges',
  'ratings',
  'setup-time',
  'takebacks',
] as const;
export type Feature = (typeof FEATURES)[number];
/** Plain strings, since the other end may know more. */
export const Features = z.array(z.string()).readonly().optional();

export const Count = z.int().nonnegative();
export const Color = z.enum(COLORS);
export const Step = Count.lt(STEP_LIMIT);

export function byColorOf<T extends z.ZodType>(shape: T) {
  return z.object({ red: shape, blue: shape });
}

/** Text from the other end, made safe to show. */
export const Text = z.string().transform((text) => printable(text).trim());

export function textUpTo(most: number, noun: string) {
  return Text.refine((text) => [...text].length <= most, `${noun} holds at most ${most} characters.`);
}

/** ASCII only, so that nobody can imitate a name with letters of another script. */
export const Name = z
  .string()
  .regex(
    new RegExp(`^[a-zA-Z0-9][\\w.-]{0,${MAX_NAME_CHARS - 1}}$`),
    `A name is 1 to ${MAX_NAME_CHARS} letters and digits. After the first, _ . and - may be used too.`,
  );

export const Password = z
  .string()
  .min(1, 'The password is empty.')
  .max(MAX_PASSWORD_CHARS, `A password holds at most ${MAX_PASSWORD_CHARS} characters.`);

export const Email = z
  .string()
  .max(MAX_EMAIL_CHARS, 'That e-mail address is too long.')
  .regex(/^[^\s@\p{C}]+@[^\s@\p{C}]+$/u, 'An e-mail address looks like name@example.org.');

export const Pieces = z.array(z.object({ square: Count, kind: Count })).readonly();

const Seconds = Count.max(MAX_CLOCK_SECONDS, 'A clock holds at most 24 hours.');
/** For a rated game, unless its challenger chooses otherwise. Without a clock, nothing makes a player move. */
export const RATED_CLOCK: TimeControl = { baseSeconds: 15 * 60, incrementSeconds: 10 };

/** All that two players agree on before a game. */
export const Conditions = z.object({
  game: Text,
  terms: z.object({ variant: z.string(), switches: z.record(z.string(), z.boolean()) }),
  clock: z
    .object({ baseSeconds: Seconds.min(1, 'A clock needs some time on it.'), incrementSeconds: Seconds })
    .optional(),
  rated: z.boolean(),
  maxPlies: Count.min(1).max(MAX_PLIES, `A game lasts at most ${MAX_PLIES} plies.`).optional(),
});
export type Conditions = z.infer<typeof Conditions>;

export function conditionsOf({ game, terms }: Ruleset<View>): Pick<Conditions, 'game' | 'terms'> {
  return { game: game.name, terms };
}

/** Conditions that the server has checked, with its name for their variant. The wire calls them `billing`. */
export const GameSettings = Conditions.extend({ variant: Text });
export type GameSettings = z.infer<typeof GameSettings>;

/** Enough to describe a game. It leaves out the variant's text, which is too long to send to everyone. */
export const BriefSettings = GameSettings.extend({ terms: Conditions.shape.terms.omit({ variant: true }) });
export type BriefSettings = z.infer<typeof BriefSettings>;

/** What a challenger asks for. With no colour, the colours are random. */
export const ChallengeTerms = z.object({ color: Color.optional(), conditions: Conditions });
export type ChallengeTerms = z.infer<typeof ChallengeTerms>;

const Person = z.object({ name: Name, rating: z.int(), computer: z.literal(true).optional() });
export type Person = z.infer<typeof Person>;

const OpenChallenge = z.object({ id: Count, color: Color.optional(), billing: BriefSettings });
export type OpenChallenge = z.infer<typeof OpenChallenge>;

export const Presence = Person.extend({
  activity: z.enum(['free', 'watching', 'playing']),
  /** In the other games that the player has played, by their names. */
  ratings: z.record(z.string(), z.int()).optional(),
  /** The player's challenge to anyone. */
  open: OpenChallenge.optional(),
});
export type Presence = z.infer<typeof Presence>;

const Tally = z.object({ wins: Count, losses: Count, draws: Count });
export const Standing = Person.extend(Tally.shape);
export type Standing = z.infer<typeof Standing>;

const Outcome = z.object({
  ending: z.object({ winner: Color.nullable(), reason: z.enum(REASONS), detail: Text.optional() }),
  /** False for a game that was stopped or called off. */
  counted: z.boolean(),
  plies: Count,
  endedAt: Count,
  /** What Red's rating gained and Blue's lost, in a rated game. */
  redGain: z.int().optional(),
});
export type Outcome = z.infer<typeof Outcome>;

/** A game as lists show it, with the ratings from before it. The wire calls it `fixture`. */
export const GameSummary = z.object({
  id: Count,
  players: byColorOf(Person),
  variant: Text,
  rated: z.boolean(),
  tournament: Text.optional(),
  outcome: Outcome.optional(),
});
export type GameSummary = z.infer<typeof GameSummary>;

/** The milliseconds that each side had left when this was sent. */
export const Clocks = byColorOf(Count).extend({ running: Color.optional() });

/** A takeback has a request and a field of its own, since a client hangs up on a proposal that it does not know. */
export const Proposal = z.enum(['draw', 'stop']);

/** What changes in a game besides the board. */
export const GameStatus = z.object({
  ready: byColorOf(z.boolean()),
  clocks: Clocks.optional(),
  offer: z.object({ by: Color, proposal: Proposal }).optional(),
  takeback: z.object({ by: Color, plies: Count }).optional(),
  away: z.array(Color),
  /** While one player is away: how long until the other may take the win. */
  graceMs: Count.optional(),
  /** Before a game with clocks begins: how long is left for setting up. */
  setupMs: Count.optional(),
  watchers: z.array(Name),
});
export type GameStatus = z.infer<typeof GameStatus>;

export const Challenge = z.object({
  id: Count,
  from: Person,
  /** Absent in an open challenge, which only its maker is sent in this form. */
  to: Person.optional(),
  /** The challenger's colour. Absent if the colours are random. */
  color: Color.optional(),
  billing: GameSettings,
  tournament: Text.optional(),
});
export type Challenge = z.infer<typeof Challenge>;

/** "I can play at...". Times are milliseconds since 1970. */
export const LobbyNotice = z.object({ id: Count, by: Person, at: Count, text: Text });
export type LobbyNotice = z.infer<typeof LobbyNotice>;

export const TournamentSummary = z.object({
  id: Count,
  name: Text,
  organiser: Name,
  stage: z.enum(['open', 'running', 'finished']),
  entrants: Count,
});
export type TournamentSummary = z.infer<typeof TournamentSummary>;

const Pairing = z.object({
  id: Count,
  round: Count,
  players: byColorOf(Name),
  /** Its game, once begun. `winner` is null for a draw, and absent while it is being played. */
  game: z.object({ id: Count, winner: Color.nullable().optional() }).optional(),
  /** In place of a game: the side that has lost it by withdrawing. */
  forfeit: Color.optional(),
});
export type Pairing = z.infer<typeof Pairing>;

export const Tournament = TournamentSummary.extend({
  billing: GameSettings,
  /** Best first. */
  standings: z.array(Tally.extend({ name: Name, points: z.number(), withdrawn: z.boolean().optional() })),
  pairings: z.array(Pairing),
});
export type Tournament = z.infer<typeof Tournament>;

/** The lists that are sent only on request. The server tells clients when one is stale. */
export const Topic = z.enum(['standings', 'history', 'notices', 'tournaments']);
export type Topic = z.infer<typeof Topic>;

export function message<const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), ...shape });
}

export function makeMessage(content: { readonly type: string }): Buffer {
  return Buffer.from(JSON.stringify(content));
}

export function parseMessage<T>(schema: z.ZodType<T>, line: string): Result<T> {
  try {
    return parseWith(schema, JSON.parse(line));
  } catch {
    return malformed('A message must be one line of JSON.');
  }
}

/** The value, or the first thing that is wrong with it: in the schema's own message, if it has one. */
export function parseWith<T>(schema: z.ZodType<T>, value: unknown): Result<T> {
  const result = schema.safeParse(value, {
    error: ({ path = [] }) => `The field ${quoted(path.join('.') || 'type')} is missing or wrong.`,
  });
  return result.success
    ? ok(result.data)
    : malformed(result.error.issues[0]?.message ?? 'That is not valid.');
}
