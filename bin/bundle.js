// The command runs from one file with its bytecode beside it, because Node takes several times longer
// to find and compile two hundred modules than to run them. V8 ignores bytecode that another version
// of it made, so on a different Node the program only starts more slowly.

// Not `import`, which would make Node load every part of these modules that it usually puts off.
const { readFileSync, writeFileSync } = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');
const { fileURLToPath } = process.getBuiltinModule('node:url');
const { Script } = process.getBuiltinModule('node:vm');

const dist = new URL('../dist/', import.meta.url);
const bundle = new URL('bundle.cjs', dist);
const bytecode = new URL('bundle.bytecode', dist);

/** Every start needs these, so they are compiled in, with their licences. Other packages load as usual. */
const INLINED = ['blessed', 'commander', 'crc'];

function compile(cachedData) {
  const source = `(function (module, require, distUrl) {${readFileSync(bundle, 'utf8')}\n})`;
  return new Script(source, { filename: fileURLToPath(bundle), cachedData });
}

export function loadBundle() {
  const module = { exports: {} };
  compile(readFileSync(bytecode)).runInThisContext()(module, createRequire(bundle), dist);
  return module.exports;
}

export async function makeBundle() {
  const { build } = await import('esbuild');
  const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', dist), 'utf8'));
  await build({
    entryPoints: [fileURLToPath(new URL('cli/main.js', dist))],
    outfile: fileURLToPath(bundle),
    absWorkingDir: fileURLToPath(dist),
    bundle: true,
    // Only blessed's terminal widget, which we do not use, wants the first two.
    external: ['term.js', 'pty.js', ...Object.keys(dependencies).filter((name) => !INLINED.includes(name))],
    banner: { js: INLINED.map(licenceOf).join('') },
    legalComments: 'none',
    logLevel: 'error',
    platform: 'node',
    supported: { 'dynamic-import': false },
    plugins: [{ name: 'module-urls', setup: (hooks) => hooks.onLoad({ filter: /\.js$/ }, keepModuleUrl) }],
  });
  // V8 compiles a function when it is first called, which would leave most of them out.
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--no-lazy');
  const script = compile();
  setFlagsFromString('--lazy');
  writeFileSync(bytecode, script.createCachedData());
}

function licenceOf(name) {
  return `/* ${name}\n\n${readFileSync(new URL(`../node_modules/${name}/LICENSE`, dist), 'utf8')}*/\n`;
}

/** Each module goes on finding its threads and data files from where it really lies, as blessed does its terminfo. */
function keepModuleUrl({ path }) {
  const name = JSON.stringify(path.slice(fileURLToPath(dist).length));
  const contents = readFileSync(path, 'utf8')
    .replaceAll('import.meta.url', `new URL(${name}, distUrl).href`)
    .replaceAll('__dirname', "require('node:path').dirname(require.resolve(String('blessed')))")
    // The bundler follows `require`, but not our own name for it.
    .replaceAll("loadNow('blessed/", "require('blessed/");
  return { contents };
}
