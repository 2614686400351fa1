/** Opens the one way by which a host's guest comes in. */
import { Failure } from '../../base/failure.js';
import { Call } from '../../call/call.js';
import { LineDoor } from '../../guest/line-door.js';
import type { Reception } from '../../guest/tcp-door.js';
import { type Address, LOOPBACK, makeAddress, reachable, sshCommand } from '../../lines/address.js';
import { openLine } from '../../lines/open.js';
import { FRAME_DELIMITERS } from '../../link/codec/frame.js';
import type { DoorChoice, Plan } from '../plan.js';

export interface Door {
  /** What to pass on to the guest, line by line. Empty where they need be told nothing. */
  readonly instructions: readonly string[];
  /** What else the host should know. */
  readonly notes: readonly string[];
  /** Present on a port, or on a TCP connection of ours. */
  readonly call?: Call;
  close(): Promise<void>;
}

interface Host extends Reception {
  readonly invitation: string;
  admits(invitation: string, caller: string): boolean;
  /** No call can be made or taken. */
  fail(failure: Failure): void;
}

/** Throws a Failure if it cannot be opened. */
export async function openDoor(plan: Plan, choice: DoorChoice, host: Host, resuming: boolean): Promise<Door> {
  const { invitation } = host;
  if (choice.type === 'ssh') {
    const { openSshDoor } = await import('../../guest/ssh-door.js');
    const { address, fingerprint, close } = await openSshDoor(
      choice.address,
      plan.folders,
      host,
      host.admits,
    );
    const instructions = [sshCommand(reachable(address), invitation)];
    return { instructions, notes: [`Host key: ${fingerprint}`, reachOf(address)], close };
  }
  if (choice.type === 'listen') {
    const { openTelnetDoor } = await import('../../guest/telnet-door.js');
    const { address, close } = await openTelnetDoor(choice.address, host);
    const instructions = [`telnet ${reachable(address).host} ${address.port}`, `Invitation: ${invitation}`];
    return { instructions, notes: [reachOf(address)], close };
  }
  const { options, settings } = plan;
  const line = await openLine(choice, settings.prefs, FRAME_DELIMITERS);
  const call = new Call(line, options, {
    prefs: () => settings.prefs,
    unattended: options.headless ?? false,
  });
  const door = new LineDoor(call, options, settings.prefs, (caller) => host.welcome(caller));
  void door.start(resuming).then((reason) => reason && host.fail(new Failure(reason)));
  const instructions = door.takesStrangers ? [`Invitation: ${invitation}`] : [];
  return { instructions, notes: [], call, close: () => door.close() };
}

function reachOf(address: Address): string {
  const advice =
    address.host === LOOPBACK
      ? `Only this machine can call. For others, give 0.0.0.0:${address.port}.`
      : 'For a call from outside your network, forward that port on your router.';
  return `This program is listening on ${makeAddress(address)}. ${advice}`;
}
