// Compiling the program takes a quarter of a short command's time, so the build does it once.
const fs = require('node:fs');
const { Script } = require('node:vm');

/** V8 ignores bytecode of another version, but not of another kind of machine. */
exports.bytecodeFileOf = (file) => `${file}.${process.platform}-${process.arch}.bytecode`;

exports.scriptOf = (filename, cachedData) =>
  new Script(`(function (module, require, __filename, __dirname) {${fs.readFileSync(filename, 'utf8')}\n})`, {
    filename,
    cachedData,
  });
