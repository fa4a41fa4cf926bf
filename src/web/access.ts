import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP, isIPv4 } from 'node:net';
import os from 'node:os';
import type { MiddlewareHandler } from 'hono';
import { Refusal } from '../util/errors.js';

export interface Access {
  host: string;
  port: number;
  token?: string;
}

const DEFAULT_PORT = 7744;

const normalizeHost = (host: string): string => host.toLowerCase().replace(/^\[(.*)\]$/, '$1');

const isLoopback = (host: string): boolean =>
  host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));

/** Checks the flags. Nothing is bound beyond this machine without a token. */
export function accessOf(flags: { host?: string; port?: string; token?: string }, tokenInEnvironment?: string): Access {
  const { port = String(DEFAULT_PORT) } = flags;
  const host = normalizeHost(flags.host ?? '127.0.0.1');
  const token = flags.token ?? (tokenInEnvironment === '' ? undefined : tokenInEnvironment);
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65535)
    throw new Refusal(`--port: "${port}" is no port. Give a number up to 65535, or 0 for any that is free.`);
  if (!isIP(host) && !/^[\w.-]+$/.test(host))
    throw new Refusal(`--host: "${host}" is no address. Give an IP address or a name, and the port with --port.`);
  if (token !== undefined && !/^[!-~]+$/.test(token))
    throw new Refusal('The token must be ASCII with no spaces, and not empty. `openssl rand -hex 16` makes one.');
  if (token === undefined && !isLoopback(host))
    throw new Refusal(
      `--host ${host} would show the audit to other machines, so it needs a token. Set A7_TOKEN, or give --token.`,
    );
  return { host, port: Number(port), token };
}

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** A program sends the token as a bearer. A browser asks for it as a password, which keeps it out of addresses. */
function tokenIn(authorization = ''): string {
  const [, scheme = '', value = ''] = /^(bearer|basic) +(\S+)$/i.exec(authorization) ?? [];
  if (scheme.toLowerCase() !== 'basic') return value;
  const pair = Buffer.from(value, 'base64').toString();
  return pair.slice(pair.indexOf(':') + 1);
}

/** A hostile page can point its own name at this machine, and would then be of the same origin as the dashboard. */
function isOwnName(header: string, { host, token }: Access): boolean {
  const name = normalizeHost(header.replace(/:\d+$/, ''));
  if (isLoopback(name)) return true;
  const machine = os.hostname().toLowerCase();
  return token !== undefined && (isIP(name) !== 0 || [host, machine, `${machine}.local`].includes(name));
}

export function guard(access: Access): MiddlewareHandler {
  const { token } = access;
  return async (context, next) => {
    const hasToken =
      token !== undefined && timingSafeEqual(digestOf(tokenIn(context.req.header('authorization'))), digestOf(token));
    if (!hasToken && !isOwnName(context.req.header('host') ?? '', access))
      return context.text(
        'This server does not go by that name. Use its address, or give the name with --host. A proxy must send the address as Host.\n',
        403,
      );
    if (!hasToken && token !== undefined) {
      // An open page whose token has changed says so itself. A browser would ask for a password at each retry.
      const isOpenPage =
        context.req.header('authorization') !== undefined && /^\/(api\/|events$)/.test(context.req.path);
      context.header('WWW-Authenticate', `${isOpenPage ? 'Bearer' : 'Basic'} realm="A7sus4"`);
      return context.text('Give the token: as a bearer token, or as the password with any user name.\n', 401);
    }
    if (!['GET', 'HEAD'].includes(context.req.method))
      return context.text('The dashboard is read-only.\n', 405, { Allow: 'GET, HEAD' });
    await next();
    return undefined;
  };
}
