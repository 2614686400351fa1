import type { Invocation } from '../../app/invocation.js';
import { announceAndBackUp } from '../../app/lobby/admin.js';
import { type ServeOptions, startServer } from '../../app/lobby/serve.js';
import { makeAddress, reachable, sshCommand } from '../../lines/address.js';

export async function serve(invocation: Invocation, options: ServeOptions): Promise<void> {
  if (options.announce !== undefined || options.backup !== undefined)
    return announceAndBackUp(options, invocation.folders);
  const { path, logPath, fingerprint, address, web, ssh, lines } = await startServer(options, invocation);
  invocation.print(
    [
      `Database: ${path}`,
      ...(logPath ? [`Log: ${logPath}`] : []),
      `Certificate (SHA-256): ${fingerprint}`,
      ...(web ? [`Web page: http://${makeAddress(web)}/`] : []),
      ...(ssh
        ? [`Guests join with: ${sshCommand(reachable(ssh.address), 'guest')}`, `Host key: ${ssh.fingerprint}`]
        : []),
      ...lines.map(
        (line) =>
          `${options.answer ? 'Answering calls' : `Taking ${options.guest ? 'guests' : 'players'}`} on ${line}`,
      ),
      `The lobby is listening on ${makeAddress(address)}`,
    ].join('\n'),
  );
  await new Promise(() => {});
}
