/**
 * The numbers that steer the searching levels. Values are in points, of which a Marshal is worth 100
 * at the start of a classic game. Shares and odds have no unit. They were tuned by self-play, in games
 * where each side had every weight shifted up or down at random.
 */
export const WEIGHTS = {
  /** How steeply a piece's value falls with the number of pieces that outrank it. */
  steepness: 1.28,
  /** A Spy's share of the value of the piece that only it can beat. */
  assassin: 0.22,
  /** What the last Miner is worth on top of its rank, as a multiple of it. */
  clearer: 1.7,
  /** The share of a piece's value that goes with the secret of its rank. */
  secrecy: 0.22,
  /** A Bomb that guards nothing. */
  obstacle: 5,
  /** The enemy's goal, and our own, while the armies are even. */
  goal: 165,
  ownGoal: 300,
  /** How much more our own goal matters when we are ahead, and the enemy's when we are behind. */
  stakes: 0.8,
  /** The share of the goal's value that rests on each Bomb beside it. */
  guardPost: 0.42,
  /** The extra share of its value for taking a piece that has come close to our goal. */
  intruder: 0.45,
  /** How strongly the side that is ahead wants to trade. */
  trading: 0.15,
  /** Losses in a gamble count this many times. */
  caution: 1,
  /** Losses to a hidden Bomb count this many times on top of that. */
  bombFear: 1.8,
  /** What a hidden enemy might take counts this many times. */
  wariness: 1.28,
  /** How much more cautious the side is that is ahead. */
  prudence: 0.5,
  /** The share of a later gamble's gain that the search counts on. */
  foresight: 0.62,
  /** A gain now is better than the same gain a ply later. */
  discount: 0.96,
  /** Points for each ply since the last strike, added to every strike at a hidden piece. */
  impatience: 0.03,
  /** How often an enemy strikes blindly at even odds, and at the least. */
  daring: 0.29,
  leastDaring: 0.09,

  /** What is left of a gain that lies one step further away. */
  patience: 0.84,
  /** The chance of catching a piece that can run away. */
  catching: 0.42,
  /** How much better that chance is for a piece that the enemy does not know. */
  ambush: 1.55,
  /** The share of a piece that is at risk beside a known stronger one, before the search has its say. */
  dread: 0.022,
  /** The share of a known Marshal that a Spy can hope for by waiting two steps from it. */
  lurking: 0.18,
  /** The cost of a piece's first move, which shows that it is no Bomb. */
  firstMove: 0.06,
  /** The cost of each return to a square since the last strike. */
  repetition: 0.09,
  /** The share of our goal that is at stake when an enemy is nearer to it than any defender. */
  guarding: 0.58,

  /** How much less likely a rank is after each kind of conduct that does not suit it: see conduct.ts. */
  bluff: 0.21,
  mercy: 0.25,
  walkingScout: 0.65,
  boldLeader: 0.7,
  escorting: 0.72,
  sapping: 0.5,
  standing: 0.6,
  idling: 0.82,
  /** How far the usual places of pieces are trusted, from 0 to 1. */
  habit: 0.75,
} as const;
