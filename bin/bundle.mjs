// The command and each thread run from one file, because Node takes several times longer to find two hundred modules
// than to run them. It is plain source: V8 accepts bytecode from a nearby version of Node, and crashes.
// Shorter names gain nothing, and a file for each command starts more slowly.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const dist = new URL('../dist/', import.meta.url);

/** Every start needs these, so they are compiled in, with their licences. Other packages load as usual. */
const INLINED = ['blessed', 'commander', 'crc', 'env-paths'];
/** An ES module, which Node 21 to 22.11 cannot `require`. It is slow to load, so it gets a file of its own. */
const STRING_WIDTH = ['string-width', 'strip-ansi', 'ansi-regex', 'get-east-asian-width'];
/** serialport's JavaScript. As twenty files, it took a tenth of the time to the first board. */
const SERIALPORT = [
  'serialport',
  ...['stream', 'bindings-cpp', 'bindings-interface', 'parser-delimiter', 'parser-readline'].map(
    (name) => `@serialport/${name}`,
  ),
  'debug',
  'ms',
  'node-gyp-build',
];

/** Each is a file in dist of its own name, which `startThread` runs. */
const THREADS = [
  'players/worker-thread',
  'players/fastplay/game-thread',
  'review/review-thread',
  'lobby/server/house-thread',
];

/** Where blessed's terminfo and serialport's native part lie. serialport's version is pinned, so that they match. */
const MAIN_FILES = {
  blessed: "require.resolve(String('blessed'))",
  serialport:
    "require('node:module').createRequire(require.resolve(String('serialport'))).resolve('@serialport/bindings-cpp')",
};

export async function makeBundles() {
  await Promise.all([
    makeBundle('cli/main.js', 'bundle.cjs', INLINED),
    makeBundle('string-width', 'string-width.cjs', STRING_WIDTH),
    makeBundle('serialport/dist/serialport.js', 'serialport.cjs', SERIALPORT),
    makeBundle('zod', 'zod.cjs', ['zod']),
    // A thread keeps `import()`, by which it loads a plug-in.
    ...THREADS.map((path) => makeBundle(`${path}.js`, `${basename(path)}.cjs`, [], { supported: {} })),
  ]);
}

async function makeBundle(entry, file, inlined, overrides = {}) {
  const manifest = JSON.parse(readFileSync(new URL('../package.json', dist), 'utf8'));
  const packages = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });
  const { outputFiles } = await build({
    entryPoints: [entry],
    write: false,
    absWorkingDir: fileURLToPath(dist),
    bundle: true,
    external: [
      './string-width.cjs',
      './serialport.cjs',
      './zod.cjs',
      'supports-color',
      ...packages.filter((name) => !inlined.includes(name)),
    ],
    banner: { js: inlined.map(licenceOf).join('') },
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    logLevel: 'error',
    platform: 'node',
    supported: { 'dynamic-import': false },
    plugins: [{ name: 'serial-stratego', setup }],
    ...overrides,
  });
  writeFileSync(new URL(file, dist), inAscii(outputFiles[0].text));
}

function setup(hooks) {
  // One part of blessed can ask for its index, which would bring in thirty widgets that we never use.
  hooks.onResolve({ filter: /^\.\.\/$/ }, () => ({ path: 'blessed', external: true }));
  // Its screen loads these for a debugging log, hints on hovering and a drawn cursor, which we never turn on.
  hooks.onLoad({ filter: /blessed.lib.widgets.(log|box|element)\.js$/ }, () => ({ contents: '' }));
  hooks.onLoad({ filter: /\.js$/ }, keepModuleUrl);
}

/** Each module goes on finding its threads and data files from where it really lies. */
function keepModuleUrl({ path }) {
  const name = JSON.stringify(path.slice(fileURLToPath(dist).length));
  const mainFile = /node_modules.blessed/.test(path) ? MAIN_FILES.blessed : MAIN_FILES.serialport;
  const contents = readFileSync(path, 'utf8')
    .replaceAll('import.meta.url', `new URL(${name}, require('node:url').pathToFileURL(__filename)).href`)
    .replaceAll('__dirname', `require('node:path').dirname(${mainFile})`)
    // The bundler follows `require`, but not our own name for it.
    .replaceAll("loadNow('blessed/", "require('blessed/")
    .replaceAll("loadNow('serialport/dist/serialport.js')", "require('./serialport.cjs')")
    .replaceAll("loadNow('string-width')", "require('./string-width.cjs')")
    .replaceAll("from 'zod'", "from './zod.cjs'");
  return { contents };
}

function licenceOf(name) {
  const folder = new URL(`../node_modules/${name}/`, dist);
  const file = readdirSync(folder).find((each) => /^license/i.test(each));
  return `/* ${name}\n\n${readFileSync(new URL(file, folder), 'utf8')}*/\n`;
}

/** The bundler leaves other characters in regular expressions, and one is enough to slow the reading of the whole file. */
function inAscii(source) {
  return source.replace(
    /[\u0080-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
