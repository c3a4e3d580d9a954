// Keeps the screen up to date from the server's stream of changes.
import { useEffect, useState } from 'react';
import { refresh } from './queries.ts';

const RECONNECT_MS = 1000;
const REST_MS = 200;

let stale = false;
let refreshing = false;

/** One refresh at a time, so that a busy workspace cannot pile them up. */
async function catchUp(): Promise<void> {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  while (stale) {
    stale = false;
    await refresh();
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }
  refreshing = false;
}

/** Follows the stream while the page is in view, and says whether the server is out of reach. */
export function useLive(): { lost: boolean } {
  const [lost, setLost] = useState(false);
  useEffect(() => {
    let source: EventSource | undefined;
    let retry: number | undefined;
    function disconnect() {
      clearTimeout(retry);
      source?.close();
    }
    // A browser allows six connections to a host, so a tab that is out of view gives its own up.
    function connect() {
      disconnect();
      if (document.hidden) return;
      source = new EventSource('/api/v1/events');
      source.addEventListener('changes', catchUp);
      source.addEventListener('reset', catchUp);
      source.addEventListener('ready', () => {
        setLost(false);
        // The stream starts from now, so whatever came before is read afresh.
        void catchUp();
      });
      source.addEventListener('error', () => {
        disconnect();
        setLost(true);
        void refresh(['whoami']);
        retry = window.setTimeout(connect, RECONNECT_MS);
      });
    }
    connect();
    document.addEventListener('visibilitychange', connect);
    return () => {
      disconnect();
      document.removeEventListener('visibilitychange', connect);
    };
  }, []);
  return { lost };
}
