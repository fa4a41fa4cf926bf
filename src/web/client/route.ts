import { isView } from '../../report/dashboard/answer.js';
import type { Query, View } from '../../report/dashboard/types.js';

export interface Route {
  view: View;
  query: Query;
}

export const queryText = (query: Query): string =>
  new URLSearchParams(Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]))).toString();

/** The address is all in the fragment, so that it works in a file as it does on a server. */
export function href(view: View, query: Query = {}): `#${string}` {
  const text = queryText(query);
  return `#/${view === 'overview' ? '' : view}${text && `?${text}`}`;
}

export function currentRoute(): Route {
  const [, view = '', query = ''] = /^#\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { view: isView(view) ? view : 'overview', query: Object.fromEntries(new URLSearchParams(query)) };
}
