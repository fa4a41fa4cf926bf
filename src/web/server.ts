import { once } from 'node:events';
import { createServer } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { DashboardSource } from '../app/dashboard/source.js';
import { codeOf, messageOf, Refusal } from '../util/errors.js';
import type { Access } from './access.js';
import { createRoutes } from './routes.js';

export interface DashboardServer {
  url: string;
  close: () => Promise<void>;
}

function refusalOf(error: unknown, { host, port }: Access): Refusal {
  switch (codeOf(error)) {
    case 'EADDRINUSE':
      return new Refusal(`Port ${port} on ${host} is in use. Stop what is using it, or choose another with --port.`);
    case 'EACCES':
      return new Refusal(`This user may not listen on port ${port}. Choose one above 1023 with --port.`);
    default:
      return new Refusal(
        `Cannot listen on ${host} (${messageOf(error)}). Give one of this machine's addresses as --host.`,
      );
  }
}

export async function startDashboard(source: DashboardSource, access: Access): Promise<DashboardServer> {
  const server = createServer();
  // The port comes first, so that waiting for it does not read the store at every try.
  await once(server.listen(access.port, access.host), 'listening').catch((error: unknown) => {
    throw refusalOf(error, access);
  });
  // A connection that cannot be accepted must not stop the server.
  server.on('error', () => undefined);
  let site: ReturnType<typeof createRoutes>;
  try {
    site = createRoutes(source, access);
  } catch (error) {
    server.close();
    throw error;
  }
  // A monitor in this process sends its webhooks with the real Request and Response.
  const listener = getRequestListener(site.app.fetch, { overrideGlobalObjects: false });
  server.on('request', (request, response) => void listener(request, response));

  const isAny = access.host === '0.0.0.0' || access.host === '::';
  const name = isAny ? 'localhost' : isIPv6(access.host) ? `[${access.host}]` : access.host;
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}/`,
    close: async () => {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
      site.close();
    },
  };
}
