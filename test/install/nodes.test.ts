// The one build in this checkout, under each version of Node that we promise.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CHECKOUT, cable, Installation } from '../support/installation.js';
import { scratch } from '../support/screen.js';
import { npm } from './npm.js';

const PACKAGE = `node-${process.platform}-${process.arch}`;

it.for(['20.19', '22.0', '24', 'latest'])('plays and serves under Node %s', async (version) => {
  const folder = scratch();
  await npm(folder, 'install', '--prefix', folder, '--ignore-scripts', `${PACKAGE}@${version}`);
  const program = new Installation(version, CHECKOUT, join(folder, 'node_modules', PACKAGE, 'bin/node'));

  // Between them these load each native package, each ES module package, a thread and the screen.
  const wire = cable();
  const seat = '--headless --player captain --think 1 --variant duel';
  const [red, blue] = await Promise.all([
    program.json(`${seat} -p ${wire.a} --color red --max-plies 200`),
    program.json(`${seat} -p ${wire.b} --color blue --max-plies 200`),
  ]);
  expect(red).toMatchObject({ verified: true, position: blue.position });

  const { address } = await program.serve();
  const visit = `lobby ${address} --trust --register --user ann`;
  const visitor = program.screen(visit, scratch(), { STRATEGO_PASSWORD: 'secret' });
  await visitor.until('You are logged in as ann.');
  visitor.enter('日本');
  await visitor.until('You: 日本');

  await program.screen(['--exec', 'echo sum $((6 * 7)); read word']).until('sum 42');
  const { folders } = await program.json('config --json', folder, { STRATEGO_HOME: '', HOME: folder });
  expect(folders.data).toContain('serial-stratego');
});
