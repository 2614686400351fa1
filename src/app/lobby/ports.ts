/** Opens the serial ports that `serve` and `lobby` are given, and closes them at the exit. */
import { orUsageFailure } from '../../base/failure.js';
import type { Result } from '../../base/result.js';
import { Call, CLOSE_MS } from '../../call/call.js';
import { LineDoor } from '../../guest/line-door.js';
import { dialCommand } from '../../lines/modem-dialogue.js';
import { openLine } from '../../lines/open.js';
import { FRAME_DELIMITERS } from '../../link/codec/frame.js';
import type { Certificate } from '../../lobby/transport/certificate.js';
import type { Acceptor, Endpoint } from '../../lobby/transport/channel.js';
import { LINGER_MS } from '../../lobby/transport/link-stream.js';
import { LineEndpoint, LineServer, type LineTarget } from '../../lobby/transport/serial.js';
import type { Folders } from '../../store/folders.js';
import type { EntryOptions } from '../../store/phone-book.js';
import type { Exit } from '../exit.js';
import type { Invocation } from '../invocation.js';
import { loadSettings, type PlayOptions, type SettingsOptions } from '../plan.js';
import type { LobbyGuests } from './guests.js';

export type LineOptions = Omit<SettingsOptions, 'port'> & Pick<EntryOptions, 'dial' | 'answer' | 'init'>;

export async function lobbyOnLine(
  target: LineTarget,
  options: LineOptions,
  { folders, exit }: Invocation,
): Promise<Endpoint> {
  if (target.dial !== undefined) orUsageFailure(dialCommand(target.dial));
  const call = await openCall(target.path, options, folders);
  const endpoint = new LineEndpoint(call, target);
  closeOnExit(exit, call, endpoint);
  return endpoint;
}

export async function serveLine(
  server: Acceptor,
  path: string,
  options: LineOptions & Pick<PlayOptions, 'guest'>,
  host: {
    readonly invocation: Invocation;
    certificate(): Certificate;
    readonly guests: LobbyGuests | undefined;
  },
): Promise<string> {
  const { invocation, certificate, guests } = host;
  const { folders, exit, printError: log } = invocation;
  const call = await openCall(path, options, folders);
  const { answer = false, guest } = options;
  if (guests && guest) {
    new LineDoor(call, options, loadSettings(options, folders).prefs, (caller) =>
      guests.welcome(caller, guest),
    );
    closeOnExit(exit, call, guests);
  } else {
    closeOnExit(exit, call, new LineServer(server, call, { path, answer, certificate }));
  }
  let wasUp = true;
  const change = (): void => {
    if (call.lineIsUp !== wasUp) log(wasUp ? `${call.trouble}` : `${call.label} is back.`);
    wasUp = call.lineIsUp;
  };
  const logRefusal = (outcome: Result<string>): void => {
    if (!outcome.ok && outcome.code === 'bad-init') log(`${call.label}: ${outcome.reason}`);
  };
  call.listen({ change, calledAgain: logRefusal });
  void call.start()?.then(logRefusal);
  return call.label;
}

async function openCall(path: string, options: LineOptions, folders: Folders): Promise<Call> {
  const { prefs } = loadSettings(options, folders);
  return new Call(await openLine({ type: 'serial', path }, prefs, FRAME_DELIMITERS), options, {
    prefs: () => prefs,
  });
}

function closeOnExit(exit: Exit, call: Call, user: { close(): Promise<void> }): void {
  exit.before(async () => {
    // Yield first, so that the other exit hooks can queue their goodbyes before the line closes.
    await Promise.resolve();
    await user.close();
    await call.close();
  }, LINGER_MS + CLOSE_MS);
}
