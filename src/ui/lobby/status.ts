import { COLORS, type Color } from '../../base/color.js';
import { listed } from '../../base/text.js';
import type { LobbyClient } from '../../lobby/client/client.js';
import type { Spectator } from '../../lobby/client/spectator.js';
import { describeDuration } from '../../lobby/wording.js';
import { BOARD_KEYS } from '../board/match-status.js';
import { elided } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import type { Status } from '../widgets/status-bar.js';

/** Leaves room for both clocks beside the offer to claim. */
const SHORT_NAME_CHARS = 11;

/** Undefined while all is well. */
export function contactStatus({ status }: LobbyClient): Status | undefined {
  return status.type === 'online' ? undefined : { text: `Calling again. ${status.reason}`, urgent: true };
}

/** Who is playing, with their clocks, and who is watching. */
export function tableStatus(theme: Theme, { client, game }: Spectator): Status {
  const { fixture, status, seat } = game.latest;
  const grace = seat && !fixture.outcome ? game.graceMs : undefined;
  const side = (color: Color): string => {
    const { name, rating } = fixture.players[color];
    const ms = game.msLeft(color);
    const short = grace === undefined ? name : elided(name, SHORT_NAME_CHARS, theme.glyphs.more);
    const who = `${short} ${ms === undefined ? `(${rating})` : describeDuration(ms)}`;
    return status.away.includes(color) && !fixture.outcome ? `${who} AWAY` : who;
  };

  const parts = [
    grace !== undefined && `Wait, or /claim the win${grace > 0 ? ` in ${describeDuration(grace)}` : ''}`,
    COLORS.map(side).join(' v '),
    status.watchers.length > 0 && `watching: ${listed(status.watchers)}`,
  ];
  const text = parts.filter(Boolean).join(theme.separator);
  return contactStatus(client) ?? { text, urgent: grace !== undefined, keys: BOARD_KEYS };
}
