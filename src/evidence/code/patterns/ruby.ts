import type { CodePatterns } from './patterns.js';

/** Ruby: RSpec and Minitest. */
export const ruby: CodePatterns = {
  query: `
    (comment) @comment
    [(string) (heredoc_body)] @string
    (method name: (_) @name body: (_)? @body) @function
    (singleton_method name: (_) @name body: (_)? @body) @function
    (class name: (_) @name body: (_) @body) @class
    (module name: (_) @name body: (_) @body) @class
    (call arguments: (argument_list . (_) @name) block: (_ body: (_) @body)) @call`,
  testFile: /_(?:spec|test)\.rb$|(?:^|\/)test_[^/]*$/,

  testHint: /^[ \t]*(?:def test_|[xf]?(?:it|specify|scenario|test)[ (]+['"])/gm,
  skipHint: /\b(?:skip|pending|focus|[xf](?:it|describe|context|specify|scenario))\b/,

  test: /^def test_|^(?:[xf]?(?:it|specify|scenario|example)|test|skip|pending|focus)[ (]+['"]/,
  skipped:
    /^(?:RSpec\.)?(?:x(?:it|specify|scenario|example|describe|context)|skip|pending)\b|, *(?::(?:skip|pending)\b|(?:skip|pending): *(?:true|['"]))/,
  skipStatement: /^(?:skip|pending)(?:[ (]+['"]\s*['"]\)?)?$/,
  focused:
    /^(?:RSpec\.)?(?:f(?:it|specify|scenario|example|describe|context)|focus)\b|(?<=, *)(?::focus\b|focus: *true)/,
  parameterised: /\.each\b|^\S+ "[^"]*#\{/,

  placeholder: /^(?:raise|fail)[ (]+NotImplementedError\b/,
  failure: /^(?:raise|fail)\b/,
  abstractStatement: /^(?:raise|fail)[ (]+NotImplementedError\b/,
  exempt: /^def initialize\b/,

  wrappers: ['program'],
  boilerplate: /^require(?:_relative)?\b|^(?:private|module_function)$/,
};
