// The command runs from one file with its bytecode beside it, because Node takes several times longer
// to find and compile two hundred modules than to run them. V8 ignores bytecode that another version
// of it made, so on a different Node the program only starts more slowly.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

const dist = new URL('../dist/', import.meta.url);

/** Every start needs these, so they are compiled in, with their licences. Other packages load as usual. */
const INLINED = ['blessed', 'commander', 'crc'];

export async function makeBundle() {
  const body = `const module = {};\n${await bundled()}\nreturn module.exports;`;
  const source = inAscii(`${INLINED.map(licenceOf).join('')}(function (require, bundleUrl) {${body}})`);
  writeFileSync(new URL('bundle.cjs', dist), source);

  // V8 compiles a function when it is first called, which would leave most of them out.
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename: 'bundle.cjs' });
  setFlagsFromString('--lazy');
  writeFileSync(new URL('bundle.bytecode', dist), script.createCachedData());
}

async function bundled() {
  const { build } = await import('esbuild');
  const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', dist), 'utf8'));
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('cli/main.js', dist))],
    absWorkingDir: fileURLToPath(dist),
    write: false,
    bundle: true,
    external: Object.keys(dependencies).filter((name) => !INLINED.includes(name)),
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    logLevel: 'error',
    platform: 'node',
    supported: { 'dynamic-import': false },
    plugins: [{ name: 'serial-stratego', setup }],
  });
  return outputFiles[0].text;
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
    .replaceAll('import.meta.url', `new URL(${name}, bundleUrl).href`)
    .replaceAll('__dirname', "require('node:path').dirname(require.resolve(String('blessed')))")
    // The bundler follows `require`, but not our own name for it.
    .replaceAll("loadNow('blessed/", "require('blessed/");
  return { contents };
}

function licenceOf(name) {
  return `/* ${name}\n\n${readFileSync(new URL(`../node_modules/${name}/LICENSE`, dist), 'utf8')}*/\n`;
}

/** So that it can be read as Latin-1, which is several times quicker than as UTF-8. */
function inAscii(source) {
  return source.replace(
    /[\u0080-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
