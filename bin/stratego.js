#!/usr/bin/env node
// Runs the one file that bundle.mjs makes. This is CommonJS, which Node starts sooner than a module.
require('../dist/bundle.cjs').main(process.argv);
