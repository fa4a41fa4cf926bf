import { formatNumber } from '../../../util/words.js';
import { inlines, textOf, type Block, type Inline, type Text } from '../../../report/blocks.js';
import type { ReviewAnswer } from '../../../report/dashboard/types.js';
import { prose } from '../commands.js';
import { h, type Child } from '../dom.js';
import { findingPart } from '../../../report/unit-page.js';
import { partView } from '../part-views.js';
import { card, list, note, path, table, type ViewContext } from '../parts.js';
import { href } from '../route.js';

const HEADINGS = { 1: 'h2', 2: 'h3', 3: 'h4' } as const;

function inline(part: Inline): Child {
  if (typeof part === 'string') return prose(part);
  // A review's own links are to files, and no file is served.
  const { to } = part;
  const tone = 'tone' in part && part.tone;
  if (to && 'view' in to) return h('a', { href: href(to.view, to.query), class: tone }, textOf(part));
  if ('code' in part) return h('code', {}, part.code);
  return tone ? h(tone === 'faint' ? 'span' : 'strong', { class: tone }, prose(part.text)) : part.text;
}

function noReview({ query: { day }, isLive }: ViewContext): Child {
  if (day)
    return [
      'The review of that day is not kept here. Its page is ',
      path(`reviews/${day}.md`),
      ' in the history folder.',
    ];
  return prose(
    `There is no review here. \`a7sus4 review\` writes one${isLive ? '' : ', which a report holds unless it is filtered'}.`,
  );
}

export function reviewView({ blocks, findings }: ReviewAnswer, context: ViewContext): Child {
  const { code } = context.query;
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
        'figures',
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
    h('h1', { class: blocks.length > 0 && 'unseen' }, code ?? 'Team review'),
    blocks.length > 0
      ? h('article', { class: 'card review' }, blocks.map(block))
      : !code && h('div', { class: 'card' }, h('p', {}, noReview(context))),
    (findings.total > 0 || Boolean(code)) &&
      card(
        'team',
        'Open findings on the team',
        findings.total > 0
          ? partView({ findings: findings.items.map((finding) => findingPart(finding)) }, 'Findings')
          : note('None of this kind is open now.'),
        unlisted > 0 && note(prose(`And ${formatNumber(unlisted)} more, which \`a7sus4 audit --all\` lists.`)),
      ),
  ];
}
