import { count, listSome, truncate } from '../../util/words.js';
import type { Link } from '../team-facts.js';
import { defineRule } from '../rule.js';

const written = ({ kind, target }: Link): string => (kind === 'name' ? `[[${target}]]` : truncate(target, 120));

export default defineRule({
  code: 'wiki-inconsistent',
  effect: 'none',
  cause: 'spec',
  channel: 'wiki',
  summary: 'A link in the wiki leads nowhere.',
  proposal: 'Fix the links to a page in the same change that renames or removes it.',
  notes: 'Relative links and `[[links]]` under `wiki/` are followed. Code, templates and `raw/` are left out.',
  check: {
    wiki: (pages) =>
      pages.map(({ path, mtime, brokenLinks: links }) => ({
        since: mtime,
        subject: path,
        message: `${path} has ${count(links.length, 'link that leads', 'links that lead')} nowhere: ${listSome(links.map(written), 5)}.`,
        recommendation: 'Point each at the page that replaced it, write the page, or take the link out.',
        evidence: links
          .slice(0, 20)
          .map((link) => ({ path, line: link.line, expected: written(link), observed: 'absent' })),
      })),
  },
});
