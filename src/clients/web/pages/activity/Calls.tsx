import type { LoggedCall } from '../../../../contract.ts';
import { Who } from '../../ui/icons.tsx';
import { Time } from '../../ui/Time.tsx';
import { spaced } from '../../ui/words.ts';
import { Log } from './Log.tsx';

export const Calls = () => (
  <Log<LoggedCall> label="Calls" input={{ calls: true }}>
    {({ key, tool, outcome, duration_ms, via, at }) => (
      <>
        <span className="line event-line">
          <Who name={key} agent /> <code className="ellipsis">{tool}</code>
        </span>
        <span className="line subject">
          <span className={`tag ${outcome === 'ok' ? '' : 'red'}`}>{spaced(outcome)}</span>
          <span className="faint">{Math.ceil(duration_ms).toLocaleString()} ms</span>
        </span>
        <span className="line faint when">
          <span className="wide-only">{via}</span>
          <Time at={at} />
        </span>
      </>
    )}
  </Log>
);
