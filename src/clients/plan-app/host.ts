// The view's side of MCP Apps: JSON-RPC with the host, over postMessage. The library's `App` would make
// the page four times as large, for the few messages that a read-only view needs, so only its types are used.
import type {
  McpUiHostContext,
  McpUiInitializeRequest,
  McpUiInitializeResult,
  McpUiOpenLinkRequest,
  McpUiOpenLinkResult,
  McpUiToolResultNotification,
} from '@modelcontextprotocol/ext-apps';

declare const VERSION: string;

const METHOD_NOT_FOUND = { code: -32601, message: 'Method not found' };

interface Listener {
  context(changed: McpUiHostContext): void;
  result(result: McpUiToolResultNotification['params']): void;
  cancelled(): void;
}

const replies = new Map<unknown, (reply: { result?: unknown; error?: unknown }) => void>();
let lastId = 0;

// A sandboxed page cannot know its host's origin.
const send = (message: object) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');

function request<Result>(message: McpUiInitializeRequest | McpUiOpenLinkRequest): Promise<Result> {
  return new Promise((resolve, reject) => {
    replies.set(++lastId, ({ result, error }) => (error ? reject(error) : resolve(result as Result)));
    send({ id: lastId, ...message });
  });
}

function receive(listener: Listener, { source, data }: MessageEvent): void {
  if (source !== parent || data?.jsonrpc !== '2.0') return;
  const { id, method, params } = data;
  if (method === undefined) replies.get(id)?.(data);
  else if (method === 'ui/notifications/tool-result') listener.result(params);
  else if (method === 'ui/notifications/tool-cancelled') listener.cancelled();
  else if (method === 'ui/notifications/host-context-changed') listener.context(params);
  else if (method === 'ping' || method === 'ui/resource-teardown') send({ id, result: {} });
  else if (id !== undefined) send({ id, error: METHOD_NOT_FOUND });
}

/** Shakes hands with the host, and from then on tells it how tall the page is. */
export async function connect(listener: Listener): Promise<void> {
  addEventListener('message', (event) => receive(listener, event));
  const { hostContext } = await request<McpUiInitializeResult>({
    method: 'ui/initialize',
    params: {
      protocolVersion: '2026-01-26',
      appInfo: { name: 'nightdesk-plan', version: VERSION },
      appCapabilities: { availableDisplayModes: ['inline'] },
    },
  });
  listener.context(hostContext ?? {});
  send({ method: 'ui/notifications/initialized' });
  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    send({ method: 'ui/notifications/size-changed', params: { height } });
  }).observe(document.body);
}

/** Asks the host to open an address, and says whether it did. */
export const openLink = (url: string) =>
  request<McpUiOpenLinkResult>({ method: 'ui/open-link', params: { url } }).then(
    ({ isError }) => !isError,
    () => false,
  );
