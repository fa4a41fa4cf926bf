import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { streamSSE } from 'hono/streaming';
import type { DashboardSource } from '../app/dashboard/source.js';
import { messageOf } from '../util/errors.js';
import { guard, type Access } from './access.js';
import { answer, isView } from '../report/dashboard/answer.js';
import { Metrics } from './metrics.js';
import { page } from './page.js';
import { LiveUpdates } from './live-updates.js';

/** Every route. None of them reads a path that a request names. */
export function createRoutes(source: DashboardSource, access: Access): { app: Hono; close: () => void } {
  const { html, policy } = page();
  const metrics = new Metrics(source.team);
  const updates = new LiveUpdates(source);
  source.onVerdict = (latency) => metrics.observeVerdict(latency);
  source.current();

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
    const { data } = source.current();
    const input = {
      data,
      now: Date.now(),
      detailsOf: source.detailsOf.bind(source),
      reviewOn: source.reviewOn.bind(source),
      commandTemplate: source.commandTemplate,
    };
    const reply = answer(view, context.req.query(), input);
    return context.json({ ...reply, frame: { ...reply.frame, trouble: source.trouble() } });
  });

  app.get('/events', (context) => {
    // A HEAD request would never read the stream, nor end it.
    if (context.req.raw.method === 'HEAD') return context.body(null, 200, { 'Content-Type': 'text/event-stream' });
    context.header('X-Accel-Buffering', 'no');
    return streamSSE(context, (stream) => {
      let isWriting = false;
      const stop = updates.listen((update) => {
        // Each update is complete, so a slow reader can skip some.
        if (isWriting) return;
        isWriting = true;
        void stream.writeSSE({ data: JSON.stringify(update), retry: 1000 }).finally(() => (isWriting = false));
      });
      return new Promise<void>((resolve) => stream.onAbort(resolve)).then(stop);
    });
  });

  app.get('/metrics', async (context) =>
    context.body(await metrics.text(source.current(), updates.now()), 200, { 'Content-Type': Metrics.CONTENT_TYPE }),
  );

  app.get('/healthz', (context) => {
    const [{ trouble }, { monitor }] = [source.current(), updates.now()];
    const ok = monitor.alive && trouble === undefined;
    return context.json({ ok, ...monitor, reason: trouble ?? monitor.reason }, ok ? 200 : 503);
  });

  app.onError((error, context) => context.text(`${messageOf(error)}\n`, 500));

  return {
    app,
    close: () => {
      updates.close();
      source.close();
    },
  };
}
