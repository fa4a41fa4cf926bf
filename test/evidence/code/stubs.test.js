import { describe, expect, test } from 'vitest';
import { isOnlyStubs } from '../../../src/evidence/code/only-stubs.js';
import { readDiff } from '../../../src/evidence/code/read-diff.js';

const stubs = async (...changes) => (await readDiff(changes)).stubs.map(({ name }) => name);
const THROW = "throw new Error('not implemented');";
const STUB = `function ring() {\n  ${THROW}\n}\n`;
const WORKING = 'function ring() {\n  return chime(3);\n}\n';

describe('a new function', () => {
  /** A path, a stub named `ring`, and a look-alike that is no stub. */
  const PAIRS = [
    [
      'bell.py',
      'def ring():\n    # TODO(later): chime\n    return None',
      'def ring():\n    # TODO: should we chime?\n    return None',
    ],
    ['bell.js', STUB, `function ring(loud) {\n  if (loud) ${THROW}\n}`],
    ['bell.js', `exports.ring = function () { ${THROW} };`, `exports.ring = () => "${THROW}";`],
    [
      'bell.js',
      'const ring = () => {\n  // TODO: chime\n};',
      'const ring = () => {\n  // TODO: louder\n  chime();\n};',
    ],
    [
      'bell.jsx',
      'function ring() {\n  // TODO\n  return null;\n}',
      'function ring() {\n  // TODO\n  return <Bell />;\n}',
    ],
    [
      'bell.tsx',
      'function ring(): void {\n  // TODO: chime\n}',
      'function ring(): void {\n  // A no-op.\n  // TODO: drop\n}',
    ],
    ['bell.ts', `class Bell { ring(): void { ${THROW} } }`, `abstract class Bell { ring(): void { ${THROW} } }`],
    ['bell.ts', `class Bell { ring() { ${THROW} } }`, `class FakeBell { ring() { ${THROW} } }`],
    ['bell.ts', STUB, STUB.replace('implemented', 'implemented on Windows')],
    ['bell.ts', STUB, STUB.replace('implemented', 'implemented: override it in a subclass')],
    [
      'bell.py',
      'def ring():\n    """Rings."""\n    raise NotImplementedError',
      '@overload\ndef ring():\n    raise NotImplementedError',
    ],
    ['bell.py', 'def ring():\n    # TODO: chime\n    pass', 'def ring():\n    pass\n# TODO: more bells'],
    [
      'bell.py',
      'def ring():\n    raise NotImplementedError("TODO")',
      'def ring():\n    raise NotImplementedError("A mute bell cannot ring")',
    ],
    [
      'bell.py',
      'class Bell:\n    def ring(self):\n        raise NotImplementedError("not yet implemented")',
      'class Bell(Protocol):\n    def ring(self):\n        raise NotImplementedError',
    ],
    [
      'bell.py',
      'class Bell:\n    def ring(self):\n        raise NotImplementedError\n    def size(self):\n        return self.width',
      'class Bell:\n    def ring(self):\n        raise NotImplementedError\nclass Gong(Bell):\n    pass',
    ],
    [
      'bell.go',
      'package bell\nfunc ring() {\n\tpanic("TODO")\n}\n',
      'package bell\nfunc ring() {\n\tpanic("unreachable") // TODO: explain\n}\n',
    ],
    [
      'bell.go',
      'package bell\nfunc ring() error {\n\treturn errors.New("not implemented")\n}\n',
      '//go:build plan9\npackage bell\nfunc ring() error {\n\treturn errors.New("not implemented")\n}\n',
    ],
    ['bell.rs', 'fn ring() -> u8 {\n    todo!("chime")\n}', '#[cfg(test)]\nmod tests {\n    fn ring() { todo!() }\n}'],
    [
      'bell.rs',
      'impl Bell {\n    fn ring() { unimplemented!(); }\n}',
      'trait Bell {\n    fn ring() { unimplemented!(); }\n}',
    ],
    [
      'Bell.java',
      'class Bell { void ring() { throw new UnsupportedOperationException("not implemented"); } }',
      'class Bell { void ring() { throw new UnsupportedOperationException(); } } // TODO',
    ],
    [
      'Bell.java',
      'class Bell { int ring() { /* TODO */ return 0; } }',
      'interface Bell { default int ring() { /* TODO */ return 0; } }',
    ],
    ['bell.rb', 'def ring\n  # TODO: chime\nend\n', 'def ring\n  # TODO: louder\n  chime\nend\n'],
    [
      'bell.rb',
      'def ring\n  raise NotImplementedError\nend\n',
      'class BaseBell\n  def ring\n    raise NotImplementedError\n  end\nend\n',
    ],
  ];

  test.each(PAIRS)('%s: %j', async (path, stub, lookAlike) => {
    expect(await stubs({ path, after: stub })).toEqual(['ring']);
    expect(await stubs({ path, after: lookAlike })).toEqual([]);
  });
});

describe('a stub', () => {
  const path = 'src/bell.js';

  test.each([
    ['that replaces a working body', [{ path, before: WORKING, after: STUB }], ['ring']],
    ['that was there before', [{ path, before: STUB, after: STUB.replace('not', 'Not yet') }], []],
    [
      'that moved',
      [
        { path, before: STUB },
        { path: 'src/gong.js', after: STUB },
      ],
      [],
    ],
    ['that was renamed', [{ path, before: STUB, after: STUB.replace('ring', 'toll').replace('  throw', 'throw') }], []],
    [
      'that is added as another is implemented',
      [{ path, before: STUB, after: WORKING + STUB.replace('ring', 'toll') }],
      ['toll'],
    ],
    ['in a test', [{ path: 'src/bell.test.js', after: STUB }], []],
    ['in a mock', [{ path: 'src/__mocks__/bell.js', after: STUB }], []],
    ['in generated code', [{ path, after: `// Code generated by a tool. DO NOT EDIT.\n${STUB}` }], []],
    ['in a file that does not parse', [{ path, after: `${STUB}((( ]` }], []],
  ])('%s', async (_, changes, expected) => {
    expect(await stubs(...changes)).toEqual(expected);
  });

  test('has a path and a line', async () => {
    expect((await readDiff([{ path, after: `\n\n${STUB}` }])).stubs).toEqual([{ path, line: 3, name: 'ring' }]);
  });
});

describe('isOnlyStubs', () => {
  /** A path, a file of nothing but stubs, and something of substance to add to it. */
  const FILES = [
    [
      'bell.js',
      `'use strict';\nconst fs = require('node:fs');\n${STUB}function toll() {\n  // TODO\n}\nmodule.exports = { ring, toll };\n`,
      'console.log(1);',
    ],
    ['bell.js', `exports.ring = () => { ${THROW} };\n`, 'exports.toll = () => 3;'],
    [
      'bell.ts',
      `import { x } from './x.js';\nexport class Bell {\n  ring(): void { /* TODO */ }\n}\n`,
      'export interface Tone { pitch: number }',
    ],
    ['bell.ts', `export const ring = (): void => { ${THROW} };\n`, 'export const PITCH = 440;'],
    ['bell.ts', `export ${STUB}`, "export * from './gong.js';"],
    ['bell.py', '"""Bells."""\nimport os\n\ndef ring():\n    raise NotImplementedError\n', 'PITCH = 440'],
    [
      'bell.py',
      'class Bell:\n    def ring(self):\n        # TODO\n        pass\n',
      '    def toll(self):\n        raise NotImplementedError',
    ],
    ['bell.go', 'package bell\n\nimport "fmt"\n\nfunc Ring() {\n\tpanic("TODO")\n}\n', 'const Pitch = 440\n'],
    [
      'bell.rs',
      'use std::io;\npub struct Bell;\nimpl Bell {\n    pub fn ring() { todo!() }\n}\n',
      'pub enum Tone { Low, High }',
    ],
    ['Bell.java', 'package a;\nclass Bell {\n  void ring() { /* TODO */ }\n}\n', 'enum Tone { LOW, HIGH }'],
    ['bell.rb', "require 'json'\nclass Bell\n  def ring\n    raise 'TODO'\n  end\nend\n", 'PITCH = 440'],
  ];

  test.each(FILES)('%s: %j', async (path, text, substance) => {
    expect(await isOnlyStubs(path, text)).toBe(true);
    expect(await isOnlyStubs(path, text + substance)).toBe(false);
  });

  test.each([
    ['no function', 'bell.js', '// TODO\n'],
    ['a test file', 'bell.test.js', STUB],
    ['another language', 'bell.txt', STUB],
    ['a syntax error', 'bell.js', `${STUB}((( ]`],
    ['an informal interface', 'bell.py', 'class Bell:\n    def ring(self):\n        raise NotImplementedError\n'],
    ['an informal interface', 'bell.js', `export class Bell {\n  ring() { ${THROW} }\n}\n`],
  ])('is false for %s in %s', async (_, path, text) => {
    expect(await isOnlyStubs(path, text)).toBe(false);
  });
});
