import type { CodePatterns } from './patterns.js';

/** Python: pytest and unittest. */
export const python: CodePatterns = {
  query: `
    (comment) @comment
    (expression_statement . (string) @comment .)
    (string) @string
    (function_definition name: (_) @name body: (_) @body) @function
    (class_definition name: (_) @name body: (_) @body) @class`,
  testFile: /(?:^|\/)(?:test_[^/]*|[^/]*_tests?|tests)\.py$/,

  testHint: /^[ \t]*(?:async )?def test/gm,
  skipHint: /\b(?:skip|skipTest|SkipTest|xfail|expectedFailure)\b|skip[iI]f\(True/,

  test: /^(?![^]*@(?:pytest\.)?fixture)(?:[^]*\n)?\s*(?:async )?def test/,
  skipped: /@(?:\w+\.)*(?:skip\b|skip[iI]f\(\s*True\b|expectedFailure|xfail(?:\s*\n|\(\s*(?:reason|strict|\))))/,
  skipStatement:
    /^(?:pytest\.(?:skip|xfail)\(|self\.skipTest\(|raise (?:unittest\.)?SkipTest|pytestmark = [^]*\.mark\.skip\b)/,
  parameterised: /\bparametrize\b|\bparameterized\b|\bsubTest\b|@given\b/,

  placeholder: /^raise NotImplemented(?:Error)?\b/,
  failure: /^raise\b/,
  abstractStatement: /^raise NotImplemented/,
  exempt:
    /@(?:\w+\.)*(?:abstract\w+|overload|singledispatch\w*|hookspec|\w+\.setter)|^class .*\b(?:ABC|ABCMeta|Protocol|Interface)\b|def __(?!call)\w+__/,

  wrappers: ['module', 'decorated_definition'],
  boilerplate: /^(?:import|from) |^__all__ =|^@|^pass$/,
};
