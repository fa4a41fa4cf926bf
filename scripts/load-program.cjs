// Bundled into the command in place of the program, which it loads with the bytecode that the build compiled.
const fs = require('node:fs');
const { createRequire } = require('node:module');
const { bytecodeFileOf, scriptOf } = require('./bytecode.cjs');

const file = `${__dirname}/program.cjs`;
const bytecode = fs.existsSync(bytecodeFileOf(file)) ? fs.readFileSync(bytecodeFileOf(file)) : undefined;
scriptOf(file, bytecode).runInThisContext()(module, createRequire(file), file, __dirname);
