import { useList, useWrite } from '../../api/queries.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { Editable } from '../../ui/Editable.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Rows } from './Rows.tsx';

export function StandingAnswers() {
  const update = useWrite('update_standing_answer');
  const remove = useWrite('delete_standing_answer');
  return (
    <>
      <p className="muted">
        Agents get these with each brief, so that they need not ask again. Nothing is ever answered for you.
      </p>
      <Rows
        list={useList('list_standing_answers')}
        none="None yet. Tick “Remember” as you answer a question, and it is kept here."
      >
        {({ id, question, answer, project, by }) => (
          <>
            <div className="row-text">
              <Editable
                id={`${id} question`}
                label="Question"
                value={question}
                multiline
                onSave={(question) => update.mutateAsync({ id, question })}
              >
                <strong className="clamp">{question}</strong>
              </Editable>
              <Editable
                id={`${id} answer`}
                label="Answer"
                value={answer}
                multiline
                onSave={(answer) => update.mutateAsync({ id, answer })}
              >
                <Markdown>{answer}</Markdown>
              </Editable>
              <small>
                {by}, for {project ?? 'your own agents'}
              </small>
            </div>
            <Confirm action="Drop" title="Drop this answer?" onConfirm={() => remove.mutateAsync({ id })}>
              Later briefs will not carry it.
            </Confirm>
          </>
        )}
      </Rows>
    </>
  );
}
