import { afterEach, describe, expect, it, vi } from 'vitest';
import { parseDuration, parseTime } from '../../src/text/time.js';

const iso = (time) => new Date(time).toISOString();
afterEach(() => vi.unstubAllEnvs());

describe('a time', () => {
  it.each([
    '2026-05-04T09:00:00Z',
    '2026-05-04t09:00:00.000000z',
    '2026-05-04 09:00',
    '2026-05-04T09',
    '2026/5/4 9:00',
    '2026.05.04 09:00:00',
    '2026-05-04 09:00 UTC',
    '2026-05-04 09:00 (UTC)',
    '2026-05-04T17:00:00+08:00',
    '2026-05-04 17:00 +0800',
    '2026-05-04 17:00 GMT+8',
    '2026-05-04 14:30 UTC+05:30',
    '2026-05-04T04:00-05',
    '2026-05-04T17:00:00+08:00[Asia/Taipei]',
    '2026-05-04 17:00:00 +0800 CST',
    '20260504T090000Z',
    '20260504T0900Z',
    '20260504T040000-0500',
    '20260504-090000',
    '20260504_0900',
    '20260504090000',
    '202605040900',
    '2026-05-04T09-00-00',
    '2026-05-04T09-00-00-000Z',
    '2026-05-04_09-00',
    '2026-05-04-09-00-00',
    '2026-05-04T17-00-00+08:00',
    '2026-W19-1T09:00Z',
    '2026-124T09:00Z',
    '2026年5月4日 9:00',
    '2026年5月4日(月) 午前9時',
    '2026年05月04日 上午9點00分',
    '２０２６年５月４日 ９：００',
    'May 4, 2026 9:00 AM',
    'May 4th, 2026 at 9am',
    'Monday, 4 May 2026, 09:00',
    '04-May-2026 09:00',
    'Mon, 04 May 2026 09:00:00 GMT',
    'Mon, 4 May 2026 11:00:00 +0200 (CEST)',
    'Mon May  4 09:00:00 UTC 2026',
    'Mon May  4 02:00:00 PDT 2026',
    'Mon May  4 06:00:00 PM JST 2026',
    'Mon May 4 11:00:00 2026 +0200',
    'Mon 04 May 2026 09:00:00 AM UTC',
    'Mon May 04 2026 17:00:00 GMT+0800 (Taipei Standard Time)',
    '1777885200',
    '1777885200000',
  ])('is read from %s', (text) => {
    expect(parseTime(text, 'utc')).toMatchObject({ ok: true, at: Date.UTC(2026, 4, 4, 9) });
  });

  it.each([
    ['2026-05-04', '2026-05-04T00:00:00.000Z', '2026-05-04T23:59:59.999Z'],
    ['2026-05-04 09:00', '2026-05-04T09:00:00.000Z', '2026-05-04T09:00:59.999Z'],
    ['2026-05-04 09:00:07', '2026-05-04T09:00:07.000Z', '2026-05-04T09:00:07.999Z'],
    ['2026-05-04 09:00:07.25', '2026-05-04T09:00:07.250Z', '2026-05-04T09:00:07.259Z'],
    ['2026-05-04 12:05 AM', '2026-05-04T00:05:00.000Z', '2026-05-04T00:05:59.999Z'],
    ['2026-05-04 12 pm', '2026-05-04T12:00:00.000Z', '2026-05-04T12:59:59.999Z'],
    ['2026-05-04 +08:00', '2026-05-03T16:00:00.000Z', '2026-05-04T15:59:59.999Z'],
    ['2026-02', '2026-02-01T00:00:00.000Z', '2026-02-28T23:59:59.999Z'],
    ['25/12/2026', '2026-12-25T00:00:00.000Z', '2026-12-25T23:59:59.999Z'],
    ['12/25/2026', '2026-12-25T00:00:00.000Z', '2026-12-25T23:59:59.999Z'],
    ['5.5.2026', '2026-05-05T00:00:00.000Z', '2026-05-05T23:59:59.999Z'],
  ])('written as %s spans the period that it names', (text, ...period) => {
    const { at, until } = parseTime(text, 'utc');
    expect([at, until].map(iso)).toEqual(period);
  });

  it('is local only when neither the text nor the caller gives a zone', () => {
    vi.stubEnv('TZ', 'America/New_York');
    expect(iso(parseTime('2026-05-04 09:00', 'local').at)).toBe('2026-05-04T13:00:00.000Z');
    expect(iso(parseTime('2026-05-04 09:00Z', 'local').at)).toBe('2026-05-04T09:00:00.000Z');
    expect(iso(parseTime('2026-03-08 02:30', 'utc').at)).toBe('2026-03-08T02:30:00.000Z');
  });

  it('ends a local day at midnight when the clocks change', () => {
    vi.stubEnv('TZ', 'America/New_York');
    const { at, until } = parseTime('2026-03-08', 'local');
    expect(until + 1 - at).toBe(23 * 3_600_000);
  });

  it.each([
    ['04/05/2026', /ambiguous.*2026-05-04 or 2026-04-05/],
    ['2026-05-04 09:00 CST', /CST.*offset/],
    ['2026-02-30', /does not exist/],
    ['2026-05-04 25:00', /does not exist/],
    ['2026-05-04 or later', /not a time/],
    ...['', 'soon', '2h', '3600', '09:00', 'May 4', '{{date}}'].map((text) => [text, /not a time/]),
  ])('is refused as %j', (text, cause) => {
    expect(parseTime(text, 'utc')).toEqual({ ok: false, cause: expect.stringMatching(cause) });
  });
});

describe('a duration', () => {
  it.each([
    ['500ms', 500],
    ['0s', 0],
    ['30 secs', 30_000],
    ['90 min', 5_400_000],
    ['1h30m', 5_400_000],
    ['1h30', 5_400_000],
    ['1.5h', 5_400_000],
    ['1 hour and 30 minutes', 5_400_000],
    ['PT1H30M', 5_400_000],
    ['2 hours', 7_200_000],
    ['2H', 7_200_000],
    ['2小時', 7_200_000],
    ['1時間30分', 5_400_000],
    ['3d', 259_200_000],
    ['P1DT1S', 86_401_000],
  ])('is read from %s', (text, milliseconds) => expect(parseDuration(text)).toBe(milliseconds));

  it.each([
    '',
    'soon',
    '30',
    '-5m',
    '1h-5m',
    '2026-05-04',
    '5 parsecs',
    '2h or so',
    '1,5h',
    '1:30',
    'P1M',
    '4 May',
    '2026年5月4日',
  ])('is not read from %j', (text) => expect(parseDuration(text)).toBeUndefined());
});
