/** Lines as programs print them, which may read as orders: "create mode 100644 a.md", "a.md: copy -> b.md". */
const PRINTED = new RegExp(
  [
    '^(?:[-*] )?(?:\\S{1,40} ){0,3}\\S{1,200}\\.\\w{1,10}[:：] ?[^\\sA-Z]{1,20} ?(?:->|=>|→) ?\\S{1,200}$',
    '^(?:new file|modified|deleted|renamed|copied): {2,}\\S',
    '^(?:create|delete) mode \\d{6} ',
    '^[a-z]{4,9} {2,}\\S{1,200}$',
    '^(?:\\[?\\d[\\d:.,TZ/ -]{5,30}\\]? )?(?:\\[(?:INFO|DEBUG|TRACE|WARN|ERROR|info|debug)\\]|INFO\\b|DEBUG\\b)',
    '^\\S{1,200}\\.\\w{1,10}:\\d+:\\s*(?://|#|/?\\*)',
  ].join('|'),
);
/** A command at its prompt, or the head of a diff. */
const STARTS_OUTPUT = /^(?:(?:[\w.-]{1,40}@\S{1,80} ?)?[$❯] [\w./]|diff --git |@@ -\d)/;
/** A lead-in to what a program printed. "Output:" alone names a deliverable. */
const INTRODUCES_OUTPUT = new RegExp(
  `^\\W{0,6}(?:${[
    '(?:here (?:is|are) )?(?:the )?(?:(?:console|terminal|command|error|last|previous) (?:output|logs?)|(?:output|logs?) (?:of|from) the (?:last|previous|failed) \\w+|stdout|stderr)',
    'here (?:is|are) the (?:\\w+ )?(?:output|logs?|listing)',
    '(?:it|the \\w+) (?:printed|logged|showed)',
    '(?:前回の|直近の|コマンドの)(?:出力|ログ|実行結果)|(?:実行|エラー)?ログ|実行結果',
    '(?:上次|之前)的?(?:[輸输]出|日[誌志])|(?:[運运執执]行|[終终]端|命令)(?:[結结]果|[輸输]出|日[誌志])',
  ].join('|')})\\**[:：]\\**$`,
  'i',
);
/** A person's own words, or Markdown that must stay whole. */
const ENDS_OUTPUT = /^(?:```|~~~|#+ |(?:\d+[.)] )?[A-Z][a-z]+,? .*[.?:]$|[請请])|(?:。|ください)$/;

/** Blanks output that was pasted without a fence, and keeps the line numbers. */
export function withoutListings(text: string): string {
  let place: 'prose' | 'before-output' | 'output' = 'prose';
  const kept = text.split('\n').map((whole) => {
    const line = whole.trim();
    if (line === '') {
      if (place === 'output') place = 'prose';
      return whole;
    }
    if (place !== 'prose') place = ENDS_OUTPUT.test(line) ? 'prose' : 'output';
    if (STARTS_OUTPUT.test(line)) place = 'output';
    if (place === 'output' || PRINTED.test(line)) return '';
    if (INTRODUCES_OUTPUT.test(line)) place = 'before-output';
    return whole;
  });
  return kept.join('\n');
}
