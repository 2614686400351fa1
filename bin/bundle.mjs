// The command runs from one file, because Node takes several times longer to find two hundred modules
// than to run them. It is plain source: V8 accepts bytecode from a nearby version of Node, and crashes.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const dist = new URL('../dist/', import.meta.url);

/** Every start needs these, so they are compiled in, with their licences. Other packages load as usual. */
const INLINED = ['blessed', 'commander', 'crc'];

export async function makeBundle() {
  const manifest = JSON.parse(readFileSync(new URL('../package.json', dist), 'utf8'));
  const packages = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });
  const { outputFiles } = await build({
    entryPoints: ['cli/main.js'],
    write: false,
    absWorkingDir: fileURLToPath(dist),
    bundle: true,
    external: packages.filter((name) => !INLINED.includes(name)),
    banner: { js: INLINED.map(licenceOf).join('') },
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    logLevel: 'error',
    platform: 'node',
    supported: { 'dynamic-import': false },
    plugins: [{ name: 'serial-stratego', setup }],
  });
  writeFileSync(new URL('bundle.cjs', dist), inAscii(outputFiles[0].text));
}

function setup(hooks) {
  hooks.onLoad({ filter: /\.js$/ }, keepModuleUrl);
  // One part of blessed can ask for its index, which would bring in thirty widgets that we never use.
  hooks.onResolve({ filter: /^\.\.\/$/ }, () => ({ path: 'blessed', external: true }));
}

/** Each module goes on finding its threads and data files from where it really lies, as blessed does its terminfo. */
function keepModuleUrl({ path }) {
  const name = JSON.stringify(path.slice(fileURLToPath(dist).length));
  const contents = readFileSync(path, 'utf8')
    .replaceAll('import.meta.url', `new URL(${name}, require('node:url').pathToFileURL(__filename)).href`)
    .replaceAll('__dirname', "require('node:path').dirname(require.resolve(String('blessed')))")
    // The bundler follows `require`, but not our own name for it.
    .replaceAll("loadNow('blessed/", "require('blessed/");
  return { contents };
}

function licenceOf(name) {
  return `/* ${name}\n\n${readFileSync(new URL(`../node_modules/${name}/LICENSE`, dist), 'utf8')}*/\n`;
}

/** The bundler leaves other characters in regular expressions, and one is enough to slow the reading of the whole file. */
function inAscii(source) {
  return source.replace(
    /[\u0080-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
