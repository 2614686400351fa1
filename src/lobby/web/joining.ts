/** The front page's instructions for a reader who wants to play. */
import { type Address, EVERY_INTERFACE, makeAddress, sshCommand } from '../../lines/address.js';
import { type Html, html } from './html.js';

export const PROGRAM_FILE = 'serial-stratego.tgz';

/** A way into the lobby, and the fingerprint by which a newcomer knows that it is the right one. */
interface Entrance {
  readonly address: Address;
  readonly fingerprint: string;
}

/** What a reader needs in order to play here. */
export interface Joining extends Entrance {
  readonly ssh?: Entrance | undefined;
  readonly takesCalls?: boolean | undefined;
  /** The package that `npm pack` makes, if the club's owner offers one. */
  readonly program?: Buffer | undefined;
}

export function howToJoin(joining: Joining, hostHeader?: string): Html {
  const { address, fingerprint, ssh, takesCalls, program } = joining;
  const source = program
    ? html`<a href="/${PROGRAM_FILE}">Download it</a> from this club, and install it:`
    : html`Ask this club's owner for a copy. In its folder, install it:`;
  const byModem = html`<p>The club also answers modems. Ask its owner for the number, and run:</p>
${copy('stratego lobby --port PATH --dial NUMBER')}`;
  return html`<p>This is a club for Serial Stratego, a program in which two people play Stratego or Backstab in a
terminal.</p>
${ssh && bySsh(asReached(ssh.address, hostHeader), ssh.fingerprint)}
<h3>With the program</h3>
<p>It needs Node 20.19 or later. ${source}</p>
${copy(`npm install --global ./${program ? PROGRAM_FILE : '$(npm pack --silent)'}`)}
<p>Then join:</p>
${copy(`stratego lobby ${makeAddress(asReached(address, hostHeader))}`)}
<p>The first time, it shows the fingerprint of the server's certificate. Trust it only if it is this SHA-256:</p>
<p><code class="copy fingerprint">${fingerprint}</code></p>
${takesCalls && byModem}`;
}

function bySsh(address: Address, fingerprint: string): Html {
  return html`<h3>With nothing to install</h3>
${copy(sshCommand(address, 'guest'))}
<p>The first time, ssh shows the fingerprint of the server's key. Trust it only if it is:</p>
${copy(fingerprint)}`;
}

function copy(text: string): Html {
  return html`<p><code class="copy">${text}</code></p>`;
}

/** A server that listens on every interface is reached by the name that the reader used for this page. */
function asReached(address: Address, hostHeader = ''): Address {
  const [, ipv6, host = ipv6 ?? 'HOST'] = /^(?:\[([\da-f:.]+)\]|(\w[\w.-]*))/i.exec(hostHeader) ?? [];
  return EVERY_INTERFACE.includes(address.host) ? { ...address, host } : address;
}
