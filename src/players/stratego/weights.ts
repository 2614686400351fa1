/**
 * The tuned parameters of the searching levels. Values are in points, of which a Marshal is worth 100
 * at the start of a classic game. Shares and odds have no unit. They were tuned by self-play, in games
 * where each side had every weight shifted up or down at random.
 */
export const WEIGHTS = {
  /** How steeply a piece's value falls with the number of pieces that outrank it. */
  valueFalloff: 1.28,
  /** A Spy's share of the value of the piece that only it can beat. */
  spyShare: 0.22,
  /** What the last Miner is worth on top of its rank, as a multiple of it. */
  lastMinerBonus: 1.7,
  /** The share of a piece's value that is added while its rank is hidden. */
  secrecy: 0.22,
  /** A Bomb that guards nothing. */
  bombValue: 5,
  /** The enemy's goal, and our own, while the armies are even. */
  enemyGoal: 165,
  ownGoal: 300,
  /** How much more our own goal matters when we are ahead, and the enemy's when we are behind. */
  goalByLead: 0.8,
  /** The share of the goal's value that is added to each Bomb beside it. */
  guardBombShare: 0.42,
  /** The extra share of its value for taking a piece that has come close to our goal. */
  intruderBonus: 0.45,
  /** How strongly the side that is ahead wants to trade. */
  tradeByLead: 0.15,
  /** Losses in a strike at a hidden piece count this many times. */
  lossWeight: 1,
  /** Losses to a hidden Bomb count this many times on top of that. */
  bombLossWeight: 1.8,
  /** What a hidden enemy might take counts this many times. */
  hiddenThreatWeight: 1.28,
  /** How much more cautious the side is that is ahead. */
  lossByLead: 0.5,
  /** The share of the gain that is counted for a strike at a hidden piece, if it comes later in a line. */
  laterGambleShare: 0.62,
  /** A gain now is better than the same gain a ply later. */
  discount: 0.96,
  /** Points for each ply since the last strike, added to every strike at a hidden piece. */
  quietPlyBonus: 0.03,
  /** The chance that an enemy strikes a hidden piece at even odds, and the least chance at any odds. */
  blindStrikeChance: 0.29,
  minBlindStrikeChance: 0.09,

  /** The factor by which a gain shrinks with each step of distance. */
  distanceDecay: 0.84,
  /** The chance of catching a piece that can run away. */
  catchChance: 0.42,
  /** That chance is multiplied by this for a chaser whose rank is hidden. */
  hiddenChaserBonus: 1.55,
  /** The share of a piece's value that the planner counts as at risk beside a known stronger piece. */
  proximityRisk: 0.022,
  /** The share of a known Marshal's value that a Spy can expect by waiting two steps from it. */
  spyWaitShare: 0.18,
  /** The cost of a piece's first move, which shows that it is no Bomb. */
  firstMoveCost: 0.06,
  /** The cost of each return to a square since the last strike. */
  repetitionCost: 0.09,
  /** The share of our goal that is at risk when an enemy is nearer to it than any defender. */
  goalDefenceShare: 0.58,

  /** Likelihood ratios for a rank, after behaviour that does not suit it: see evidence.ts. */
  approachesStronger: 0.21,
  declinesCapture: 0.25,
  scoutSteps: 0.65,
  strongPieceProbes: 0.7,
  escortsStronger: 0.72,
  nonMinerNearsBombs: 0.5,
  staysBesideStronger: 0.6,
  moverStaysPut: 0.82,
  /** How far the placement priors are trusted, from 0 to 1. */
  priorTrust: 0.75,
} as const;
