import { iso } from '../util/time.js';
import type { Database } from './database.js';

/** In the order in which they are written. */
export const PAGE_KINDS = ['status', 'unit', 'lesson', 'index'] as const;
export type PageKind = (typeof PAGE_KINDS)[number];

export interface PendingPage {
  id: number;
  kind: PageKind;
  /** The unit's key, or the lesson's code. */
  name: string;
}

export interface PendingLine {
  id: number;
  day: string;
  line: string;
}

/** The pages and work-log lines that are recorded and not yet written. */
export class Pending {
  constructor(private readonly db: Database) {}

  /** A page that is asked for again gets a new id, so finishing the earlier request does not lose the later one. */
  addPage(kind: PageKind, name = ''): void {
    this.db.run('INSERT OR REPLACE INTO pending_pages (kind, name) VALUES (?, ?)', kind, name);
  }

  addEveryPage(): void {
    this.db.run("INSERT OR REPLACE INTO pending_pages (kind, name) SELECT 'unit', key FROM units");
    this.db.run(
      "INSERT OR REPLACE INTO pending_pages (kind, name) SELECT DISTINCT 'lesson', code FROM alerts WHERE channel = 'wiki'",
    );
    this.addPage('index');
    this.addPage('status');
  }

  pages(): PendingPage[] {
    return this.db.all('SELECT * FROM pending_pages ORDER BY id');
  }

  donePage({ id }: PendingPage): void {
    this.db.run('DELETE FROM pending_pages WHERE id = ?', id);
  }

  addLine(at: number, line: string): void {
    this.db.run('INSERT INTO pending_lines (day, line) VALUES (?, ?)', iso(at).slice(0, 10), line);
  }

  lines(): PendingLine[] {
    return this.db.all('SELECT * FROM pending_lines ORDER BY id');
  }

  doneLine({ id }: PendingLine): void {
    this.db.run('DELETE FROM pending_lines WHERE id = ?', id);
  }

  count(): number {
    const sql = 'SELECT (SELECT count(*) FROM pending_pages) + (SELECT count(*) FROM pending_lines) AS n';
    return this.db.get<{ n: number }>(sql)?.n ?? 0;
  }
}
