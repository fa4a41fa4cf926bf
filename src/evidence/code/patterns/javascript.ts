import type { CodePatterns } from './patterns.js';

const FUNCTION = '[(arrow_function body: (_) @body) (function_expression body: (_) @body)]';

/** JavaScript and TypeScript: node:test, Jest, Vitest, Mocha, Jasmine, Bun and Playwright. */
export const javascript: CodePatterns = {
  query: `
    (comment) @comment
    [(string) (template_string) (regex)] @string
    (function_declaration name: (_) @name body: (_) @body) @function
    (generator_function_declaration name: (_) @name body: (_) @body) @function
    (method_definition name: (_) @name body: (_) @body) @function
    (variable_declarator name: (_) @name value: ${FUNCTION}) @function
    (assignment_expression left: (_) @name right: ${FUNCTION}) @function
    (pair key: (_) @name value: ${FUNCTION}) @function
    (_ name: (_) @name body: (class_body) @body) @class
    (call_expression arguments: (arguments . (_) @name ${FUNCTION})) @call
    (call_expression arguments: (arguments . (string) @name [(identifier) (call_expression)] @body .)) @call`,
  testFile: /[._-](?:test|spec|cy|e2e)\.\w+$|(?:^|\/)(?:tests?|__tests__|spec|e2e)\//,

  testHint: /^[ \t]*(?:await )?[xf]?(?:it|test|specify)(?:\.\w+)*[(`]/gm,
  skipHint: /\.(?:skip|only|todo|fixme)\b|\b[xf](?:it|test|describe|context)\b|\b(?:skip|only|todo):|If\(true\)/,

  test: /^[xf]?(?:it|test|specify)(?:\s*\.(?:skip|only|todo|fixme|each|for|concurrent|serial|sequential|fails|failing|\w*[iI]f))*\s*[(`<]/,
  skipped:
    /^x(?:it|test|describe|context)\b|^(?:it|test|describe|suite|context)(?:\.\w+)*\.(?:(?:skip|todo|fixme)\b|skipIf\(true\))|^(?:it|test|describe|suite)\([^{]*\{[^}]*\b(?:skip|todo): *(?:true|'\s*'|"\s*")\s*[,}]/,
  skipStatement: /^(?:return )?(?:this|t|ctx|context|test)\.(?:skip|fixme)\((?:true,?\s*)?(?:['"]\s*['"])?\);?$/,
  focused: /^f(?:it|describe)\b|^(?:it|test|describe|suite|context)(?:\.\w+)*\.only\b/,
  parameterised: /\.(?:each|for)\b|\.forEach\(|\bfor \(const .* of |^\S+\(\s*`[^`]*\$\{/,

  placeholder: /^throw new (?:NotImplemented|Unimplemented)\w*\(/,
  failure: /^throw\b|^(?:return )?Promise\.reject\(/,
  abstractStatement: /^throw\b/,
  exempt: /\babstract\b|^(?:(?:private|protected|public) )?constructor\b/,

  wrappers: ['program', 'export_statement', 'lexical_declaration', 'variable_declaration', 'expression_statement'],
  boilerplate:
    /^import\b|^(?:\w+|\{[\w\s,]*\}) = require\(\S+\)$|^.use strict.$|^#!|^;$|^(?:export(?: default)?|module\.exports =|(?:module\.)?exports\.\w+ =) (?:\w+|\{[\w\s,]*\});?$/,
};
