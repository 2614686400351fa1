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
  await build({
    entryPoints: [fileURLToPath(new URL('cli/main.js', dist))],
    outfile: fileURLToPath(bundle),
    absWorkingDir: fileURLToPath(dist),
    bundle: true,
    packages: 'external',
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

/** Each module goes on finding its threads and data files from where it lies in dist. */
function keepModuleUrl({ path }) {
  const name = JSON.stringify(path.slice(fileURLToPath(dist).length));
  return {
    contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', `new URL(${name}, distUrl).href`),
  };
}
