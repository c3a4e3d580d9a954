import { DECISION_KINDS } from '../../../../core/decision-kinds.ts';
import { KindIcon } from '../../ui/icons.tsx';
import type { Selection } from '../../ui/selection.ts';
import { Time } from '../../ui/Time.tsx';
import { headlineOf, suggestionOf } from './choices.ts';
import type { Row } from './useInbox.ts';

function context(row: Row): string {
  if (row.gone) return 'Ended elsewhere';
  if (row.kind === 'question') return row.task ? `${row.task} ${row.task_title}` : `From ${row.asked_by}`;
  return [DECISION_KINDS[row.kind].name, row.task, row.project].filter(Boolean).join(' · ');
}

interface Props {
  row: Row;
  current: boolean;
  selection: Selection<Row>;
  onOpen(): void;
}

export function InboxRow({ row, current, selection, onOpen }: Props) {
  const pickable = !row.gone && suggestionOf(row) !== undefined;
  const others = (row.holds_up ?? 0) - 1;
  return (
    <div className="inbox-row" data-current={current || undefined} data-gone={row.gone || undefined}>
      <label className="pick">
        <KindIcon kind={row.kind} />
        <input
          type="checkbox"
          aria-label={`Select ${row.ref}`}
          disabled={!pickable}
          checked={pickable && selection.has(row.ref)}
          onChange={() => selection.toggle(row.ref)}
        />
      </label>
      <button
        type="button"
        aria-current={current}
        onClick={(event) => {
          // After a click, Enter should answer the decision and not open it again.
          event.currentTarget.blur();
          onOpen();
        }}
      >
        <span className="line">
          <bdi className="ellipsis headline">
            {headlineOf(row)
              .slice(0, 200)
              .replace(/^\s*#+ |\*\*|`/gm, '')}
          </bdi>
          {row.kind === 'completion' && row.unmet && (
            <span className="tag red">{row.unmet.length} unmet</span>
          )}
          {others > 0 && <span className="tag amber">Holds up {others} more</span>}
        </span>
        <span className="line faint">
          <bdi className="ellipsis">{context(row)}</bdi>
          <Time at={row.created_at} />
        </span>
      </button>
    </div>
  );
}
