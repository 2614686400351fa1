// Ptys, software modems and loopback, in place of the devices and hosts that an example names.
import { onTestFinished } from 'vitest';
import { Cable, type End } from '../support/cable.js';
import { PhoneLine } from '../support/hayes.js';

/** What takes the place of each thing outside the scratch folder. */
export interface StandIns {
  port(): string;
  host(): string;
  program(): string;
  phoneBookEntry(name: string): string;
  record(): string;
  file(name: string): string;
}

const COMMANDS = ['admin', 'config', 'games', 'lobby', 'ports', 'replay', 'review', 'serve', 'setup'];
const SWITCHES = ['--answer', '--guest', '--resume'];
/** Their values reach nothing but a stand-in. */
const TEXT_OPTIONS = ['--announce', '--baud', '--clock', '--dial'];
/** A path or an `exec:` player here could reach outside, so they take only a plain name. */
const NAME_OPTIONS = ['--against', '--bots', '--charset', '--game', '--rules', '--variant', '--via'];
/** In this process, a relative path would lead into the checkout. */
const FILE_OPTIONS = ['--backup', '--db', '--log'];
const PLAIN_NAME = /^\w[\w.,]*$/;
const ANY_LOOPBACK_PORT = '127.0.0.1:0';

/** The arguments of a command, with stand-ins. It throws at any word that it does not know to be safe. */
export function safeArguments(command: string, standIns: StandIns): string[] {
  const unsafe = (word: string) => new Error(`No stand-in for ${word} in: ${command}`);
  const plain = (word: string) => {
    if (!PLAIN_NAME.test(word)) throw unsafe(word);
    return word;
  };
  const safeValue = (option: string, value: string) => {
    if (option === '--port') return standIns.port();
    if (option === '--connect') return standIns.host();
    if (option === '--exec') return standIns.program();
    if (option === '--call') return standIns.phoneBookEntry(value);
    if (['--listen', '--ssh', '--web'].includes(option)) return ANY_LOOPBACK_PORT;
    if (TEXT_OPTIONS.includes(option)) return value;
    if (NAME_OPTIONS.includes(option)) return plain(value);
    if (FILE_OPTIONS.includes(option)) return standIns.file(plain(value));
    throw unsafe(option);
  };

  const [program, ...words] = wordsOf(command.replace(/^npm start$/, 'stratego'));
  if (program !== 'stratego') throw unsafe(program);
  const args = COMMANDS.includes(words[0]) ? words.splice(0, 1) : [];
  const [name] = args;
  while (words.length > 0) {
    const word = words.shift();
    if (SWITCHES.includes(word)) args.push(word);
    else if (word.startsWith('-')) args.push(word, safeValue(word, words.shift()));
    else if (name === 'lobby') args.push(standIns.host());
    else if (name === 'admin') args.push(plain(word));
    else if (word === 'FILE') args.push(standIns.record());
    else throw unsafe(word);
  }
  // The usual port may be somebody's real lobby.
  if (serves(args) && !args.includes('--listen')) args.push('--listen', ANY_LOOPBACK_PORT);
  return args;
}

export function serves(args: string[]) {
  return args[0] === 'serve' && !args.includes('--backup') && !args.includes('--announce');
}

function wordsOf(command: string) {
  return [...command.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word);
}

/** The lines between two machines. The first port of one leads to the first port of the other. */
export class Wiring {
  readonly #lines: (Cable | PhoneLine)[] = [];
  readonly #used = { a: 0, b: 0 };
  readonly #modems: boolean;

  constructor({ modems }: { modems: boolean }) {
    this.#modems = modems;
    onTestFinished(() => {
      for (const line of this.#lines) line.close();
    });
  }

  nextPort(end: End) {
    const index = this.#used[end]++;
    this.#lines[index] ??= this.#modems ? new PhoneLine({ guardMs: 100 }) : new Cable();
    return this.#lines[index][end];
  }

  /** A program that passes bytes to the other machine, as a chat on a shared host would. */
  relay(end: End) {
    const port = this.nextPort(end);
    return `PATH=/usr/bin:/bin; stty raw -echo; cat ${port} & cat >${port}`;
  }
}
