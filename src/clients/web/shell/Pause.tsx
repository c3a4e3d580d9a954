import { CirclePause } from 'lucide-react';
import { useRead, useWrite } from '../api/queries.ts';
import { Time } from '../ui/Time.tsx';
import { complain } from '../ui/toasts.tsx';

export function usePause() {
  const pause = useRead('get_digest').data?.pause;
  const [stop, resume] = [useWrite('pause_agents'), useWrite('resume_agents')];
  return {
    pause,
    on: pause !== undefined,
    toggle: () => void (pause ? resume.mutateAsync({}) : stop.mutateAsync({})).catch(complain),
  };
}

/** It asks nothing first: a pause harms nothing, and may be needed at once. */
export function PauseSwitch() {
  const { on, toggle } = usePause();
  return (
    <button type="button" role="switch" aria-checked={on} className="nav-item" onClick={toggle}>
      <CirclePause />
      <span>
        Pause<span className="wide-only"> agents</span>
      </span>
      <span className="switch wide-only" />
    </button>
  );
}

export function PauseBanner() {
  const { pause, toggle } = usePause();
  if (!pause) return null;
  return (
    <div className="paused" role="status">
      <CirclePause />
      <p className="clamp">
        <strong>Agents are paused.</strong> {pause.by}, <Time at={pause.since} />
        {pause.reason && `: ${pause.reason}`}
      </p>
      <button type="button" className="button" onClick={toggle}>
        Resume
      </button>
    </div>
  );
}
