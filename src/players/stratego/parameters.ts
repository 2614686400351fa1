/**
 * The numbers that the search and the planner work with, as they stand before training. Values are in
 * points, of which a Marshal is worth about 100 at the start of a classic game. Shares have no unit.
 */
export const STARTING_PARAMETERS = {
  /** How steeply a piece's value falls with the number of pieces that outrank it. */
  valueFalloff: 1.2,
  /** A Spy's share of the value of the piece that only it can beat. */
  spyShare: 0.22,
  /** What the last Miner is worth on top of its rank, as a multiple of it. */
  lastMinerBonus: 1.9,
  /** Added to the value of every piece that moves. */
  moverBonus: 1,
  /** Added to the value of a Scout, while the whole enemy army is hidden. */
  runnerBonus: 1,
  /** The share of a piece's value that is added while its rank is hidden, for ours and for the enemy's. */
  ownSecrecy: 0.19,
  enemySecrecy: 0.16,
  /** That share counts this many times for a Spy, and for a Miner. */
  spySecrecy: 2,
  minerSecrecy: 1.3,
  /** A Bomb that guards nothing. */
  bombValue: 8.7,
  /** The enemy's goal, and our own, while the armies are even. */
  enemyGoal: 160,
  ownGoal: 430,
  /** How much more our own goal matters when we are ahead, and the enemy's when we are behind. */
  goalByChance: 0.25,
  /** The share of the goal's value that is added to each Bomb beside it. */
  guardBombShare: 0.48,
  /** The extra share of its value for taking a piece that has come close to our goal. */
  intruderBonus: 0.43,
  /** How strongly the side that is ahead wants to trade. */
  tradeByChance: 0.025,
  /** Losses in a strike at a hidden piece count this many times. */
  lossWeight: 1,
  /** How much more they count, the larger the part of the game that rests on the piece. */
  lossByStake: 0.3,
  /** Losses to a hidden Bomb count this many times on top of that. */
  bombLossWeight: 1.7,
  /** What a hidden enemy might take counts this many times. */
  hiddenThreatWeight: 1.6,
  /** How much more cautious the side is that is ahead. */
  lossByChance: 1,
  /** The share of the gain that is counted for a strike at a hidden piece that is put off, and for one that follows another. */
  firstGambleShare: 0.7,
  laterGambleShare: 0.57,
  /** A gain now is better than the same gain a ply later. */
  discount: 0.97,
  /** The chance that an enemy strikes a hidden piece at even odds, and the least chance at any odds. */
  blindStrikeChance: 0.38,
  minBlindStrikeChance: 0.083,
  /** The factor on that chance for an enemy that is known, since a piece that stays near it may well beat it. */
  knownStrikerShare: 0.8,
  /** The least chance that an enemy strikes our goal, or a Bomb that it beats: by then it probably suspects them. */
  goalStrikeChance: 0.7,
  /** The share of our goal that is lost with a square beside it, if we cannot strike back there. */
  openDoorShare: 0.55,
  /** Points for each ply since the last strike, added to every strike at a hidden piece, so that games end. */
  impatience: 0.03,

  /** The factor by which a gain shrinks with each step of distance. */
  distanceDecay: 0.8,
  /** What the planner expects counts this many times, and the danger on a piece's way this many. */
  planWeight: 1,
  dangerWeight: 1,
  /** The chance of catching a piece that can run away. */
  catchChance: 0.42,
  /** That chance is multiplied by this for a chaser whose rank is hidden. */
  hiddenChaserBonus: 1.4,
  /** The factor on that chance, for each time that the piece has escaped. */
  escapeDecay: 0.5,
  /** The share of an enemy's threat that the planner counts as at risk beside it, if it is known and if it is hidden. */
  proximityRisk: 0.028,
  hiddenProximityRisk: 0.012,
  /** The share of a known Marshal's value that a Spy can expect by waiting two steps from it. */
  spyWaitShare: 0.14,
  /** The cost of a piece's first move, which shows that it is no Bomb. */
  firstMoveCost: 0.083,
  /** The cost of each return to a square since the last strike. */
  repetitionCost: 0.067,
  /** A change in the chance of a raid counts this many times the worth of the goal, for ours and for the enemy's. */
  attackShare: 1,
  defenceShare: 1,
  /** How much a guard's step changes the log odds of a raid on our goal, on top of what the network says. */
  guardWeight: 1.5,

  /** The policy network's correction counts this many times. */
  policyWeight: 1.4,
  /** A move's gap to the best score is counted in units of this many points. */
  gapUnit: 0.15,
  /** This share of what a gamble may lose is added to the unit, since a gamble's score is less sure. */
  gambleUnitShare: 0.04,
};

export type Parameters = Readonly<typeof STARTING_PARAMETERS>;
