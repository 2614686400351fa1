/** What a host keeps for guests: the ssh host key, and for each unfinished game, the guest's record and invitation. */
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '../base/failure.js';
import { malformed, ok, type Result } from '../base/result.js';
import { PRIVATE_FILE, readTextFile, writeWhole } from './files.js';
import type { Folders } from './folders.js';

const MAX_BYTES = 16 * 1024;

/** It has to pass as a user name on ssh's command line. */
export function parseInvitation(text: string): Result<string> {
  if (/^[a-z\d][\w.-]{0,63}$/i.test(text)) return ok(text);
  return malformed('an invitation is up to 64 letters, digits, hyphens and dots, such as blue-heron.');
}

/** The guest's record is named after the host's. It is kept apart, so that no list shows the guest's army. */
export function guestRecordOf(record: string, folders: Folders): string {
  return join(folders.data, 'guests', basename(record));
}

/** True until the game is finished. */
export function isGuestGame(record: string, folders: Folders): boolean {
  return existsSync(guestRecordOf(record, folders));
}

export function invitationPathOf(record: string, folders: Folders): string {
  return `${guestRecordOf(record, folders)}.invitation`;
}

export function readInvitation(record: string, folders: Folders): string | undefined {
  const text = attempt(() => readTextFile(invitationPathOf(record, folders), MAX_BYTES));
  const invitation = text.ok ? parseInvitation(text.value.trim()) : text;
  return invitation.ok ? invitation.value : undefined;
}

export function saveInvitation(record: string, folders: Folders, invitation: string): void {
  writeWhole(invitationPathOf(record, folders), `${invitation}\n`, PRIVATE_FILE);
}

export function hostKeyPath(folders: Folders): string {
  return join(folders.config, 'ssh_host_key');
}

/** The key of every earlier run, so that a guest's ssh knows this host again. */
export function keptHostKey(folders: Folders, generate: () => string): string {
  const path = hostKeyPath(folders);
  if (!existsSync(path)) writeWhole(path, generate(), PRIVATE_FILE);
  return readTextFile(path, MAX_BYTES);
}
