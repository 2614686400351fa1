/**
 * The numbers that the search and the planner work with, as they stand before training. Values are in
 * points, of which a Marshal is worth about 100 at the start of a classic game. Shares have no unit.
 */
export const STARTING_PARAMETERS = {
  /** How steeply a piece's value falls with the number of pieces that outrank it. */
  valueFalloff: 1.28,
  /** A Spy's share of the value of the piece that only it can beat. */
  spyShare: 0.22,
  /** What the last Miner is worth on top of its rank, as a multiple of it. */
  lastMinerBonus: 1.7,
  /** Added to the value of every piece that moves. */
  moverBonus: 1,
  /** Added to the value of a Scout, while the whole enemy army is hidden. */
  runnerBonus: 1,
  /** The share of a piece's value that is added while its rank is hidden, for ours and for the enemy's. */
  ownSecrecy: 0.22,
  enemySecrecy: 0.22,
  /** A Bomb that guards nothing. */
  bombValue: 5,
  /** The enemy's goal, and our own, while the armies are even. */
  enemyGoal: 180,
  ownGoal: 340,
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
  hiddenThreatWeight: 1.4,
  /** How much more cautious the side is that is ahead. */
  lossByLead: 0.5,
  /** The share of the gain that is counted for a strike at a hidden piece, if it comes later in a line. */
  laterGambleShare: 0.62,
  /** A gain now is better than the same gain a ply later. */
  discount: 0.96,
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
  firstMoveCost: 0.09,
  /** The cost of each return to a square since the last strike. */
  repetitionCost: 0.09,
  /** The share of our goal that is at risk when an enemy is nearer than any defender to it, or to its Bombs. */
  openGoalShare: 0.25,
  walledGoalShare: 0.55,
  /** The factor on that risk, for each step that the enemy has to go. */
  threatDecay: 0.79,
  /** The factor on the chance of stopping it, for each step that the defender is late. */
  lateDecay: 0.68,
  /** The chance that the enemy can break in is raised to this power, since it chooses which piece to send. */
  suspicionPower: 0.85,
};

export type Parameters = Readonly<typeof STARTING_PARAMETERS>;
