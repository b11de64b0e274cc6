// Which proxy a request goes through, by the variables that curl and most other programs read.

import { BlockList, isIP } from 'node:net';

export type Variables = Readonly<Record<string, string | undefined>>;

const loopback = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|::1?|::ffff:7f.{2}:.*)$/;

function isInRange(host: string, range: string): boolean {
  const [network = '', bits] = range.split('/');
  const version = isIP(network);
  if (!version || version !== isIP(host) || !(Number(bits) <= (version === 4 ? 32 : 128))) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const ranges = new BlockList();
  ranges.addSubnet(network, Number(bits), family);
  return ranges.check(host, family);
}

/** An entry of `NO_PROXY`: `*`, a domain with its subdomains, an address or a range of them, perhaps with a port. */
function matches(entry: string, host: string, port: string): boolean {
  if (entry === '*' || entry === host) return true;
  if (entry.includes('/')) return isInRange(host, entry);
  const [, name = '', onlyPort = port] = /^(?:\*?\.|\[)?(.*?)\]?(?::(\d+))?$/.exec(entry) ?? [];
  return onlyPort === port && (host === name || host.endsWith(`.${name}`));
}

export function proxyFor({ protocol, hostname, port }: URL, variables: Variables): string | undefined {
  const read = (name: string): string | undefined => variables[name] || variables[name.toUpperCase()];
  const isSecure = protocol === 'https:';
  const proxy = read(isSecure ? 'https_proxy' : 'http_proxy')?.trim();
  if (!proxy) return undefined;
  const host = hostname.replace(/^\[|\]$|\.$/g, '');
  const exceptions =
    read('no_proxy')
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  if (loopback.test(host) || exceptions.some((entry) => matches(entry, host, port || (isSecure ? '443' : '80')))) {
    return undefined;
  }
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
