import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { Refusal } from '../util/errors.js';
import { packagePath } from '../util/package.js';
import type { DashboardSnapshot } from '../report/dashboard/types.js';

/** By this the auditor knows a report of its own, which it may replace. */
export const GENERATOR = '<meta name="generator" content="A7sus4">';

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="3" fill="#1f5fbf"/><path d="m4 8.5 3 3 5-7" fill="none" stroke="#fff" stroke-width="2"/></svg>',
)}`;

function asset(name: string): string {
  const file = packagePath(`dist/web/bundle/${name}`);
  if (!fs.existsSync(file)) throw new Refusal(`The dashboard is not built: ${file} is missing. Run \`npm run build\`.`);
  // A browser hashes the text after it has made every line ending a line feed.
  return fs.readFileSync(file, 'utf8').replace(/\r\n?/g, '\n');
}

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** The whole front end as one document. With `snapshot` it is a report that can reach nothing; without, it asks its server. */
export function page(snapshot?: DashboardSnapshot): { html: string; policy: string } {
  const [script, style] = [asset('main.js'), asset('main.css')];
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    'img-src data:',
    ...(snapshot ? [] : ["connect-src 'self'"]),
    "base-uri 'none'",
    "form-action 'none'",
    // With no policy allowed, the browser itself refuses to make markup of a string.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ');
  const data = snapshot && JSON.stringify(snapshot).replaceAll('<', '\\u003c');
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${GENERATOR}
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>A7sus4</title>
<link rel="icon" href="${ICON}">
<style>${style}</style>
</head>
<body>
<noscript>This page is drawn by JavaScript, which is switched off here. Open it in a browser that allows it.</noscript>
${data ? `<script type="application/json" id="snapshot">${data}</script>` : ''}
<script type="module">${script}</script>
</body>
</html>
`;
  return { html, policy };
}
