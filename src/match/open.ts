import { Failure } from '../base/failure.js';
import { ok } from '../base/result.js';
import type { Ledger } from '../game-log/game-log.js';
import type { View } from '../games/game.js';
import { callEither } from './amiga/calling.js';
import { obey } from './commands.js';
import type { Dialect } from './dialect.js';
import type { Match, MatchOptions } from './match.js';
import { ModernDialect } from './native/dialect.js';
import { restoreLedger } from './restore.js';
import { Seat } from './seat.js';

/** Starts or resumes a game. Throws a Failure for a record that cannot be played on. */
export function openMatch<V extends View>(options: MatchOptions<V>): Match<V> {
  const seat = new Seat(options, resumedLedger(options));
  const dialect = dialectFor(seat);
  const tick = (now: number) => {
    dialect.tick(now);
    return seat.drain();
  };
  return {
    get state() {
      return seat.state(dialect.state);
    },
    get deadline() {
      return dialect.deadline;
    },
    tick,
    receive(bytes, now) {
      dialect.receive(bytes, now);
      return tick(now);
    },
    command(command, now) {
      return dialect.obey(command, now) ?? obey(seat, command) ?? ok(tick(now));
    },
  };
}

function dialectFor<V extends View>(seat: Seat<V>): Dialect<V> {
  const peer = seat.ledger?.header.dialect ?? seat.options.peer;
  return peer === 'modern' ? new ModernDialect(seat) : callEither(seat, peer === 'auto');
}

function resumedLedger<V extends View>({ games, record }: MatchOptions<V>): Ledger<V> | undefined {
  if (!record) return undefined;
  const ledger = restoreLedger(games, record);
  if (ledger.ok) return ledger.value;
  const place = ledger.line === undefined ? '' : `, line ${ledger.line}`;
  throw new Failure(`The game's record${place}: ${ledger.reason}`, 'Mend the record, or start a new game.');
}
