import picomatch from 'picomatch';

const SPECIAL = /[()[\]{}!+@]/;

/** Matches paths against a path, a glob, or a folder that ends in `/`. A folder such as `app/(shop)/` may be meant as written. */
export function pathMatcher(written: string): (path: string) => boolean {
  const segments = (written.endsWith('/') ? `${written}**` : written).split('/');
  const readings = segments.flatMap((_, at) =>
    at === 0 || SPECIAL.test(segments[at - 1] ?? '')
      ? {
          folder: segments
            .slice(0, at)
            .map((segment) => `${segment}/`)
            .join(''),
          isMatch: picomatch(segments.slice(at).join('/') || '**', { dot: true }),
        }
      : [],
  );
  return (path) =>
    path === written ||
    readings.some(({ folder, isMatch }) => path.startsWith(folder) && isMatch(path.slice(folder.length)));
}
