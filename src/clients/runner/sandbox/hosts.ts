// Hosts as the sandbox's proxy names them, and the way to those on this machine's loopback.
import { shellWord } from '../../../platform/shell.ts';

/** `host:port` of an address. A host is given back as it is. */
export function hostOf(address: string): string {
  const url = address.includes('://') && URL.parse(address);
  return url ? `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}` : address;
}

/** One for each port. */
function onLoopback(hosts: string[]): { name: string; port: number }[] {
  const found = hosts.flatMap((host) => {
    const [, name, port] = /^(localhost|127(?:\.\d+){3}|\[::1\]):(\d+)$/.exec(host) ?? [];
    return name ? [[port, { name, port: Number(port) }] as const] : [];
  });
  return [...new Map(found).values()];
}

/**
 * On Linux the sandbox has a loopback of its own, so that a task's test servers reach each other and nothing else.
 * This Bash script listens there on each allowed port of the machine's loopback, and passes connections to the
 * proxy. Any client then works, also one that knows no proxy, such as a database driver.
 */
export function relayScript(hosts: string[], nightdesk: string, socat: string): string {
  const relays = onLoopback([...hosts, nightdesk]).map(({ name, port }) => {
    const [listen, table] = name === '[::1]' ? ['TCP6-LISTEN', 'tcp6'] : ['TCP4-LISTEN', 'tcp'];
    const local = `${listen}:${port},bind=${name === 'localhost' ? '127.0.0.1' : name},fork,reuseaddr,backlog=512,nodelay`;
    // A client cannot see a refused connection through the relay, so the relay waits for a server that restarts.
    const retry = `${name}:${port}` === nightdesk ? ',retry=260,interval=0.25' : '';
    const remote = `PROXY:127.0.0.1:${name}:${port},proxyport=3128,nodelay${retry}`;
    const listening = `:${port.toString(16).toUpperCase().padStart(4, '0')} 0000`;
    const relay = `${[socat, '-t', '30', local, remote].map(shellWord).join(' ')},proxyauth="$auth"`;
    return {
      start: `${relay} </dev/null >/dev/null 2>&1 & relay${port}=$!`,
      wait: `until [[ $(</proc/net/${table}) = *'${listening}'* ]] || ! kill -0 $relay${port} 2>/dev/null; do :; done`,
    };
  });
  const auth = `[[ $HTTP_PROXY =~ //(.*)@ ]] && auth=\${BASH_REMATCH[1]}`;
  return [auth, ...relays.map(({ start }) => start), ...relays.map(({ wait }) => wait)].join('\n');
}
