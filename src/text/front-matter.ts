import { parseYaml } from './fields/yaml.js';
import { findFrontMatter } from './front-matter-block.js';
import { lineAt, refuse, type Fields, type Parsed } from './parsed.js';

/** `bodyLine` is the file's line on which the body starts, counted from 1. */
export function splitFrontMatter(
  text: string,
  { lenient = false } = {},
): Parsed<{ fields: Fields; body: string; bodyLine: number }> {
  const block = findFrontMatter(text);
  if (!block) return { ok: true, fields: {}, body: text, bodyLine: 1 };
  const firstLine = lineAt(text, block.start);
  if (!block.close) return refuse(`the front matter that opens on line ${firstLine - 1} is never closed with ---`);
  const parsed = parseYaml(text.slice(block.start, block.close.start), { firstLine, lenient });
  if (!parsed.ok) return refuse(parsed.cause.replace(/^it /, 'its front matter '));
  const bodyLine = lineAt(text, block.close.start) + 1;
  return { ok: true, fields: parsed.fields, body: text.slice(block.close.end), bodyLine };
}
