const REMEMBERED = 16;
const MAX_REACTIONS = 3;
const REACTION_GAP_MS = 10_000;

/** Greeters whom we do not pair with. They greet for as long as they wait, and we must not join in. */
export class Strangers {
  private known: { readonly nonce: number; reactions: number; reactedAt: number }[] = [];

  /** `first` and `again` deserve a reaction; `ignore` does not. */
  meet(nonce: number, now: number): 'first' | 'again' | 'ignore' {
    const stranger = this.known.find((each) => each.nonce === nonce);
    if (!stranger) {
      this.known = [...this.known.slice(1 - REMEMBERED), { nonce, reactions: 1, reactedAt: now }];
      return 'first';
    }
    if (stranger.reactions >= MAX_REACTIONS || now < stranger.reactedAt + REACTION_GAP_MS) return 'ignore';
    stranger.reactions++;
    stranger.reactedAt = now;
    return 'again';
  }
}
