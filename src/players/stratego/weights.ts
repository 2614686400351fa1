/**
 * The numbers that steer the searching levels. Values are in points, of which a Marshal is worth 100
 * at the start of a classic game. Shares and odds have no unit.
 */
export const WEIGHTS = {
  /** How steeply a piece's value falls with the number of pieces that outrank it. */
  steepness: 1.2,
  /** A Spy's share of the value of the piece that only it can beat. */
  assassin: 0.3,
  /** What the last Miner is worth on top of its rank, as a multiple of it. */
  clearer: 2.5,
  /** The share of a piece's value that goes with the secret of its rank. */
  secrecy: 0.22,
  obstacle: 5,
  goal: 250,
  /** The share of the goal's value that rests on each Bomb beside it. */
  guardPost: 0.3,
  /** The extra share of its value for taking a piece that has come close to our goal. */
  intruder: 0.25,
  /** How strongly the side that is ahead wants to trade. */
  trading: 0.25,
  /** Losses in a gamble count this many times. */
  caution: 1.1,
  /** Losses to a hidden Bomb count this many times on top of that. */
  bombFear: 1.8,
  /** What a hidden enemy might take counts this many times. */
  wariness: 1.2,
  /** How much more cautious the side is that is ahead. */
  prudence: 0.5,
  /** The share of a later gamble's gain that the search counts on. */
  foresight: 0.7,
  /** A gain now is better than the same gain a ply later. */
  discount: 0.96,
  /** Points for each ply since the last strike, added to every strike at a hidden piece. */
  impatience: 0.03,
  /** How often an enemy strikes blindly at even odds, and at the least. */
  daring: 0.5,
  leastDaring: 0.08,

  /** What is left of a gain that lies one step further away. */
  patience: 0.88,
  /** The chance of catching a piece that can run away. */
  catching: 0.35,
  /** How much better that chance is for a piece that the enemy does not know. */
  ambush: 1.3,
  /** The share of a piece that is at risk beside a known stronger one, before the search has its say. */
  dread: 0.05,
  /** The share of a known Marshal that a Spy can hope for by waiting two steps from it. */
  lurking: 0.08,
  /** The cost of a piece's first move, which shows that it is no Bomb. */
  firstMove: 0.08,
  /** The cost of each return to a square since the last strike. */
  repetition: 0.15,
  /** What is at stake when an enemy is nearer to our goal than any defender. */
  guarding: 60,

  /** How much less likely a rank is after each kind of conduct that does not suit it. */
  bluff: 0.25,
  mercy: 0.25,
  walkingScout: 0.7,
  boldLeader: 0.7,
  escorting: 0.6,
  standing: 0.6,
  idling: 0.6,
  /** How far the usual places of pieces are trusted, from 0 to 1. */
  habit: 0.75,
};
