#!/usr/bin/env node
// Runs the one file that bundle.mjs makes. This is CommonJS, which Node starts sooner than a module.
const { readFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

const filename = join(__dirname, '../dist/bundle.cjs');
const cachedData = readFileSync(join(__dirname, '../dist/bundle.bytecode'));
const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
script.runInThisContext()(createRequire(filename), pathToFileURL(filename)).main(process.argv);
