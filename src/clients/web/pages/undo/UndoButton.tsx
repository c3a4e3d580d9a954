import { useQuery } from '@tanstack/react-query';
import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import type { Refusal } from '../../../../core/errors.ts';
import { count } from '../../../../core/words.ts';
import { call } from '../../api/client.ts';
import { useWrite } from '../../api/queries.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Form } from '../../ui/Form.tsx';
import { Pending } from '../../ui/States.tsx';
import { toast } from '../../ui/toasts.tsx';
import { Lines } from './Lines.tsx';

interface Target {
  change?: string;
  run?: string;
}

function Preview({ target, close }: { target: Target; close(): void }) {
  const undo = useWrite('undo');
  // A dry run takes the locks of the real one, so it is made once, and not again on each refresh.
  const query = useQuery({
    queryKey: ['undo', target],
    queryFn: () => call('undo', { ...target, dry_run: true }),
    staleTime: 'static',
    gcTime: 0,
  });
  if (!query.data) return <Pending query={query} />;
  const { undone, skipped, preview } = query.data;
  const left = <Lines title="Will be left alone" lines={skipped} />;
  if (undone.length === 0) {
    return (
      <Form submit="Close" onSubmit={async () => close()}>
        <p className="muted">There is nothing left to undo.</p>
        {left}
      </Form>
    );
  }

  async function confirm() {
    const result = await undo.mutateAsync({ ...target, preview }).catch(async (error: Refusal) => {
      if (error.code === 'conflict') await query.refetch();
      throw error;
    });
    const kept = result.skipped.length > 0 ? `, and left ${result.skipped.length} alone` : '';
    toast(`Undid ${count(result.undone.length, 'change')}${kept}`);
    close();
  }
  return (
    <Form submit={`Undo ${count(undone.length, 'change')}`} danger onSubmit={confirm} onCancel={close}>
      <p className="muted">
        This reverses changes in Nightdesk only. Commits, messages and all else that the agent did outside it
        stay.
      </p>
      <Lines title="Will be undone" lines={undone} />
      {left}
    </Form>
  );
}

/** Undoes one change (`C-12`) or a run (`R-3`), after showing what that would do. */
export function UndoButton({ change, run }: Target) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button type="button" className="button quiet" onClick={() => setOpen(true)}>
        <Undo2 /> {run ? 'Undo this run' : 'Undo'}
      </button>
      {open && (
        <Dialog title={run ? `Undo ${run}?` : 'Undo this change?'} onClose={close}>
          <Preview target={{ change, run }} close={close} />
        </Dialog>
      )}
    </>
  );
}
