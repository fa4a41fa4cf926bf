import type { CodePatterns } from './patterns.js';

/** Go: the testing package and testify's suites. */
export const go: CodePatterns = {
  query: `
    (comment) @comment
    [(interpreted_string_literal) (raw_string_literal)] @string
    (function_declaration name: (_) @name body: (_) @body) @function
    (method_declaration name: (_) @name body: (_) @body) @function
    (call_expression arguments: (argument_list . (interpreted_string_literal) @name (func_literal body: (_) @body))) @call`,
  testFile: /_test\.go$/,

  testHint: /^func (?:\(.*?\) )?Test/gm,
  skipHint: /\.Skip(?:f|Now)?\(/,

  test: /^func (?:\(.*?\) )?Test(?!Main\b)|^t\.Run\(/,
  skipped: /^[XP](?:It|Describe|Context)\(/,
  skipStatement: /^\w+(?:\.T\(\))?\.Skip(?:f|Now)?\(/,
  parameterised: /:= (?:\[\]|map\[string\])struct\b/,

  placeholder: /^return (?:\S+, )*(?:\w+\.)?[eE]rr(?:NotImplemented|Unimplemented)$/,
  failure: /^panic\(|^return (?:\S+, )*(?:errors\.New|fmt\.Errorf)\(/,
  exempt: /^func \((?:\w+ )?\*?(?:[uU]nimplemented|[bB]ase|\w*(?:[mM]ock|[fF]ake|[sS]tub|[nN]oo?p|[nN]ull|[dD]ummy))/,
  platformFile: /^\/\/go:build /m,

  wrappers: ['source_file'],
  boilerplate: /^(?:package|import)\b|^type \w+ struct\s*\{\s*\}$/,
};
