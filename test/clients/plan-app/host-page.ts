// A host for the view, run in the browser: the official bridge around a sandboxed frame.
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

window.opened = [];

window.show = async ({ html, result, theme, refusesLinks }) => {
  document.documentElement.style.colorScheme = theme;
  const frame = Object.assign(document.createElement('iframe'), { sandbox: 'allow-scripts', title: 'Plan' });
  frame.style = 'display: block; width: 100%; height: 40px; border: 0';
  document.body.append(frame);

  const info = { name: 'test-host', version: '1' };
  const bridge = new AppBridge(null, info, { openLinks: {} }, { hostContext: { theme } });
  bridge.onsizechange = ({ height }) => frame.style.setProperty('height', `${height}px`);
  bridge.onopenlink = async ({ url }) => {
    window.opened.push(url);
    return { isError: refusesLinks };
  };
  const initialized = new Promise((resolve) => bridge.addEventListener('initialized', resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await initialized;
  await bridge.sendToolInput({ arguments: {} });
  await bridge.sendToolResult(result);
  window.bridge = bridge;
};
