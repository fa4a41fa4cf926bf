import type { CodePatterns } from './patterns.js';

/** Java: JUnit and TestNG. */
export const java: CodePatterns = {
  query: `
    [(line_comment) (block_comment)] @comment
    (string_literal) @string
    (method_declaration name: (_) @name body: (_) @body) @function
    (class_declaration name: (_) @name body: (_) @body) @class
    (interface_declaration name: (_) @name body: (_) @body) @class`,
  testFile: /(?:^|\/)(?:test|\w+Test)\/|(?:Tests?|IT)\.java$/,

  testHint: /^[ \t]*@(?:\w+\.)*\w*Test\b/gm,
  skipHint: /\b(?:Disabled|Ignore)\b|enabled *= *false|assumeTrue\(false/,

  test: /^(?![^]*\bclass\b\s+\w)[^]*@(?:\w+\.)*(?:(?:Parameterized|Repeated|Retrying)?Test|TestFactory|TestTemplate)\b/,
  skipped: /@(?:\w+\.)*(?:Disabled|Ignore)\b|@Test\([^)]*enabled *= *false/,
  skipStatement: /^(?:\w+\.)?assumeTrue\(false\b/,
  parameterised: /@(?:ParameterizedTest|TestFactory|TestTemplate)\b|\bdataProvider\b/,

  placeholder: /^throw new NotImplemented\w*\(/,
  failure: /^throw\b/,
  exempt: /\b(?:abstract|interface)\b|@Deprecated\b/,

  wrappers: ['program'],
  boilerplate: /^(?:package|import)\b/,
};
