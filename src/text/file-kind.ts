const PROSE_EXTENSION = /\.(?:md|markdown|mdown|mkd|mdx|mdc|qmd|rmd|txt|text|rst|adoc|asciidoc)$/;
const PROSE_NAME = /^(?:readme|changelog|changes|notes|report|reply|answer|summary|plan|handoff|todo|)$/;
const DATA_IN_TXT = /^(?:cmakelists|robots|(?:[\w-]*[-_])?(?:requirements|constraints)(?:[-_][\w-]*)?)\.txt$/;

export const baseName = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).toLowerCase();

/** Whether a file is written for people, and read as Markdown. In source code and data nothing is markup. */
export function isProse(path: string): boolean {
  const name = baseName(path);
  return PROSE_NAME.test(name) || (PROSE_EXTENSION.test(name) && !DATA_IN_TXT.test(name));
}
