import type { CodePatterns } from './patterns.js';

/** Rust: `#[test]` and the attributes that stand in for it. */
export const rust: CodePatterns = {
  query: `
    [(line_comment) (block_comment)] @comment
    [(string_literal) (raw_string_literal)] @string
    (function_item name: (_) @name body: (_) @body) @function
    (mod_item name: (_) @name body: (_) @body) @class
    (trait_item name: (_) @name body: (_) @body) @class
    (impl_item type: (_) @name body: (_) @body) @class`,
  testFile: /(?:^|\/)tests\/|(?:^|[/_])tests?\.rs$/,
  inlineTests:
    /^[ \t]*(?:#\[cfg\((?:all\()?test\b[^\n]*\n(?:[ \t]*#\[[^\n]*\n){0,5}[ \t]*(?:pub )?mod \w+ \{|#\[(?:\w+::)*test\b)/m,

  testHint: /^[ \t]*#\[(?:\w+::)*\w*test\b/gm,
  skipHint: /#\[ignore\b/,

  test: /#\[(?:\w+::)*(?:\w*test|test_case)\b/,
  skipped: /#\[ignore\b/,
  parameterised: /#\[(?:case|test_case|rstest)\b|\bfor \(.*\) in\b/,

  placeholder: /^(?:return )?(?:todo|unimplemented)!/,
  failure: /^(?:return )?(?:panic!|(?:anyhow::)?bail!|Err\()/,
  exempt: /#\[cfg\(|\btrait \w/,

  wrappers: ['source_file'],
  boilerplate: /^use |^#!?\[|^(?:pub )?struct \w+;$/,
};
