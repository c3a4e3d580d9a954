import { Link } from '@tanstack/react-router';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../../api/queries.ts';
import { overlay } from '../../shell/pages.ts';

function Step({ done, title, children }: { done: boolean; title: string; children: ReactNode }) {
  return (
    <li data-done={done}>
      <span className="step-mark">{done && <Check role="img" aria-label="Done" />}</span>
      <div>
        <h3>{title}</h3>
        {!done && children}
      </div>
    </li>
  );
}

export function Welcome({ hasTask }: { hasTask: boolean }) {
  // An agent that only reads changes nothing, so its first call has to be looked for.
  const agents = useRead('list_agents', { limit: 200 }, { refetchInterval: 2000 }).data?.items ?? [];
  return (
    <div className="scroller">
      <div className="welcome">
        <h2>Set up your first night</h2>
        <p className="muted">Agents work your queue while you sleep. What they need from you lands here.</p>
        <ol>
          <Step done={hasTask} title="Add a task">
            <p>Say what should be done, and how an agent can tell that it is.</p>
            <button type="button" className="button primary" onClick={() => overlay.set('new task')}>
              Add a task <kbd>C</kbd>
            </button>
          </Step>
          <Step done={agents.length > 0} title="Connect an agent">
            <p>Claude Code, Codex, Cursor, or any other MCP client.</p>
            <Link
              className={`button ${hasTask ? 'primary' : ''}`}
              to="/settings/{-$section}"
              params={{ section: 'agents' }}
            >
              Connect an agent
            </Link>
          </Step>
          <Step done={agents.some(({ last_seen_at }) => last_seen_at)} title="See its first call arrive">
            <p>Tell the agent: “Work my Nightdesk queue.”</p>
            {agents.length > 0 && <span className="live">Listening</span>}
          </Step>
        </ol>
      </div>
    </div>
  );
}
