/** How a player with no screen finds a game. Each function returns a way to call it off. */
import { Failure } from '../../base/failure.js';
import type { LobbyClient } from '../../lobby/client/client.js';
import type { RequestOf } from '../../lobby/protocol/requests.js';
import { type Challenge, nameKey } from '../../lobby/protocol/shapes.js';

/** The lobby's list lags a little, so a refusal is final only if the opponent still looks free after this. */
const SECOND_LOOK_MS = 1000;
const MAX_REFUSALS = 3;

/** Accepts each challenge that suits, and declines the rest. */
export function acceptChallenges(client: LobbyClient, suits: (challenge: Challenge) => boolean): () => void {
  return client.listen({
    report: (report) => {
      if (report.type !== 'challenge') return;
      client.send({ type: suits(report.challenge) ? 'accept' : 'decline', challenge: report.challenge.id });
    },
  });
}

/** Challenges someone whenever they are there and free, until they say no. */
export function keepChallenging(
  client: LobbyClient,
  request: RequestOf<'challenge'>,
  onFailure: (failure: Failure) => void,
): () => void {
  let asking = false;
  let ours: number | undefined;
  let refusals = 0;
  let timer: NodeJS.Timeout | undefined;

  const ask = (): void => {
    const activity = client.lobby.players.get(nameKey(request.opponent))?.activity;
    if (activity === undefined || activity === 'playing') {
      refusals = 0;
    } else if (!asking) {
      asking = true;
      const sent = client.send(request);
      if (!sent.ok) onFailure(new Failure(sent.reason));
    }
  };
  const askAgain = (): void => {
    clearTimeout(timer);
    asking = false;
    ask();
  };

  const stop = client.listen({
    report: (report) => {
      if (report.type === 'lobby') askAgain();
      if (report.type === 'changes') ask();
      if (report.type === 'challenge' && report.challenge.from.name === client.name)
        ours = report.challenge.id;
      if (report.type === 'challenge-ended' && report.challenge === ours) {
        if (report.how === 'declined') onFailure(new Failure(`${request.opponent} declined the challenge.`));
        if (report.how === 'lapsed') timer = setTimeout(askAgain, SECOND_LOOK_MS);
      }
      if (report.type === 'refused' && report.request === 'challenge') {
        if (++refusals >= MAX_REFUSALS) onFailure(new Failure(report.reason));
        else timer = setTimeout(askAgain, SECOND_LOOK_MS);
      }
    },
  });
  return () => {
    clearTimeout(timer);
    stop();
  };
}
