import { formatNumber } from '../../../util/words.js';
import { inlines, type Block, type Inline, type Text } from '../../../report/blocks.js';
import type { ReviewAnswer } from '../../../report/dashboard/types.js';
import { h, type Child } from '../dom.js';
import { findingPart } from '../../../report/unit-page.js';
import { partView } from '../part-views.js';
import { card, list, note, table } from '../parts.js';
import { href } from '../route.js';

const HEADINGS = { 1: 'h2', 2: 'h3', 3: 'h4' } as const;

export function reviewView({ blocks, units, findings }: ReviewAnswer): Child {
  const inline = (part: Inline): Child => {
    if (typeof part === 'string') return part;
    if ('code' in part) return h('code', {}, part.code);
    // A review links to files, and no file is served: a link leads to the view that stands for its file, or nowhere.
    if ('link' in part && part.link === '../index.md') return h('a', { href: href('history') }, part.text);
    if ('link' in part)
      return units.includes(part.text) ? h('a', { href: href('unit', { name: part.text }) }, part.text) : part.text;
    return h(part.tone === 'faint' ? 'span' : 'strong', { class: part.tone }, part.text);
  };
  const text = (parts: Text): Child => inlines(parts).map(inline);
  const block = (it: Block): Child => {
    if ('heading' in it) return h(HEADINGS[it.level], {}, text(it.heading));
    if ('paragraph' in it) return h('p', {}, text(it.paragraph));
    if ('preformatted' in it) return h('pre', { tabindex: '0' }, it.preformatted.join('\n'));
    if ('rows' in it)
      return table(
        it.columns.join(', '),
        it.columns,
        it.rows.map((row) => row.map(text)),
      );
    return list(
      'bullets',
      it.list.map(({ text: lead, details = [] }) => [
        text(lead),
        details.length > 0 && list('bullets', details.map(text)),
      ]),
    );
  };
  const unlisted = findings.total - findings.items.length;
  return [
    h('h1', { class: blocks.length > 0 && 'unseen' }, 'Team review'),
    blocks.length > 0
      ? h('article', { class: 'card review' }, blocks.map(block))
      : h(
          'div',
          { class: 'card' },
          h('p', {}, 'There is no review here. ', h('code', {}, 'a7sus4 review'), ' writes one.'),
        ),
    findings.total > 0 &&
      card(
        'team',
        'Open findings on the team',
        partView({ findings: findings.items.map((finding) => findingPart(finding)) }, 'Findings'),
        unlisted > 0 &&
          note(`And ${formatNumber(unlisted)} more, which `, h('code', {}, 'a7sus4 audit --all'), ' lists.'),
      ),
  ];
}
