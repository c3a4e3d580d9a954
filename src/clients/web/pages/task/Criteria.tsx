import { useWrite } from '../../api/queries.ts';
import { AddLine } from '../../ui/AddLine.tsx';
import { Editable } from '../../ui/Editable.tsx';
import { AgentMark } from '../../ui/icons.tsx';
import { Section } from '../../ui/Section.tsx';
import { complain } from '../../ui/toasts.tsx';
import type { Part } from './editing.ts';

export function Criteria({ task, editing }: Part) {
  const check = useWrite('check_criterion');
  const criteria = task.acceptance_criteria ?? [];
  const reword = (n: number, text: string) =>
    editing.replace(
      'acceptance_criteria',
      criteria.map((criterion) => (criterion.n === n ? text : criterion.text)),
    );
  const pending = check.isPending ? check.variables : undefined;
  return (
    <Section
      title="Criteria"
      aside={
        criteria.length > 0 && (
          <span className="faint">
            {criteria.filter(({ met }) => met).length} of {criteria.length} met
          </span>
        )
      }
    >
      <ul className="checklist">
        {criteria.map(({ n, text, met, evidence, by_agent }) => (
          <li key={n}>
            <input
              type="checkbox"
              aria-label={`Met: ${text}`}
              checked={pending?.criterion === n ? pending.met === true : met}
              onChange={() =>
                check.mutate({ task: task.ref, criterion: n, met: !met }, { onError: complain })
              }
            />
            <Editable
              id={`${task.ref} criterion ${n}`}
              label={`Criterion ${n}`}
              value={text}
              hint="Empty removes it"
              multiline
              onSave={(text) => reword(n, text)}
            >
              <span dir="auto">{text}</span> {by_agent && <AgentMark />}
              {evidence && <small>{evidence}</small>}
            </Editable>
          </li>
        ))}
      </ul>
      <AddLine
        id={`${task.ref} new criterion`}
        label="Add a criterion"
        onAdd={(text) => editing.save({ add_criteria: [text] })}
      />
    </Section>
  );
}
