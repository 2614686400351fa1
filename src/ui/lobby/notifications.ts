import { COLOR_NAMES, opposite } from '../../base/color.js';
import { listed } from '../../base/text.js';
import type { LobbyClient } from '../../lobby/client/client.js';
import type { Report, ReportOf } from '../../lobby/protocol/reports.js';
import {
  type Challenge,
  FIRST_RATING,
  MAIN_GAME,
  type OpenChallenge,
  type Presence,
} from '../../lobby/protocol/shapes.js';
import { describePerson, settingsParts } from '../../lobby/wording.js';
import type { Tone } from '../board/feeds.js';

interface News {
  readonly text: string;
  readonly tone: Tone;
  readonly topic?: string;
  readonly rings?: boolean;
}

/** A challenge of either kind: one that was sent to this client, or an open one from the list of players. */
export type Proposed = OpenChallenge & Pick<Challenge, 'from' | 'to' | 'tournament'>;

/** The topic of a message that is removed when that challenge ends. */
export function topicOf(challenge: number): string {
  return `challenge ${challenge}`;
}

/** A player's open challenge, with their rating in its game. */
export function openChallengeOf({ name, rating, ratings, open }: Presence): Proposed | undefined {
  const game = open?.billing.game ?? MAIN_GAME;
  return (
    open && {
      ...open,
      from: { name, rating: game === MAIN_GAME ? rating : (ratings?.[game] ?? FIRST_RATING) },
    }
  );
}

/** What a challenge proposes, as the player of that name sees it. */
export function describeChallenge({ from, color, billing, tournament }: Proposed, you: string): string {
  const yours = color && (from.name === you ? color : opposite(color));
  return [
    ...(tournament === undefined ? [] : [tournament]),
    ...settingsParts(billing),
    yours ? `you play ${COLOR_NAMES[yours]}` : 'colours by lot',
  ].join(', ');
}

/** Puts the lobby's reports into words for the message window. */
export class Notifications {
  private readonly challenges = new Map<number, Challenge>();
  /** Challenges are numbered in order, so any open one with a higher number is news. */
  private lastOpenId = 0;

  constructor(
    private readonly client: LobbyClient,
    private readonly isRematch: (challenge: Challenge) => boolean | undefined,
  ) {}

  describe(report: Report): News | undefined {
    switch (report.type) {
      case 'welcome':
        this.lastOpenId = 0;
        return { text: `You are logged in as ${report.name}.`, tone: 'dim', topic: 'welcome' };
      case 'said':
        return {
          text: `${report.from === this.client.name ? 'You' : report.from}: ${report.text}`,
          tone: 'text',
        };
      case 'news':
        return { text: `Server: ${report.text}`, tone: 'good' };
      case 'chat':
        return report.from ? { text: `${report.from}, to you: ${report.text}`, tone: 'text' } : undefined;
      case 'password-changed':
        return { text: 'Your password is changed.', tone: 'good' };
      case 'ignored':
        return { text: `You ignore ${listed(report.players) || 'nobody'}.`, tone: 'dim', topic: 'ignored' };
      case 'changes':
        return this.openedToAnyone(report.players);
      case 'challenge':
        return this.opened(report.challenge);
      case 'challenge-ended':
        return this.ended(report);
      default:
        return undefined;
    }
  }

  private opened(challenge: Challenge): News {
    const { id, from, to } = challenge;
    const terms = describeChallenge(challenge, this.client.name);
    this.challenges.set(id, challenge);
    const rematch = this.isRematch(challenge);
    const topic = rematch ? topicOf(id) : undefined;
    if (from.name === this.client.name) {
      const text = rematch ? 'You offer a rematch.' : `You challenge ${to?.name ?? 'anyone'}: ${terms}.`;
      return { text, tone: 'dim', topic };
    }
    const text = rematch
      ? `${from.name} offers a rematch. /rematch accepts.`
      : `${describePerson(from)} challenges you: ${terms}. /accept or /decline.`;
    return { text, tone: 'accent', rings: true, topic };
  }

  private openedToAnyone(players: readonly Presence[]): News | undefined {
    const { name } = this.client;
    const latest = players
      .flatMap((player) => openChallengeOf(player) ?? [])
      .findLast(({ id, from }) => id > this.lastOpenId && from.name !== name);
    if (!latest) return undefined;
    this.lastOpenId = latest.id;
    const terms = describeChallenge(latest, name);
    const text = `${describePerson(latest.from)} challenges anyone: ${terms}. /accept ${latest.from.name} takes it.`;
    return { text, tone: 'accent', topic: 'open-challenge' };
  }

  private ended({ challenge: id, how }: ReportOf<'challenge-ended'>): News | undefined {
    const challenge = this.challenges.get(id);
    this.challenges.delete(id);
    if (!challenge || how === 'accepted') return undefined;
    const { from, to } = challenge;
    const which =
      from.name === this.client.name
        ? `Your challenge to ${to?.name ?? 'anyone'}`
        : `The challenge from ${from.name}`;
    return { text: `${which} ${how === 'lapsed' ? 'has' : 'is'} ${how}.`, tone: 'dim' };
  }
}
