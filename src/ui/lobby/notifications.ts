import { COLOR_NAMES, opposite } from '../../base/color.js';
import type { LobbyClient } from '../../lobby/client/client.js';
import type { Report, ReportOf } from '../../lobby/protocol/reports.js';
import type { Challenge } from '../../lobby/protocol/shapes.js';
import { describePerson, settingsParts } from '../../lobby/wording.js';
import type { Tone } from '../board/feeds.js';

interface News {
  readonly text: string;
  readonly tone: Tone;
  readonly topic?: string;
  readonly rings?: boolean;
}

/** What a challenge proposes, as the player of that name sees it. */
export function describeChallenge({ from, color, billing, tournament }: Challenge, you: string): string[] {
  const yours = color && (from.name === you ? color : opposite(color));
  return [
    ...(tournament === undefined ? [] : [tournament]),
    ...settingsParts(billing),
    yours ? `you play ${COLOR_NAMES[yours]}` : 'colours by lot',
  ];
}

/** Puts the lobby's reports into words for the message window. */
export class Notifications {
  private readonly challenges = new Map<number, Challenge>();

  constructor(private readonly client: LobbyClient) {}

  describe(report: Report): News | undefined {
    switch (report.type) {
      case 'welcome':
        return { text: `You are logged in as ${report.name}.`, tone: 'dim', topic: 'welcome' };
      case 'said':
        return {
          text: `${report.from === this.client.name ? 'You' : report.from}: ${report.text}`,
          tone: 'text',
        };
      case 'news':
        return { text: `Server: ${report.text}`, tone: 'good' };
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
    const terms = describeChallenge(challenge, this.client.name).join(', ');
    this.challenges.set(id, challenge);
    if (from.name === this.client.name) return { text: `You challenge ${to.name}: ${terms}.`, tone: 'dim' };
    const text = `${describePerson(from)} challenges you: ${terms}. /accept or /decline.`;
    return { text, tone: 'accent', rings: true };
  }

  private ended({ challenge: id, how }: ReportOf<'challenge-ended'>): News | undefined {
    const challenge = this.challenges.get(id);
    this.challenges.delete(id);
    if (!challenge || how === 'accepted') return undefined;
    const { from, to } = challenge;
    const which =
      from.name === this.client.name ? `Your challenge to ${to.name}` : `The challenge from ${from.name}`;
    return { text: `${which} ${how === 'lapsed' ? 'has' : 'is'} ${how}.`, tone: 'dim' };
  }
}
