import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { streamSSE } from 'hono/streaming';
import type { Place } from '../config/places.js';
import { messageOf } from '../util/errors.js';
import { guard, type Access } from './access.js';
import { answer, isView } from '../report/dashboard/answer.js';
import { Metrics } from './metrics.js';
import { StoreCache, teamName } from '../app/dashboard/store-cache.js';
import { page } from './page.js';
import { Pulses } from './live-updates.js';

/** Every route. None of them reads a path that a request names. */
export function createApp(place: Place, access: Access): { app: Hono; close: () => void } {
  const { html, policy } = page();
  const storeCache = new StoreCache(place);
  const metrics = new Metrics(teamName(place));
  const pulses = new Pulses(place, storeCache);
  const flags = ['--root', place.root, ...(place.home === place.root ? [] : ['--home', place.home])];
  storeCache.onVerdict = (latency) => metrics.observeVerdict(latency);
  storeCache.current();

  const app = new Hono();
  app.use(
    secureHeaders({
      strictTransportSecurity: false,
      xFrameOptions: 'DENY',
      crossOriginOpenerPolicy: false,
      originAgentCluster: false,
    }),
  );
  app.use((context, next) => {
    context.header('Content-Security-Policy', `${policy}; frame-ancestors 'none'`);
    context.header('Cache-Control', 'no-store');
    return next();
  });
  app.use(guard(access));

  app.get('/', (context) => context.html(html));

  app.get('/api/:view', (context) => {
    const view = context.req.param('view');
    if (!isView(view)) return context.notFound();
    const { ledger } = storeCache.current();
    const known = { ledger, now: Date.now(), detailsOf: storeCache.detailsOf.bind(storeCache), flags };
    const reply = answer(view, context.req.query(), known);
    return context.json({ ...reply, frame: { ...reply.frame, trouble: storeCache.trouble() } });
  });

  app.get('/events', (context) => {
    // A HEAD request would never read the stream, nor end it.
    if (context.req.raw.method === 'HEAD') return context.body(null, 200, { 'Content-Type': 'text/event-stream' });
    context.header('X-Accel-Buffering', 'no');
    return streamSSE(context, (stream) => {
      let isWriting = false;
      const stop = pulses.listen((pulse) => {
        // Each pulse says everything, so a reader that has fallen behind can go without some.
        if (isWriting) return;
        isWriting = true;
        void stream.writeSSE({ data: JSON.stringify(pulse), retry: 1000 }).finally(() => (isWriting = false));
      });
      return new Promise<void>((resolve) => stream.onAbort(resolve)).then(stop);
    });
  });

  app.get('/metrics', async (context) =>
    context.body(await metrics.text(storeCache.current(), pulses.now()), 200, { 'Content-Type': Metrics.CONTENT_TYPE }),
  );

  app.get('/healthz', (context) => {
    const [{ trouble }, { monitor }] = [storeCache.current(), pulses.now()];
    const ok = monitor.alive && trouble === undefined;
    return context.json({ ok, ...monitor, reason: trouble ?? monitor.reason }, ok ? 200 : 503);
  });

  app.onError((error, context) => context.text(`${messageOf(error)}\n`, 500));

  return {
    app,
    close: () => {
      pulses.close();
      storeCache.close();
    },
  };
}
