import { malformed, parsing, type Result } from '../base/result.js';
import type { Replay } from '../game-log/replay.js';
import { countedMoves } from '../games/move-count.js';
import { stratego } from '../games/stratego/game.js';
import type { Rules } from '../games/stratego/rules.js';
import { UCC_RULES } from '../games/stratego/ucc.js';
import type { StrategoView } from '../games/stratego/view.js';
import type { Folders } from '../store/folders.js';
import { loadVariant } from '../store/variants.js';
import { GRAVON_RULES, transcribeGravon } from './gravon.js';
import { isGravonXml, isGsn, parseGravonXml, parseGsn } from './gravon-syntax.js';
import { checkTranscript } from './transcript.js';
import { isUccLog, parseUccLog } from './ucc-log.js';

/** Twice what the UCC referee allows by default. A board is kept for every ply. */
const MAX_PLIES = 20_000;
const MAX_CHARS = 2 * 1024 * 1024;

/** Reads a UCC referee's log, or a Gravon record as XML or GSN. Undefined if the text is none of them. */
export function parseForeignRecord(
  text: string,
  overrides: Partial<Rules>,
  folders: Folders,
): Result<Replay<StrategoView>> | undefined {
  const parseGravon = isGsn(text) ? parseGsn : isGravonXml(text) && parseGravonXml;
  if (!parseGravon && !isUccLog(text)) return undefined;
  if (text.length > MAX_CHARS) return malformed(`The limit for a record is ${MAX_CHARS / 1024 / 1024} MB.`);
  const variants = (name: string) => loadVariant(stratego, name, folders).variant;
  const transcript = parsing(() =>
    parseGravon ? transcribeGravon(parseGravon(text), variants) : parseUccLog(text, variants),
  );
  if (!transcript.ok) return transcript;
  if (transcript.value.plies.length > MAX_PLIES)
    return malformed(`The limit for a record is ${countedMoves(MAX_PLIES)}.`);
  const rules = parseGravon ? GRAVON_RULES : UCC_RULES;
  // Overrides are for judging the moves. A game keeps the result that its own referee gave it.
  return checkTranscript(transcript.value, {
    ...rules,
    ...overrides,
    'last-pair-draw': rules['last-pair-draw'],
  });
}
